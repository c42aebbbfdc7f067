//===- Pipeline.cpp - The `froe` pass -------------------------------------===//

#include "Pipeline.h"

#include "Steady/ExitValues.h"
#include "Steady/SteadyPass.h"
#include "Support/Options.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/IndVarSimplify.h"
#include "llvm/Transforms/Scalar/LICM.h"
#include "llvm/Transforms/Scalar/LoopPassManager.h"
#include "llvm/Transforms/Scalar/LoopRotation.h"
#include "llvm/Transforms/Scalar/LoopUnrollPass.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/LCSSA.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"

using namespace llvm;
using namespace froe;

/// Set on a function that Froe has changed, so that a second run does not.
static constexpr StringLiteral DoneAttribute = "froe-done";
/// A function may grow by this many times the budget of one loop.
static constexpr unsigned LoopBudgetsPerFunction = 4;

static bool isOffLimits(const Function &F) {
  // These sanitizers report on each access, after Froe has run.
  static constexpr Attribute::AttrKind Sanitizers[] = {
      Attribute::SanitizeAddress, Attribute::SanitizeHWAddress,
      Attribute::SanitizeMemory, Attribute::SanitizeThread,
      Attribute::SanitizeType};
  return F.hasOptNone() || F.hasOptSize() || F.isPresplitCoroutine() ||
         F.hasFnAttribute(DoneAttribute) || isOptedOut(F) ||
         any_of(Sanitizers, [&](auto Kind) { return F.hasFnAttribute(Kind); });
}

/// Brings new loops to the form in which the vectorizer expects to find them.
static void cleanUp(Function &F, FunctionAnalysisManager &AM, bool HasNests) {
  AM.invalidate(F, PreservedAnalyses::none());
  FunctionPassManager Passes;
  Passes.addPass(EarlyCSEPass());
  Passes.addPass(SimplifyCFGPass());
  Passes.addPass(InstCombinePass());
  LoopPassManager Hoisting, Unrolling;
  Hoisting.addPass(LoopRotatePass());
  Hoisting.addPass(LICMPass(LICMOptions()));
  Hoisting.addPass(ExitValuesPass());
  Passes.addPass(createFunctionToLoopPassAdaptor(std::move(Hoisting),
                                                 /*UseMemorySSA=*/true));
  if (HasNests) {
    // Without their conditions, the loops over taps are small enough to unroll.
    Unrolling.addPass(LoopFullUnrollPass(/*OptLevel=*/3));
    Passes.addPass(createFunctionToLoopPassAdaptor(std::move(Unrolling)));
    Passes.addPass(EarlyCSEPass());
  }
  Passes.addPass(ADCEPass());
  Passes.addPass(SimplifyCFGPass());
  Passes.addPass(InstCombinePass());
  Passes.run(F, AM);
}

PreservedAnalyses FroePass::run(Function &F, FunctionAnalysisManager &AM) {
  if (isOffLimits(F) || AM.getResult<LoopAnalysis>(F).empty())
    return PreservedAnalyses::all();
  FunctionPassManager Canonical;
  Canonical.addPass(LoopSimplifyPass());
  Canonical.addPass(LCSSAPass());
  PreservedAnalyses Preserved = Canonical.run(F, AM);

  Rounds R{SaturatingMultiply(options().Growth, LoopBudgetsPerFunction)};
  if (!addSteadyLoops(F, AM, R))
    return Preserved;
  cleanUp(F, AM, R.WantsAnother);
  if (R.WantsAnother) {
    Canonical.run(F, AM);
    if (addSteadyLoops(F, AM, R))
      cleanUp(F, AM, R.WantsAnother);
  }
  F.addFnAttr(DoneAttribute);
  return PreservedAnalyses::none();
}
