//===- Froe.cpp - Where each pass joins the pipeline ----------------------===//

#include "froe/Froe.h"
#include "Accessors/Accessors.h"
#include "Lower/LowerGep.h"
#include "Pipeline.h"
#include "Remarks/Accesses.h"
#include "Remarks/Loops.h"
#include "Steady/Emit/KeepSelects.h"
#include "Support/Compat.h"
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
        else if (Name == "froe-keep-selects")
          Passes.addPass(KeepSelectsPass());
        else if (Name == "print<froe-accesses>")
          Passes.addPass(AccessPrinterPass());
        else
          return addTransform(Name, Passes);
        return true;
      });
  registerBeforeVectorizer(
      PB, [](FunctionPassManager &Passes, OptimizationLevel Level) {
        if (!optimizesForSpeed(Level))
          return;
        Passes.addPass(FroePass());
        Passes.addPass(ObstaclesPass());
      });
  PB.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name == "froe-accessors")
          Passes.addPass(AccessorsPass());
        return Name == "froe-accessors";
      });
  auto InlineAccessors = [](ModulePassManager &Passes, OptimizationLevel Level,
                            ThinOrFullLTOPhase Phase) {
    if (optimizesForSpeed(Level) && Phase != ThinOrFullLTOPhase::ThinLTOPreLink)
      Passes.addPass(AccessorsPass());
  };
  auto KeepSelects = [](ModulePassManager &Passes, OptimizationLevel Level) {
    if (optimizesForSpeed(Level))
      Passes.addPass(createModuleToFunctionPassAdaptor(KeepSelectsPass()));
  };
  registerAroundOptimizer(PB, InlineAccessors,
                          [=](ModulePassManager &Passes,
                              OptimizationLevel Level,
                              ThinOrFullLTOPhase Phase) {
                            if (Phase != ThinOrFullLTOPhase::FullLTOPreLink)
                              KeepSelects(Passes, Level);
                          });
  PB.registerFullLinkTimeOptimizationLastEPCallback(KeepSelects);
  registerLowerGep(PB);
}
