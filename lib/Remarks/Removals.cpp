//===- Removals.cpp - What was done outside steady loops, in words --------===//

#include "Remarks/Removals.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"

using namespace llvm;

void froe::remarkOnRemoval(FunctionAnalysisManager &AM, StringRef Name,
                           const Twine &Message, StringRef What,
                           ArrayRef<Instruction *> Removed) {
  Instruction &First = *Removed.front();
  Function &F = *First.getFunction();
  AM.getResult<OptimizationRemarkEmitterAnalysis>(F).emit([&] {
    Loop *L = AM.getResult<LoopAnalysis>(F).getLoopFor(First.getParent());
    OptimizationRemark R("froe", Name,
                         L ? L->getStartLoc() : First.getDebugLoc(),
                         First.getParent());
    R << Message.str() << ore::setExtraArgs();
    for (Instruction *Gone : Removed) {
      ore::NV Argument("Removed", What);
      Argument.Loc = Gone->getDebugLoc();
      R << Argument;
    }
    return R;
  });
}
