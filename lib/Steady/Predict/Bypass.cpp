//===- Bypass.cpp - Where short loops can be told from long ones ----------===//

#include "Steady/Predict/Bypass.h"

#include "Analysis/Reloads.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

static constexpr unsigned MaxDepth = 6;

namespace {

class Forecaster {
public:
  Forecaster(Bypass &Result, const Analyses &A)
      : Result(Result), Nest(*Result.Nest), A(A) {}
  bool foresee(const LoopPlan &Plans);

private:
  Value *firstToRun(function_ref<bool(const Value *)> Matches) const;
  Value *earlyLoadOf(LoadInst &Load) const;
  Value *likelyValue(SymbolId Id, const LoopPlan &Plans) const;
  bool foresee(Value *V, unsigned Depth = 0);

  Bypass &Result;
  Loop &Nest;
  const Analyses &A;
};

} // namespace

/// A load of the same cell that has run before the nest, or is sure to run.
Value *Forecaster::earlyLoadOf(LoadInst &Load) const {
  constexpr unsigned MaxBlocks = 64;
  Value *Pointer = Load.getPointerOperand();
  BasicBlock *Header = Nest.getHeader();
  auto IsAlike = [&](const Value *V) {
    auto *Other = dyn_cast<LoadInst>(V);
    return Other && Other->isSimple() && Other->getType() == Load.getType() &&
           Other->getPointerOperand() == Pointer;
  };
  if (!Nest.isLoopInvariant(Pointer))
    return nullptr;
  // A value of an earlier loop may be about to get copies.
  unsigned Seen = 0;
  for (DomTreeNode *Up = A.DT.getNode(Header)->getIDom();
       Up && Seen++ < MaxBlocks; Up = Up->getIDom())
    if (Loop *Around = A.LI.getLoopFor(Up->getBlock());
        !Around || Around->contains(&Nest))
      for (Instruction &I : reverse(*Up->getBlock())) {
        if (IsAlike(&I))
          return &I;
        // After `resize`, the old length would send a long loop to the copy.
        if (isa<CallBase>(I) && !isa<IntrinsicInst>(I) && I.mayWriteToMemory())
          return firstToRun(IsAlike);
      }
  return firstToRun(IsAlike);
}

/// The first instruction to match among those that the nest's first iteration
/// is sure to reach, before anything can have been freed.
Value *Forecaster::firstToRun(function_ref<bool(const Value *)> Matches) const {
  LoopBlocksRPO Order(&Nest);
  Order.perform(&A.LI);
  // Every path has yet to pass one of the blocks in Ahead.
  SmallPtrSet<BasicBlock *, 8> Ahead, Passed;
  for (BasicBlock *BB : Order) {
    Ahead.erase(BB);
    Passed.insert(BB);
    for (Instruction &I : *BB) {
      if (Ahead.empty() && Matches(&I))
        return &I;
      if (mayNotContinue(I) || mayFree(I))
        return nullptr;
    }
    for (BasicBlock *Next : successors(BB)) {
      // An inner cycle may never end.
      if (!Nest.contains(Next) || Passed.contains(Next))
        return nullptr;
      Ahead.insert(Next);
    }
  }
  return nullptr;
}

bool Forecaster::foresee(Value *V, unsigned Depth) {
  if (Nest.isLoopInvariant(V) || Result.StandIns.contains(V))
    return true;
  auto &I = *cast<Instruction>(V);
  if (LoadInst *Load = findReload(&I)) {
    Value *Early = earlyLoadOf(*Load);
    if (Early)
      Result.StandIns[V] = Early;
    return Early;
  }
  if (Depth == MaxDepth ||
      !isa<CastInst, BinaryOperator, MinMaxIntrinsic, FreezeInst,
           GetElementPtrInst>(I) ||
      I.isIntDivRem() || !all_of(I.operands(), [&](Value *Operand) {
        return foresee(Operand, Depth + 1);
      }))
    return false;
  Result.StandIns[V] = V;
  return true;
}

/// The instruction that probably has the value of a symbol when the loop
/// begins.
Value *Forecaster::likelyValue(SymbolId Id, const LoopPlan &Plans) const {
  const Symbol &S = (*Plans.Symbols)[Id];
  if (S.K == Symbol::State)
    return cast<PHINode>(S.Origin)->getIncomingValueForBlock(
        Plans.L->getLoopPreheader());
  if (S.K != Symbol::Content)
    return S.Origin;
  const Plan &P = Plans.Versions.front();
  if (P.Forecasts.contains(Id))
    return P.Forecasts.at(Id);
  return Nest.contains(cast<Instruction>(S.Origin)) ? S.Origin : nullptr;
}

bool Forecaster::foresee(const LoopPlan &Plans) {
  const Plan &P = Plans.Versions.front();
  const SymbolTable &Symbols = *Plans.Symbols;
  auto IsUnknown = [&](SymbolId Id) {
    const Symbol &S = Symbols[Id];
    if (S.K == Symbol::Operation || S.K == Symbol::Counter)
      return false;
    Value *Likely = likelyValue(Id, Plans);
    if (!Likely || Likely->getType() != S.Ty || !foresee(Likely))
      return true;
    Result.Tests.back().Values[Id] = Likely;
    return false;
  };
  Result.Tests.push_back({&Plans});
  SmallVector<Polynomial> Lengths;
  for (const Window &W : P.Windows)
    if (W.Closing)
      Lengths.push_back(W.Subject);
  if (!P.Closes && P.End)
    Lengths.push_back(P.End->Subject);
  if (Lengths.empty())
    return false;
  append_range(Lengths, make_second_range(P.Extents));
  append_range(Lengths, make_first_range(P.Laps));
  return none_of(Lengths, [&](const Polynomial &Length) {
    return Symbols.dependsOn(Length, IsUnknown);
  });
}

std::optional<Bypass> froe::findBypass(Loop &Nest,
                                       ArrayRef<const LoopPlan *> Plans,
                                       const Analyses &A) {
  Bypass Result{&Nest};
  Forecaster Forecasts(Result, A);
  if (!Nest.isLoopSimplifyForm() || Nest.getHeader()->isEHPad() ||
      !all_of(Plans,
              [&](const LoopPlan *Own) { return Forecasts.foresee(*Own); }))
    return std::nullopt;
  return Result;
}
