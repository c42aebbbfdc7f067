//===- Wraparounds.cpp - Indices that wrap in a loop of their own ---------===//
//
//     while (at >= size)     =>     if (at >= size) {
//       at -= size;                   at -= size;
//                                     while (at >= size) at -= size;
//                                   }
//
// Such a loop hardly ever takes a second lap. With its first laps peeled, they
// are plain branches, which a steady state of the loop around it can decide.
//
// Refused: a loop that does anything but step and compare one integer, whose
// result is no index, or that is in no other loop.
//
//===----------------------------------------------------------------------===//

#include "Analysis/LoopFacts.h"
#include "Guards/Guards.h"
#include "Remarks/Removals.h"
#include "Support/Compat.h"
#include "Support/Options.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopPeel.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

static bool isWraparound(Loop &L, const Analyses &A) {
  constexpr size_t PhiStepCompareBranch = 4;
  BasicBlock *Body = L.getHeader();
  auto *At = dyn_cast<PHINode>(&Body->front());
  if (!At || L.isOutermost() || L.getNumBlocks() != 1 ||
      Body->size() != PhiStepCompareBranch || !L.getLatchCmpInst() ||
      L.getLatchCmpInst()->isEquality() || !canPeel(&L) ||
      findOptionMDForLoop(&L, "llvm.loop.peeled.count"))
    return false;
  Value *Next = At->getIncomingValueForBlock(Body), *Size;
  return match(Next, m_CombineOr(m_Sub(m_Specific(At), m_Value(Size)),
                                 m_c_Add(m_Specific(At), m_Value(Size)))) &&
         L.getParentLoop()->isLoopInvariant(Size) &&
         LoopFacts(*L.getParentLoop(), A).addresses(At);
}

bool froe::peelWraparounds(Function &F, FunctionAnalysisManager &AM) {
  // LLVM may have folded the first test into the loop, which takes a lap more.
  constexpr unsigned Laps = 2;
  if (!options().Guards || !options().Range)
    return false;
  Analyses A = analysesOf(F, AM);
  SmallVector<Loop *> Found;
  for (Loop *L : A.LI.getLoopsInPreorder())
    if (isWraparound(*L, A) && !isCold(*L, AM) && shouldTransform()) {
      remarkOnRemoval(AM, "Guard",
                      "peeled the first laps of an index that wraps",
                      "wraparound", L->getLatchCmpInst());
      Found.push_back(L);
    }
  for (Loop *L : Found) {
    ValueToValueMapTy Copies;
    peelFirst(*L, Laps, A.LI, A.SE, A.DT, AM.getResult<AssumptionAnalysis>(F),
              Copies);
  }
  return !Found.empty();
}
