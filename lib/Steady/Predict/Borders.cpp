//===- Borders.cpp - Where in a loop a compare turns ----------------------===//

#include "Steady/Predict/Borders.h"

#include "Analysis/Reloads.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

/// How many iterations a border may be wide.
static constexpr int64_t Near = 16;
static constexpr size_t MaxEnds = 12;
static constexpr unsigned MaxDepth = 6;

BorderEstimator::BorderEstimator(SymbolTable &Symbols, Evaluator &Values,
                                 const Loop &L)
    : Symbols(Symbols), Values(Values), L(L) {
  for (const Loop *Outer = L.getParentLoop(); Outer;
       Outer = Outer->getParentLoop())
    if (ICmpInst *Test = Outer->getLatchCmpInst();
        Test && Symbols.widthOf(Test->getOperand(0)->getType()))
      addEnd(Values.formOf(Test->getOperand(0)).Sum -
             Values.formOf(Test->getOperand(1)).Sum);
}

bool BorderEstimator::addEnd(const Polynomial &Difference, bool IsCheck) {
  Polynomial End = estimate(Difference);
  if (!Symbols.has(End, Symbol::Counter) || !Symbols.isAffine(End) ||
      is_contained(Ends, End) || (IsCheck && Ends.size() >= MaxEnds))
    return false;
  Ends.push_back(End);
  return true;
}

/// Takes all loads of one address for equal, wherever in the nest they are.
Polynomial BorderEstimator::asCells(const Polynomial &Sum,
                                    unsigned Depth) const {
  auto AddressOf = [&](const Symbol &S) -> std::optional<Form> {
    if (S.K == Symbol::Content)
      return S.Operands[0];
    LoadInst *Load = S.K == Symbol::Input ? findReload(S.Origin) : nullptr;
    if (!Load || !Symbols.widthOf(Load->getPointerOperandType()))
      return std::nullopt;
    return Values.formOf(Load->getPointerOperand());
  };
  if (!Depth)
    AsCells.clear();
  if (auto At = AsCells.find({Sum, Depth}); At != AsCells.end())
    return At->second;
  Polynomial Result = Sum;
  for (const Polynomial::Term &T : Sum.terms())
    for (SymbolId Id : T.Factors) {
      std::optional<Form> Address =
          Id && Depth < MaxDepth ? AddressOf(Symbols[Id]) : std::nullopt;
      if (!Address || !Symbols.isFixed(Address->Sum))
        continue;
      Form Plain{asCells(Address->Sum, Depth + 1), Address->Ty};
      Result = Result.substitute(
          Id,
          Symbols.operation(Instruction::Load, Symbols[Id].Ty, {Plain}).Sum);
    }
  return AsCells[{Sum, Depth}] = Result;
}

Value *BorderEstimator::forecast(SymbolId Content, const LoopInfo &LI) const {
  constexpr unsigned MaxBlocks = 12;
  const Symbol &Cell = Symbols[Content];
  Polynomial Wanted = asCells(Polynomial::symbol(Content));
  Polynomial Address = asCells(Cell.Operands[0].Sum);
  auto MayChange = [&](Instruction &I) {
    if (auto *Store = dyn_cast<StoreInst>(&I))
      return asCells(Values.formOf(Store->getPointerOperand()).Sum) == Address;
    return I.mayWriteToMemory() && !isa<IntrinsicInst>(I);
  };
  const Loop *Around = L.getParentLoop();
  BasicBlock *BB = L.getLoopPreheader();
  for (unsigned N = 0; BB && N < MaxBlocks; ++N) {
    for (Instruction &I : reverse(*BB)) {
      if (MayChange(I))
        return nullptr;
      if (I.getType() == Cell.Ty && isa<LoadInst, PHINode>(I) &&
          asCells(Values.formOf(&I).Sum) == Wanted)
        return &I;
    }
    if (!Around || BB != Around->getHeader()) {
      BB = BB->getSinglePredecessor();
      // A value of an earlier loop may be about to get copies.
      if (BB && LI.getLoopFor(BB) != Around)
        return nullptr;
      continue;
    }
    if (any_of(Around->blocks(),
               [&](BasicBlock *Own) { return any_of(*Own, MayChange); }))
      return nullptr;
    BB = Around->getLoopPreheader();
    Around = Around->getParentLoop();
  }
  return nullptr;
}

Polynomial BorderEstimator::estimate(const Polynomial &Sum,
                                     unsigned Depth) const {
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
  if (!Depth)
    Estimates.clear();
  if (auto At = Estimates.find({Sum, Depth}); At != Estimates.end())
    return At->second;
  Polynomial Result = Sum;
  for (const Polynomial::Term &T : Sum.terms())
    for (SymbolId Id : T.Factors)
      if (Id && Depth < MaxDepth && Symbols.Steps.spend(Result.terms().size()))
        if (std::optional<Form> F = Meaning(Symbols[Id]))
          Result = Result.substitute(Id, estimate(F->Sum, Depth + 1));
  return Estimates[{Sum, Depth}] = Depth ? Result : asCells(Result);
}

BorderEstimator::Turn::Place BorderEstimator::placeOf(const Polynomial &Start,
                                                      int64_t Step,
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

std::optional<BorderEstimator::Turn>
BorderEstimator::turnOf(const Polynomial &Difference) const {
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
