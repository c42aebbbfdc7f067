//===- RowTests.cpp - An overlap test that can pass -----------------------===//
//
//     for (y = 1; y < h; y++)
//       for (x = 0; x < w; x++) a[y * pitch + x] += a[(y - 1) * pitch + x];
//
// The vectorizer guards the inner loop with a test that the two rows are apart.
// If it can count the outer loop, it makes that test once, for all rows. But
// all rows do overlap all previous rows, so the vector loop never runs. Nor
// does it if the rows descend, since that test takes them to ascend.
//
// So the outer loop goes on under `y < h && freeze(true)`, which has no count.
// The vectorizer then tests each row, and InstCombine removes the disguise.
//
// Invariant: no value changes, and the tests are LLVM's own.
// Refused: different arrays whose rows ascend, and rows that start just beyond
// a fixed one, as in an elimination. There the single test passes.
//
//===----------------------------------------------------------------------===//

#include "Analysis/LoopFacts.h"
#include "Assist/Assist.h"
#include "Support/Compat.h"
#include "Support/Options.h"
#include "Utils/Marks.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace froe;

/// How far \p Row moves in an iteration of \p Outer, if the vectorizer would
/// widen it to all of them.
static const SCEV *pitchOf(const RuntimeCheckingPtrGroup &Row,
                           const Loop &Outer, ScalarEvolution &SE) {
  auto StepOf = [&](const SCEV *End) -> const SCEV * {
    auto *Moving = dyn_cast<SCEVAddRecExpr>(End);
    return Moving && Moving->getLoop() == &Outer ? Moving->getStepRecurrence(SE)
                                                 : nullptr;
  };
  return StepOf(Row.Low) == StepOf(Row.High) ? StepOf(Row.Low) : nullptr;
}

/// Whether all the places of \p Row, taken together, are likely to fail a test
/// against \p Other.
static bool failsWhenWidened(const RuntimeCheckingPtrGroup &Row,
                             const RuntimeCheckingPtrGroup &Other,
                             const Loop &Outer, ScalarEvolution &SE) {
  const SCEV *Pitch = pitchOf(Row, Outer, SE);
  if (!Pitch)
    return false;
  if (SE.isKnownNegative(Pitch) || Pitch->isNonConstantNegative())
    return true;
  const SCEV *First = cast<SCEVAddRecExpr>(Row.Low)->getStart();
  return SE.getPointerBase(Row.Low) == SE.getPointerBase(Other.Low) &&
         SE.getMinusSCEV(First, Other.Low) != Pitch;
}

static bool needsRowTests(Loop &L, const Analyses &A) {
  Loop *Outer = L.getParentLoop();
  BasicBlock *Latch = Outer ? Outer->getLoopLatch() : nullptr;
  if (!L.isInnermost() || !mayRunLong(L) || !Latch ||
      !isa<BrInst>(Latch->getTerminator()) || !Outer->isLoopExiting(Latch) ||
      isa<SCEVCouldNotCompute>(A.SE.getExitCount(Outer, Latch)) ||
      !isVectorizable(L, A))
    return false;
  const RuntimePointerChecking &Tests =
      *A.LAA.getInfo(L).getRuntimePointerChecking();
  // A test of the distance between two pointers is never widened.
  return !Tests.getDiffChecks() &&
         any_of(Tests.getChecks(), [&](const RuntimePointerCheck &Pair) {
           return failsWhenWidened(*Pair.first, *Pair.second, *Outer, A.SE) ||
                  failsWhenWidened(*Pair.second, *Pair.first, *Outer, A.SE);
         });
}

static void hideCount(const Loop &L) {
  auto *Again = cast<BrInst>(L.getLoopLatch()->getTerminator());
  IRBuilder<> B(Again);
  bool Stays = Again->getSuccessor(0) == L.getHeader();
  Again->setCondition(B.CreateBinOp(Stays ? Instruction::And : Instruction::Or,
                                    Again->getCondition(),
                                    B.CreateFreeze(B.getInt1(Stays))));
}

bool froe::testRowByRow(Function &F, FunctionAnalysisManager &AM) {
  if (!options().Assist)
    return false;
  Analyses A = analysesOf(F, AM);
  SmallSetVector<Loop *, 4> Outer;
  for (Loop *L : A.LI.getLoopsInPreorder()) {
    if (!needsRowTests(*L, A) || isCold(*L, AM) || !shouldTransform())
      continue;
    Outer.insert(L->getParentLoop());
    AM.getResult<OptimizationRemarkEmitterAnalysis>(F).emit([&] {
      return OptimizationRemark("froe", "RowTests", L->getStartLoc(),
                                L->getHeader())
             << "overlap is tested row by row";
    });
  }
  for (Loop *L : Outer)
    hideCount(*L);
  return !Outer.empty();
}
