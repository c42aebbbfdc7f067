//===- Horizon.cpp - Where in a loop a compare turns ----------------------===//

#include "Steady/Horizon.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;

/// How many iterations a border may be wide.
static constexpr int64_t Near = 16;
static constexpr size_t MaxEnds = 12;

Horizon::Horizon(SymbolTable &Symbols, Evaluator &Values, const Loop &L)
    : Symbols(Symbols), Values(Values), L(L) {
  for (const Loop *Outer = L.getParentLoop(); Outer;
       Outer = Outer->getParentLoop())
    if (ICmpInst *Test = Outer->getLatchCmpInst();
        Test && Symbols.widthOf(Test->getOperand(0)->getType()))
      addEnd(Values.formOf(Test->getOperand(0)).Sum -
             Values.formOf(Test->getOperand(1)).Sum);
}

bool Horizon::addEnd(const Polynomial &Difference) {
  Polynomial End = estimate(Difference);
  if (!Symbols.has(End, Symbol::Counter) || !Symbols.isAffine(End) ||
      is_contained(Ends, End))
    return false;
  // The latch comes last, and must not be crowded out by checks.
  if (Ends.size() == MaxEnds) {
    Ends.back() = End;
    return false;
  }
  Ends.push_back(End);
  return true;
}

Polynomial Horizon::estimate(const Polynomial &Sum, unsigned Depth) const {
  constexpr unsigned MaxDepth = 6;
  auto Meaning = [&](const Symbol &S) -> std::optional<Form> {
    if (S.K == Symbol::Operation &&
        (S.Opcode == Instruction::SExt || S.Opcode == Instruction::ZExt))
      return S.Operands[0];
    auto *Phi = dyn_cast_or_null<PHINode>(S.Origin);
    if (!Phi || !Symbols.widthOf(S.Ty))
      return std::nullopt;
    if (S.K == Symbol::State)
      return Values.formOf(Phi->getIncomingValueForBlock(L.getLoopPreheader()));
    for (const Loop *Outer = L.getParentLoop(); Outer && S.K == Symbol::Input;
         Outer = Outer->getParentLoop())
      if (Phi->getParent() == Outer->getHeader())
        return Values.recurrence(*Phi, *Outer);
    return std::nullopt;
  };
  Polynomial Result = Sum;
  for (const Polynomial::Term &T : Sum.terms())
    for (SymbolId Id : T.Factors)
      if (Id && Depth < MaxDepth)
        if (std::optional<Form> F = Meaning(Symbols[Id]))
          Result = Result.substitute(Id, estimate(F->Sum, Depth + 1));
  return Result;
}

Horizon::Turn::Place Horizon::placeOf(const Polynomial &Start, int64_t Step,
                                      SymbolId Counter) const {
  auto IsCounter = [&](SymbolId Id) { return Id == Counter; };
  std::optional<double> Before, After;
  if (Start.isConstant())
    Before = -double(Start.offset()) / Step;
  for (const Polynomial &End : Ends) {
    Polynomial EndStep = End.coefficient(Counter);
    if (!EndStep.isConstant() || EndStep.isZero())
      continue;
    // Both reach zero at `-start / step`; this is the gap times both steps.
    Polynomial Gap = Start * EndStep.offset() - End.without(IsCounter) * Step;
    if (Gap.isConstant()) {
      double Iterations = double(Gap.offset()) / Step / EndStep.offset();
      After = std::min(After.value_or(Iterations), Iterations);
    }
  }
  bool Early = Before && *Before <= Near, Late = After && *After <= Near;
  if (Early && (!Late || *Before < *After))
    return Turn::NearStart;
  return Late ? Turn::NearEnd : Turn::Unknown;
}

std::optional<Horizon::Turn>
Horizon::turnOf(const Polynomial &Difference) const {
  // The counters of inner loops take few steps, and count as zero.
  SmallVector<SymbolId, 4> Counters;
  for (const Loop *Level = &L; Level; Level = Level->getParentLoop())
    Counters.push_back(Symbols.counterOf(*Level));
  Polynomial Estimate = estimate(Difference).without([&](SymbolId Id) {
    return Symbols[Id].K == Symbol::Counter && !is_contained(Counters, Id);
  });
  for (SymbolId Counter : Counters) {
    Polynomial Step = Estimate.coefficient(Counter);
    if (Step.isZero())
      continue;
    bool Outer = Counter != Counters.front();
    if (!Step.isConstant())
      return Turn{Turn::Unknown, true, Outer};
    Polynomial Start =
        Estimate.without([&](SymbolId Id) { return Id == Counter; });
    return Turn{placeOf(Start, Step.offset(), Counter), Step.offset() > 0,
                Outer};
  }
  return std::nullopt;
}
