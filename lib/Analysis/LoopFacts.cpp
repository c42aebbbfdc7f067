//===- LoopFacts.cpp - What a loop is like before any assumption ----------===//

#include "Analysis/LoopFacts.h"
#include "Support/Compat.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

Analyses froe::analysesOf(Function &F, FunctionAnalysisManager &AM) {
  return {AM.getResult<LoopAnalysis>(F),
          AM.getResult<DominatorTreeAnalysis>(F),
          AM.getResult<ScalarEvolutionAnalysis>(F),
          AM.getResult<AAManager>(F),
          AM.getResult<TargetLibraryAnalysis>(F),
          AM.getResult<TargetIRAnalysis>(F),
          AM.getResult<BranchProbabilityAnalysis>(F),
          AM.getResult<LoopAccessAnalysis>(F)};
}

bool froe::isCold(const Loop &L, FunctionAnalysisManager &AM) {
  Function &F = *L.getHeader()->getParent();
  auto *Summary = AM.getResult<ModuleAnalysisManagerFunctionProxy>(F)
                      .getCachedResult<ProfileSummaryAnalysis>(*F.getParent());
  return Summary && Summary->hasProfileSummary() && F.hasProfileData() &&
         Summary->isColdBlock(L.getHeader(),
                              &AM.getResult<BlockFrequencyAnalysis>(F));
}

LoopFacts::LoopFacts(Loop &L, const Analyses &A) : L(L), A(A) {
  LoopBlocksRPO Order(&L);
  Order.perform(&A.LI);
  Blocks.assign(Order.begin(), Order.end());
  measurePaths();
  findSlices();
}

bool LoopFacts::isBackEdge(BasicBlock *From, BasicBlock *To) const {
  return A.LI.isLoopHeader(To) && A.LI.getLoopFor(To)->contains(From);
}

bool LoopFacts::keepsBitsOf(Type *Ty) const {
  return !Ty->isFPOrFPVectorTy() ||
         !usesX87(*L.getHeader()->getParent(), A.TTI);
}

bool LoopFacts::staysAllocated(const Value *Pointer) const {
  auto [At, Added] = Allocated.try_emplace(Pointer);
  if (Added)
    At->second = froe::staysAllocated(Pointer, *L.getHeader());
  return At->second;
}

bool LoopFacts::isHeapTraffic(const Instruction &I) const {
  auto *Call = dyn_cast<CallInst>(&I);
  return Call && !isa<IntrinsicInst>(Call) &&
         (isRemovableAlloc(Call, &A.TLI) || getFreedOperand(Call, &A.TLI));
}

bool LoopFacts::isCall(const Instruction &I) const {
  if (auto *Bulk = dyn_cast<MemIntrinsic>(&I))
    return !isa<Constant>(Bulk->getLength());
  auto *Call = dyn_cast<CallBase>(&I);
  return Call && !isa<IntrinsicInst>(Call) && !isHeapTraffic(I);
}

bool LoopFacts::setsCarriedFlag(const Instruction &Condition) const {
  auto IsFlag = [&](const User *U) {
    auto *Phi = dyn_cast<PHINode>(U);
    return Phi && Phi->getParent() == L.getHeader() && steers(Phi);
  };
  return any_of(Condition.users(), [&](const User *U) {
    return U->getType()->isIntegerTy(1) && any_of(U->users(), IsFlag);
  });
}

bool LoopFacts::boxesFloat(const Instruction &I) const {
  auto IsOffset = [](const Value *V) {
    return match(V, m_Add(m_Value(), m_ConstantInt()));
  };
  auto IsCarried = [&](const Value *V) {
    return isa<PHINode>(V) && L.contains(cast<PHINode>(V));
  };
  auto IsFloatCast = [](const Value *V) {
    auto *Cast = dyn_cast<BitCastInst>(V);
    return Cast && !Cast->getSrcTy()->isVectorTy() &&
           !Cast->getDestTy()->isVectorTy() &&
           Cast->getSrcTy()->isIntegerTy() != Cast->getDestTy()->isIntegerTy();
  };
  auto IsStep = [&](const Value *V) {
    const Value *From = IsOffset(V) ? cast<User>(V)->getOperand(0) : nullptr;
    return From && ((IsFloatCast(From) && any_of(V->users(), IsCarried)) ||
                    (IsCarried(From) && any_of(V->users(), IsFloatCast)));
  };
  return IsStep(&I) || (IsFloatCast(&I) &&
                        (IsStep(I.getOperand(0)) || any_of(I.users(), IsStep)));
}

void LoopFacts::measurePaths() {
  for (BasicBlock *BB : reverse(Blocks)) {
    std::optional<PathCosts> Best;
    double CallFree = 0, Ways = 0;
    for (BasicBlock *Next : successors(BB)) {
      if (!L.contains(Next) || isBackEdge(BB, Next))
        continue;
      PathCosts P = Paths.lookup(Next);
      CallFree += P.CallFree;
      ++Ways;
      Best = Best.value_or(P);
      Best = {std::min(Best->FewestCalls, P.FewestCalls),
              std::max(Best->MostAccesses, P.MostAccesses),
              std::min(Best->FewestInstructions, P.FewestInstructions)};
    }
    PathCosts Own = Best.value_or(PathCosts());
    Own.CallFree = Ways ? CallFree / Ways : 1;
    for (Instruction &I : *BB) {
      HasCalls |= isCall(I);
      DeclaresAliasScopes |= isa<NoAliasScopeDeclInst>(I);
      AssumesSeparateStorage |=
          isa<AssumeInst>(I) &&
          cast<AssumeInst>(I).countOperandBundlesOfType("separate_storage");
      Own.FewestCalls += isCall(I);
      Own.CallFree *= !isCall(I);
      Own.MostAccesses += isa<LoadInst, StoreInst>(I);
      Own.FewestInstructions += !isa<PHINode>(I) && !I.isTerminator();
      ++Size;
    }
    Paths[BB] = Own;
  }
}

void LoopFacts::findSlices() {
  SmallVector<Value *> Addresses, Ways, Conditions;
  DenseMap<Value *, SmallVector<Value *, 1>> StoredAt;
  for (BasicBlock *BB : Blocks)
    for (Instruction &I : *BB) {
      if (Value *Pointer = getLoadStorePointerOperand(&I))
        Addresses.push_back(Pointer);
      if (auto *Bulk = dyn_cast<MemIntrinsic>(&I))
        Addresses.append({Bulk->getRawDest(), Bulk->getLength()});
      if (auto *Copy = dyn_cast<MemTransferInst>(&I))
        Addresses.push_back(Copy->getRawSource());
      if (auto *Store = dyn_cast<StoreInst>(&I))
        StoredAt[Store->getPointerOperand()].push_back(
            Store->getValueOperand());
      if (isa<BrInst, SwitchInst>(I))
        Ways.push_back(I.getOperand(0));
      if (isa<SelectInst>(I))
        Conditions.push_back(I.getOperand(0));
    }
  auto Close = [&](SmallVector<Value *> Pending, auto &Slice) {
    while (!Pending.empty()) {
      auto *I = dyn_cast<Instruction>(Pending.pop_back_val());
      if (!I || !L.contains(I) || !Slice.insert(I).second)
        continue;
      append_range(Pending, I->operands());
      // A counter may live in memory.
      if (auto *Load = dyn_cast<LoadInst>(I))
        append_range(Pending, StoredAt.lookup(Load->getPointerOperand()));
    }
  };
  Close(Addresses, Addressing);
  Directing = Addressing;
  Close(Ways, Directing);
  Steering = Directing;
  Close(Conditions, Steering);
}
