//===- ExitValues.cpp - Keeps a steady loop's counter to itself -----------===//

#include "Steady/Emit/ExitValues.h"

#include "Steady/Emit/Pieces.h"
#include "Support/Compat.h"

#include "llvm/Analysis/MemorySSA.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace froe;

PreservedAnalyses ExitValuesPass::run(Loop &L, LoopAnalysisManager &,
                                      LoopStandardAnalysisResults &AR,
                                      LPMUpdater &) {
  if (!isPiece(L) || !L.isInnermost() || !L.isLoopSimplifyForm() ||
      !L.getExitingBlock())
    return PreservedAnalyses::all();
  SCEVExpander Expander = scevExpander(AR.SE);
  SmallVector<WeakTrackingVH, 16> Dead;
  if (!rewriteLoopExitValues(&L, &AR.LI, &AR.TLI, &AR.SE, &AR.TTI, Expander,
                             &AR.DT, AlwaysRepl, Dead))
    return PreservedAnalyses::all();
  PreservedAnalyses Preserved = getLoopPassPreservedAnalyses();
  Preserved.preserve<MemorySSAAnalysis>();
  return Preserved;
}
