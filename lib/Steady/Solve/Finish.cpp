//===- Finish.cpp - Completes the plan of a settled walk ------------------===//

#include "Steady/Solve/Finish.h"
#include "Support/Compat.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

/// A window that fails only on the first few iterations of the loop needs no
/// second attempt at entry: the head can run that many before the first.
static void findWarmup(Walk &W) {
  constexpr unsigned MaxWarmup = 16;
  for (Window &Test : W.P.Windows) {
    Polynomial First = W.Predictor.atFirstIteration(Test.Subject);
    Polynomial Step = Test.Subject.coefficient(W.Iteration);
    if (Test.Closing || !First.isConstant() || !Step.isConstant() ||
        Step.isZero() || W.Values.usesConditionalIV(Test.Subject))
      continue;
    auto HoldsAt = [&](int64_t K) {
      return Test.Allowed.contains(APInt(64, (First + Step * K).offset())
                                       .trunc(Test.Allowed.getBitWidth()));
    };
    unsigned Failing = MaxWarmup + 1;
    while (Failing && HoldsAt(Failing - 1))
      --Failing;
    if (Failing > MaxWarmup)
      continue;
    W.P.Warmup = std::max(W.P.Warmup, Failing);
    // A small hole that lies ahead is passed, and the window opens again.
    bool HoleAhead = !Test.Allowed.inverse().isSizeLargerThan(64) && !Failing;
    Test.Transient &= HoleAhead;
  }
}

/// Lets a short loop go to the tail before the entry has loaded its bound.
static void forecastEnd(Walk &W) {
  auto Forecast = [&](SymbolId Id) {
    if (W.Symbols[Id].K == Symbol::Content)
      if (Value *Likely = W.Predictor.borders().forecast(Id, W.Facts.A.LI))
        W.P.Forecasts[Id] = Likely;
    return false;
  };
  for (const Window &Test : W.P.Windows)
    if (Test.Closing)
      W.Symbols.dependsOn(Test.Subject, Forecast);
  if (!W.P.Closes && W.P.End)
    W.Symbols.dependsOn(W.P.End->Subject, Forecast);
}

/// Whether the ranges of the program's own values keep \p Test from ever
/// failing.
static bool alwaysHolds(Walk &W, const Window &Test) {
  if (Test.Closing || Test.Allowed.getBitWidth() != 64)
    return false;
  auto RangeOf = [&](Value *V) {
    unsigned Width = W.Symbols.widthOf(V->getType());
    bool IsKnown = V->getType()->isIntegerTy() && isWellDefined(V);
    return (IsKnown ? W.Facts.A.SE.getSignedRange(W.Facts.A.SE.getSCEV(V))
                    : ConstantRange::getFull(Width))
        .sextOrTrunc(64);
  };
  Polynomial Rest = Test.Subject;
  ConstantRange Total(APInt(64, 0));
  // The range of a header phi covers all of its iterations.
  for (PHINode &Phi : W.Facts.L.getHeader()->phis()) {
    SymbolId State = W.Symbols.intern({Symbol::State, Phi.getType(), &Phi});
    Form F = W.Values.formOf(&Phi);
    Polynomial Times = Rest.coefficient(State);
    if (Times.isZero() || !Times.isConstant() || !F.SignExact ||
        W.Symbols.start(F.Sum).asSymbol() != State)
      continue;
    Rest = Rest - F.Sum * Times.offset();
    Total = Total.add(RangeOf(&Phi).multiply(APInt(64, Times.offset())));
  }
  for (const Polynomial::Term &T : Rest.terms()) {
    ConstantRange Product(APInt(64, T.Scale));
    for (SymbolId Id : T.Factors)
      if (const Symbol &Factor = W.Symbols[Id]; Id)
        Product = Product.multiply(
            Factor.K == Symbol::Input
                ? RangeOf(Factor.Origin)
                : ConstantRange::getFull(W.Symbols.widthOf(Factor.Ty))
                      .sextOrTrunc(64));
    Total = Total.add(Product);
  }
  return Test.Allowed.contains(Total);
}

/// Once its conditions are gone, LLVM trusts a loop's marks further than C
/// does. Fails if that cannot be prevented.
static bool findFalseMarks(Walk &W) {
  SmallVector<const Access *> Stores;
  SmallPtrSet<const Value *, 8> Seen;
  for (const Access &A : W.P.Memory.inMemory()) {
    // A vector runs each store before what follows it in earlier iterations.
    for (const Access *Store : Stores)
      if (W.Aliases.areApartByTypeAlone(*Store, A, W.Iteration)) {
        W.P.Untyped.insert(Store->Inst);
        if (A.IsStore)
          W.P.Untyped.insert(A.Inst);
      }
    if (A.IsStore)
      Stores.push_back(&A);
    else if (A.Conditional &&
             Seen.insert(getUnderlyingObject(A.Pointer)).second)
      insertRange(W.P.MayDangle,
                  danglingObjects(A.Pointer, *W.Facts.L.getHeader()));
    if (W.Symbols.Steps.isExhausted() ||
        any_of(W.P.Memory.opaque(),
               [&](Instruction *I) { return W.Aliases.sharesUnseen(*I, A); }))
      return false;
  }
  return true;
}

static void recordForms(Walk &W) {
  for (BasicBlock *BB : W.P.Blocks)
    for (Instruction &I : *BB) {
      if (auto *Bulk = dyn_cast<MemIntrinsic>(&I))
        W.P.Forms[Bulk->getLength()] = W.Values.formOf(Bulk->getLength());
      if (I.getType()->isVoidTy())
        continue;
      const Form &F = W.P.Forms[&I] = W.Values.formOf(&I);
      // A float that the entry computes must not be computed again in the loop,
      // since the two might round differently.
      if (W.Symbols.isAffine(F.Sum) &&
          (W.Symbols.widthOf(F.Ty) || F.Ty->isFPOrFPVectorTy() ||
           isa<PHINode, LoadInst>(I)))
        W.P.Replaced.insert({&I, F});
    }
}

bool froe::finishPlan(Walk &W) {
  Plan &P = W.P;
  if (!findFalseMarks(W))
    return false;
  erase_if(P.Windows, [&](const Window &Test) { return alwaysHolds(W, Test); });
  findWarmup(W);
  forecastEnd(W);
  recordForms(W);
  P.AssumesTags = W.Predictor.HasAssumedTag;

  // An inner loop whose latch was never reached has no bound.
  for (Loop *Inner : W.Facts.L.getLoopsInPreorder())
    if (Inner != &W.Facts.L && is_contained(P.Blocks, Inner->getHeader()) &&
        !P.Extents.contains(W.Symbols.counterOf(*Inner)))
      return false;

  // A hypothesis from an earlier walk may name a load that this one left alone.
  auto IsLoadable = [&](const Polynomial &Sum) {
    return !W.Symbols.dependsOn(Sum, [&](SymbolId Id) {
      return W.Symbols[Id].K == Symbol::Content && !P.loads(Id);
    });
  };
  return all_of(P.Windows,
                [&](auto &Test) { return IsLoadable(Test.Subject); }) &&
         all_of(P.Replaced, [&](auto &R) { return IsLoadable(R.second.Sum); });
}
