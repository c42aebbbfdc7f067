//===- Froe.cpp - Where each pass joins the pipeline ----------------------===//

#include "froe/Froe.h"
#include "Access/AccessTree.h"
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
        else if (Name == "print<froe-accesses>")
          Passes.addPass(AccessPrinterPass());
        else
          return false;
        return true;
      });
  PB.registerVectorizerStartEPCallback(
      [](FunctionPassManager &Passes, OptimizationLevel Level) {
        if (Level.getSpeedupLevel() >= 2 && !Level.isOptimizingForSize())
          Passes.addPass(FroePass());
      });
  registerLowerGep(PB);
}
