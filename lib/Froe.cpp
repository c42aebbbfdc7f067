//===- Froe.cpp - Where each pass joins the pipeline ----------------------===//

#include "froe/Froe.h"
#include "Lower/LowerGep.h"
#include "Pipeline.h"
#include "Support/Host.h"

#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

void froe::registerPasses(PassBuilder &PB) {
  if (!joinHost(PB))
    return;
  PB.registerPipelineParsingCallback(
      [](StringRef Name, FunctionPassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name == "froe")
          Passes.addPass(FroePass());
        return Name == "froe";
      });
  PB.registerVectorizerStartEPCallback(
      [](FunctionPassManager &Passes, OptimizationLevel Level) {
        if (Level.getSpeedupLevel() >= 2 && !Level.isOptimizingForSize())
          Passes.addPass(FroePass());
      });
  registerLowerGep(PB);
}
