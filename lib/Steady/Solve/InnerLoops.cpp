//===- InnerLoops.cpp - Assumptions on the loops inside a loop ------------===//

#include "Steady/Solve/InnerLoops.h"

#include "Steady/Solve/Ranges.h"
#include "Support/Compat.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;

static constexpr int64_t MaxExtent = 1 << 28;

static CmpInst::Predicate stayingPredicate(const BrInst &Latch,
                                           const Loop &Inner) {
  auto *Compare = cast<ICmpInst>(Latch.getCondition());
  return Inner.contains(Latch.getSuccessor(0)) ? Compare->getPredicate()
                                               : Compare->getInversePredicate();
}

/// The extent is an estimate. The entry tests that the inner loop does end
/// there. A loop with a border of its own is better split alone if it is long.
bool froe::boundInnerLoop(Walk &W, BrInst &Latch, const Loop &Inner) {
  SymbolTable &Symbols = W.Symbols;
  auto *Compare = dyn_cast<ICmpInst>(Latch.getCondition());
  if (!Compare || !Symbols.widthOf(Compare->getOperand(0)->getType()))
    return false;
  SymbolId Counter = Symbols.counterOf(Inner);
  Form Left = W.Values.formOf(Compare->getOperand(0));
  Form Right = W.Values.formOf(Compare->getOperand(1));
  auto IsCounter = [&](SymbolId Id) { return Id == Counter; };
  Polynomial Step = (Left.Sum - Right.Sum).coefficient(Counter);
  Polynomial Distance = (Right.Sum - Left.Sum).without(IsCounter);
  if (!Step.isConstant() || Step.isZero() || !isInt<16>(Step.offset()) ||
      !Symbols.isAffine(Left.Sum) || !Symbols.isAffine(Right.Sum) ||
      !Symbols.isFixed(Distance))
    return false;

  CmpInst::Predicate Stays = stayingPredicate(Latch, Inner);
  int64_t Speed = std::abs(Step.offset());
  Distance = Symbols.extend(
      Symbols.integer(Left.Ty, Distance * (Step.offset() / Speed)), true);
  Distance =
      Distance + (CmpInst::isNonStrictPredicate(Stays) ? Speed : Speed - 1);
  Type *Wide = Type::getInt64Ty(Latch.getContext());
  Polynomial Extent = Distance;
  if (Distance.isConstant())
    Extent = Distance.offset() / Speed;
  else if (Speed > 1)
    Extent = Symbols
                 .operation(Instruction::SDiv, Wide,
                            {Symbols.integer(Wide, Distance),
                             Symbols.integer(Wide, Speed)})
                 .Sum;

  auto AtEnd = [&](const Form &F) {
    return Symbols.integer(F.Ty, F.Sum.substitute(Counter, Extent));
  };
  Ranges Must(W, IfFails::GiveUp);
  if (!Must.within(Extent, 0,
                   W.Rules.Lifted || W.Rules.ForLanes ? MaxExtent
                                                      : Plan::LongExtent) ||
      !Must.assume(CmpInst::getInversePredicate(Stays), AtEnd(Left),
                   AtEnd(Right)))
    return false;
  W.P.Extents[Counter] = Extent;
  if (W.Rules.Lifted)
    W.P.RowExtent = Extent;
  return true;
}

std::optional<Form> froe::formAfterInnerLoop(Walk &W, const Form &F,
                                             const Loop &Inner) {
  SymbolTable &Symbols = W.Symbols;
  SymbolId Counter = Symbols.counterOf(Inner);
  Polynomial Extent = W.P.Extents.at(Counter);
  Form Last = Symbols.integer(F.Ty, F.Sum.substitute(Counter, Extent));
  Last.Base = F.Base;
  Ranges Must(W, IfFails::GiveUp);
  if (Last.Sum.mentions(Counter) || !Must.within(Extent, 1, MaxExtent))
    return std::nullopt;

  // The inner loop must not end early. So its latch has to stay for every value
  // of a second counter, which covers all its iterations but the last.
  auto &Latch = cast<BrInst>(*Inner.getLoopLatch()->getTerminator());
  SymbolId Earlier =
      Symbols.intern({Symbol::Counter, Symbols[Counter].Ty, &Latch});
  W.P.Extents[Earlier] = Extent - 1;
  auto Operand = [&](unsigned N) {
    Form Own =
        W.Values.formOf(cast<ICmpInst>(Latch.getCondition())->getOperand(N));
    return Symbols.integer(
        Own.Ty, Own.Sum.substitute(Counter, Polynomial::symbol(Earlier)));
  };
  if (!Must.assume(stayingPredicate(Latch, Inner), Operand(0), Operand(1)))
    return std::nullopt;
  return Last;
}
