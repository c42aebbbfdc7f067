//===- Host.cpp - What Froe does first in any host ------------------------===//
//
// A function opts out by calling an empty function named froe_off, which every
// language can write. Before the inliner erases that call, it is turned into
// the attribute "froe-off".
//
//===----------------------------------------------------------------------===//

#include "Support/Host.h"
#include "Support/LoopLocations.h"
#include "Support/Options.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

static constexpr StringLiteral OptOutAttribute = "froe-off";
static constexpr StringLiteral OptOutPassName = "froe-opt-out";

/// Matches the name as C, C++, Rust, Fortran and Cython mangle it.
static bool isMarker(StringRef Name) {
  return Name.rtrim('_').ends_with("froe_off") || Name.contains("8froe_off");
}

namespace {
struct OptOutPass : PassInfoMixin<OptOutPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    // Calling any of these opts the caller out.
    SmallSetVector<Function *, 4> Markers;
    for (Function &F : M)
      if (isMarker(F.getName()))
        Markers.insert(&F);

    for (size_t I = 0; I < Markers.size(); ++I)
      for (User *U : Markers[I]->users()) {
        auto *Call = dyn_cast<CallBase>(U);
        if (!Call)
          continue;
        Function *Caller = Call->getFunction();
        Caller->addFnAttr(OptOutAttribute);
        // Its loops must not move into a function that Froe does change.
        if (Caller->hasFnAttribute(Attribute::AlwaysInline))
          Markers.insert(Caller);
        else
          Caller->addFnAttr(Attribute::NoInline);
      }
    return Markers.empty() ? PreservedAnalyses::all()
                           : PreservedAnalyses::none();
  }
};
} // namespace

bool froe::isOptedOut(const Function &F) {
  return F.hasFnAttribute(OptOutAttribute);
}

bool froe::joinHost(PassBuilder &PB) {
  ModulePassManager Probe;
  if (!errorToBool(PB.parsePassPipeline(Probe, OptOutPassName)))
    return false;

  // A mistyped option is reported even if no loop ever asks for it.
  options();
  restartBisection();
  PB.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &MPM,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name != OptOutPassName)
          return false;
        MPM.addPass(OptOutPass());
        return true;
      });
  PB.registerPipelineStartEPCallback(
      [](ModulePassManager &MPM, OptimizationLevel Level) {
        if (Level != OptimizationLevel::O0)
          MPM.addPass(OptOutPass());
      });
  PB.registerVectorizerStartEPCallback(
      [](FunctionPassManager &FPM, OptimizationLevel Level) {
        if (Level.getSpeedupLevel() >= 2 && !Level.isOptimizingForSize())
          FPM.addPass(LoopLocationsPass());
      });
  return true;
}
