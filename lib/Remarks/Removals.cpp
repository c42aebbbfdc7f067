//===- Removals.cpp - What was done outside steady loops, in words --------===//

#include "Remarks/Removals.h"

#include "Remarks/DebugNames.h"
#include "Support/LoopLocations.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

void froe::remarkOnRemoval(FunctionAnalysisManager &AM, StringRef Name,
                           const Twine &Message, StringRef What,
                           ArrayRef<Instruction *> Removed) {
  Instruction &First = *Removed.front();
  Function &F = *First.getFunction();
  AM.getResult<OptimizationRemarkEmitterAnalysis>(F).emit([&] {
    Loop *L = AM.getResult<LoopAnalysis>(F).getLoopFor(First.getParent());
    DILocation *Where =
        L ? positionOf(*L) : outsideLibrary(First.getDebugLoc());
    OptimizationRemark R("froe", Name, DebugLoc(Where), First.getParent());
    R << Message.str() << ore::setExtraArgs();
    if (!L)
      R << ore::NV("InLoop", "no");
    if (Where)
      R << ore::NV("Folder", Where->getDirectory());
    for (Instruction *Gone : Removed) {
      ore::NV Argument("Removed", What);
      Argument.Loc = DebugLoc(outsideLibrary(Gone->getDebugLoc()));
      R << Argument;
    }
    return R;
  });
}
