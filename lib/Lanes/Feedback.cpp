//===- Feedback.cpp - A float that a row passes on through memory ---------===//
//
//     for (x = 1; x < w; x++) row[x] += k * row[x - 1];
//
// becomes
//
//     last = row[0];
//     for (x = 1; x < w; x++) row[x] = last = row[x] + k * last;
//
// LLVM does the same, but after Froe has run. Lanes would have made a gather of
// that load, which waits for the stores before it.
//
// Invariant: nothing else writes in the loop, and the first load is certain.
// Refused: loops that are in no nest, and stores that an iteration may skip.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Effects.h"
#include "Analysis/LoopFacts.h"
#include "Lanes/LanesPass.h"
#include "Support/Compat.h"
#include "Support/Options.h"
#include "Utils/TripCount.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace froe;

namespace {

struct Feedback {
  StoreInst *Store;
  LoadInst *Load;
  const SCEV *FirstAddress;
};

} // namespace

static StoreInst *onlyStoreOf(const Loop &L) {
  SmallVector<Instruction *, 2> Writers;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (I.mayWriteToMemory())
        Writers.push_back(&I);
  return Writers.size() == 1 ? dyn_cast<StoreInst>(Writers.front()) : nullptr;
}

static std::optional<Feedback> findFeedback(const Loop &L, const Analyses &A) {
  StoreInst *Store =
      L.isInnermost() && !L.isOutermost() && L.isLoopSimplifyForm()
          ? onlyStoreOf(L)
          : nullptr;
  if (!Store || !Store->isSimple() ||
      !A.DT.dominates(Store->getParent(), L.getLoopLatch()))
    return std::nullopt;
  Type *Ty = getLoadStoreType(Store);
  auto *To = dyn_cast<SCEVAddRecExpr>(A.SE.getSCEV(Store->getPointerOperand()));
  if (!Ty->isFloatingPointTy() || !To || !isConsecutive(To, Ty, L, A.SE))
    return std::nullopt;
  for (Instruction &I : *L.getHeader()) {
    if (auto *Load = dyn_cast<LoadInst>(&I);
        Load && Load->isSimple() && Load->getType() == Ty) {
      auto *From =
          dyn_cast<SCEVAddRecExpr>(A.SE.getSCEV(Load->getPointerOperand()));
      if (From && From->getLoop() == &L && From->getPostIncExpr(A.SE) == To &&
          canExpandAt(From->getStart(), *L.getLoopPreheader()->getTerminator(),
                      A.SE))
        return Feedback{Store, Load, From->getStart()};
    }
    if (!isGuaranteedToTransferExecutionToSuccessor(&I))
      break;
  }
  return std::nullopt;
}

bool froe::carryFeedback(Function &F, FunctionAnalysisManager &AM) {
  Analyses A = analysesOf(F, AM);
  if (!options().Lanes || !options().Reuse || usesX87(F, A.TTI))
    return false;
  bool Changed = false;
  for (Loop *L : A.LI.getLoopsInPreorder()) {
    std::optional<Feedback> P = findFeedback(*L, A);
    if (!P || !shouldTransform())
      continue;
    IRBuilder<> B(L->getLoopPreheader()->getTerminator());
    LoadInst *First =
        B.CreateAlignedLoad(P->Load->getType(),
                            scevExpander(A.SE).expandCodeFor(
                                P->FirstAddress, nullptr, B.GetInsertPoint()),
                            P->Load->getAlign());
    PHINode *Last = PHINode::Create(First->getType(), 2, "froe.last",
                                    L->getHeader()->begin());
    Last->addIncoming(First, L->getLoopPreheader());
    Last->addIncoming(P->Store->getValueOperand(), L->getLoopLatch());
    P->Load->replaceAllUsesWith(Last);
    P->Load->eraseFromParent();
    Changed = true;
  }
  return Changed;
}
