//===- KnownRemainders.cpp - Remainders of counters that never wrap -------===//
//
//     for (y = 0; y < h; y++) for (dy in {h - 1, 0, 1}) row[(y + dy) % h] ...
//
// Once the inner loop is unrolled, one of its copies computes `y % h`. That is
// y, but LLVM unrolls too late to find out, and `row[y]` looks like another
// row.
//
// Refused: a dividend that is not a counter from zero, in steps of one; and a
// divisor that is not the number of its loop's iterations.
//
//===----------------------------------------------------------------------===//

#include "Guards/Guards.h"
#include "Remarks/Removals.h"
#include "Support/Options.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace froe;

static bool isKnownRemainder(Instruction &I, ScalarEvolution &SE) {
  if (I.getOpcode() != Instruction::URem || !I.getType()->isIntegerTy())
    return false;
  auto *Counter = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(I.getOperand(0)));
  if (!Counter || !Counter->getStart()->isZero() ||
      !Counter->getStepRecurrence(SE)->isOne())
    return false;
  const Loop &L = *Counter->getLoop();
  // The divisor is not zero, so taking one from it does not wrap.
  return L.getLoopLatch() && L.isRotatedForm() &&
         SE.getExitCount(&L, L.getLoopLatch()) ==
             SE.getMinusSCEV(SE.getSCEV(I.getOperand(1)),
                             SE.getOne(I.getType()));
}

bool froe::removeKnownRemainders(Function &F, FunctionAnalysisManager &AM) {
  if (!options().Guards)
    return false;
  SmallVector<Instruction *> Found;
  auto &SE = AM.getResult<ScalarEvolutionAnalysis>(F);
  for (Instruction &I : instructions(F))
    if (isKnownRemainder(I, SE) && shouldTransform()) {
      remarkOnRemoval(AM, "Guard", "removed a remainder that changes nothing",
                      "division", &I);
      Found.push_back(&I);
    }
  for (Instruction *I : Found) {
    I->replaceAllUsesWith(I->getOperand(0));
    I->eraseFromParent();
  }
  return !Found.empty();
}
