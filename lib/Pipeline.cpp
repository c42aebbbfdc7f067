//===- Pipeline.cpp - The `froe` pass -------------------------------------===//

#include "Pipeline.h"

#include "Assist/Assist.h"
#include "Division/DivisionPass.h"
#include "Guards/Guards.h"
#include "Lanes/LanesPass.h"
#include "Memo/MemoPass.h"
#include "Regions/RegionsPass.h"
#include "Remarks/Accesses.h"
#include "Remarks/Loops.h"
#include "Scans/Scans.h"
#include "Small/Small.h"
#include "Steady/Emit/ExitValues.h"
#include "Steady/SteadyPass.h"
#include "Support/Compat.h"
#include "Support/Options.h"
#include "Unbox/Unbox.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Transforms/AggressiveInstCombine/AggressiveInstCombine.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/DeadStoreElimination.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/GVN.h"
#include "llvm/Transforms/Scalar/IndVarSimplify.h"
#include "llvm/Transforms/Scalar/LICM.h"
#include "llvm/Transforms/Scalar/LoopPassManager.h"
#include "llvm/Transforms/Scalar/LoopRotation.h"
#include "llvm/Transforms/Scalar/LoopUnrollPass.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/LCSSA.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"

using namespace llvm;
using namespace froe;

/// Set on a function that Froe has changed, so that a second run does not.
static constexpr StringLiteral DoneAttribute = "froe-done";
/// A function may grow by this many times the budget of one loop.
static constexpr unsigned LoopBudgetsPerFunction = 4;
static constexpr unsigned MaxPeels = 2, MaxUnboxRounds = 3;

bool froe::isOffLimits(const Function &F) {
  // These sanitizers report on each access, after Froe has run.
  static constexpr Attribute::AttrKind Sanitizers[] = {
      Attribute::SanitizeAddress, Attribute::SanitizeHWAddress,
      Attribute::SanitizeMemory, Attribute::SanitizeThread};
  return F.hasOptNone() || F.hasOptSize() || F.isPresplitCoroutine() ||
         F.hasFnAttribute(DoneAttribute) || isOptedOut(F) ||
         hasTypeSanitizer(F) ||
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

/// Runs \p Passes on a function that has just been changed.
template <typename... Pass>
static void tidy(Function &F, FunctionAnalysisManager &AM, Pass... Passes) {
  AM.invalidate(F, PreservedAnalyses::none());
  FunctionPassManager Sequence;
  (Sequence.addPass(std::move(Passes)), ...);
  Sequence.run(F, AM);
}

void froe::cleanUpAfterInlining(Function &F, FunctionAnalysisManager &AM) {
  tidy(F, AM, SROAPass(SROAOptions::ModifyCFG));
  cleanUp(F, AM, /*HasNests=*/false);
}

static bool foldGuards(Function &F, FunctionAnalysisManager &AM) {
  if (!removeKnownGuards(F, AM))
    return false;
  tidy(F, AM, SimplifyCFGPass(), InstCombinePass());
  return true;
}

static PreservedAnalyses canonicalizeLoops(Function &F,
                                           FunctionAnalysisManager &AM) {
  FunctionPassManager Canonical;
  Canonical.addPass(LoopSimplifyPass());
  Canonical.addPass(LCSSAPass());
  return Canonical.run(F, AM);
}

static Rounds firstRound() {
  return {SaturatingMultiply(options().Growth, LoopBudgetsPerFunction)};
}

/// Puts the loops in canonical form, even if it gives none of them lanes.
static bool runTogether(Function &F, FunctionAnalysisManager &AM, LaneRounds &R,
                        PreservedAnalyses &Preserved) {
  bool Changed = false;
  do {
    Preserved.intersect(canonicalizeLoops(F, AM));
    bool HadSwitch =
        R.Now != LaneRounds::Periods && lowerSwitchesForLanes(F, AM);
    if (HadSwitch)
      tidy(F, AM, LoopSimplifyPass(), LCSSAPass());
    if (!addLanes(F, AM, R)) {
      if (HadSwitch)
        tidy(F, AM, SimplifyCFGPass(), LoopSimplifyPass(), LCSSAPass());
      return Changed || HadSwitch;
    }
    // The lanes of a jam pass values to one another through memory.
    tidy(F, AM, EarlyCSEPass(/*UseMemorySSA=*/true), DSEPass());
    cleanUp(F, AM, /*HasNests=*/false);
    Changed = true;
  } while (R.WantsAnother);
  return Changed;
}

/// Puts the loops in canonical form, even if it gives none of them versions.
static bool specialize(Function &F, FunctionAnalysisManager &AM,
                       unsigned &Budget, PreservedAnalyses &Preserved) {
  bool Changed = false;
  // The original may have an inner loop with a guess of its own.
  for (Preserved.intersect(canonicalizeLoops(F, AM));
       addSmallVersions(F, AM, Budget); canonicalizeLoops(F, AM)) {
    tidy(F, AM, InstCombinePass(),
         createFunctionToLoopPassAdaptor(IndVarSimplifyPass()));
    cleanUp(F, AM, /*HasNests=*/true);
    cleanUpAfterInlining(F, AM);
    Changed = true;
  }
  return Changed;
}

/// Brings the innermost loops to a form that is worth vectorizing.
static bool streamline(Function &F, FunctionAnalysisManager &AM,
                       PreservedAnalyses &Preserved) {
  bool Changed = false;
  for (auto Apply : {unpackPixels, rerollChannels, countCursors, collapseNests})
    for (Preserved.intersect(canonicalizeLoops(F, AM)); Apply(F, AM);
         canonicalizeLoops(F, AM)) {
      cleanUp(F, AM, /*HasNests=*/false);
      Changed = true;
    }
  LaneRounds Periods{firstRound().Budget, LaneRounds::Periods};
  return runTogether(F, AM, Periods, Preserved) || Changed;
}

/// Puts the loops in canonical form, even if it copies none.
static bool reshapeLoops(Function &F, FunctionAnalysisManager &AM,
                         PreservedAnalyses &Preserved) {
  Rounds R = firstRound();
  LaneRounds Lanes{R.Budget, LaneRounds::BeforeSteady};
  unsigned VersionBudget = R.Budget;
  Preserved.intersect(canonicalizeLoops(F, AM));
  bool Changed = unrollTables(F, AM), IsSplit = false;
  if (Changed)
    cleanUpAfterInlining(F, AM);
  Changed |= specialize(F, AM, VersionBudget, Preserved);
  Changed |= runTogether(F, AM, Lanes, Preserved);
  auto Cut = [&] {
    Preserved.intersect(canonicalizeLoops(F, AM));
    if (!cutIntoRegions(F, AM, R))
      return;
    cleanUp(F, AM, /*HasNests=*/false);
    IsSplit = true;
  };
  auto Split = [&] {
    Cut();
    Preserved.intersect(canonicalizeLoops(F, AM));
    if (!addSteadyLoops(F, AM, R))
      return;
    cleanUp(F, AM, R.WantsAnother);
    IsSplit = true;
  };
  Split();
  // A count that was loaded again and again is now a value.
  if (IsSplit)
    specialize(F, AM, VersionBudget, Preserved);
  Lanes.Now = LaneRounds::AfterSteady;
  if (Lanes.WaitsForSteady)
    Changed |= runTogether(F, AM, Lanes, Preserved);
  if (R.WantsAnother)
    Split();
  // Bounds that were in memory are invariant now.
  if (IsSplit)
    Cut();
  // The entry of a steady loop establishes facts.
  if (IsSplit && removeRepeatedTests(F, AM))
    tidy(F, AM, SimplifyCFGPass(), InstCombinePass());
  Changed |= streamline(F, AM, Preserved);
  Preserved.intersect(canonicalizeLoops(F, AM));
  if (multiplyForDivisions(F, AM, R.Budget)) {
    cleanUp(F, AM, /*HasNests=*/false);
    Changed = true;
  }
  return Changed || IsSplit;
}

/// Removes what would mislead the cost models. Puts the loops in canonical
/// form, even if it changes none.
static bool respell(Function &F, FunctionAnalysisManager &AM,
                    PreservedAnalyses &Preserved) {
  bool Changed = false;
  for (auto Apply : {peelWraparounds, carryFeedback}) {
    Preserved.intersect(canonicalizeLoops(F, AM));
    if (Apply(F, AM)) {
      tidy(F, AM, EarlyCSEPass());
      Changed = true;
    }
  }
  return Changed;
}

static bool unbox(Function &F, FunctionAnalysisManager &AM) {
  bool Changed = false;
  // Boxes that take turns, as in `a = b; b = new`, need more than one peel.
  for (unsigned N = 0; N < MaxPeels && peelForeignBoxes(F, AM); ++N) {
    tidy(F, AM, EarlyCSEPass(), SimplifyCFGPass(), InstCombinePass());
    foldGuards(F, AM);
    Changed = true;
  }
  if (reuseHeapBoxes(F, AM)) {
    tidy(F, AM, InstCombinePass(), SimplifyCFGPass(),
         SROAPass(SROAOptions::ModifyCFG), GVNPass());
    cleanUp(F, AM, /*HasNests=*/false);
    Changed = true;
  }
  // A test that folds can join a word to the value that it encodes.
  for (unsigned N = 0; N < MaxUnboxRounds && unboxTaggedValues(F, AM); ++N) {
    cleanUp(F, AM, /*HasNests=*/false);
    Changed = true;
  }
  return Changed;
}

/// Puts the loops in canonical form, even if it gives none groups.
static bool scan(Function &F, FunctionAnalysisManager &AM,
                 PreservedAnalyses &Preserved) {
  Preserved.intersect(canonicalizeLoops(F, AM));
  return addScanGroups(F, AM);
}

/// Comes last, since a clean-up would undo some of it. Puts the loops in
/// canonical form, even if it changes none.
static bool assistVectorizer(Function &F, FunctionAnalysisManager &AM,
                             PreservedAnalyses &Preserved) {
  Preserved.intersect(canonicalizeLoops(F, AM));
  bool Changed = false;
  for (auto Apply : {expandRounding, narrowSums})
    if (Apply(F, AM)) {
      tidy(F, AM, ADCEPass(), SimplifyCFGPass(), InstCombinePass(),
           AggressiveInstCombinePass(), LoopSimplifyPass(), LCSSAPass());
      Changed = true;
    }
  if (splitPicks(F, AM)) {
    tidy(F, AM, LCSSAPass());
    Changed = true;
  }
  return testRowByRow(F, AM) || Changed;
}

PreservedAnalyses FroePass::run(Function &F, FunctionAnalysisManager &AM) {
  if (!F.hasFnAttribute(DoneAttribute))
    remarkOnLoops(F, AM);
  if (isOffLimits(F))
    return PreservedAnalyses::all();
  PreservedAnalyses Preserved = PreservedAnalyses::all();
  bool Changed = splitAggregates(F, AM);
  if (Changed)
    tidy(F, AM, InstCombinePass());
  Changed |= foldGuards(F, AM);
  if (!AM.getResult<LoopAnalysis>(F).empty()) {
    if (removeKnownRemainders(F, AM)) {
      tidy(F, AM, EarlyCSEPass());
      Changed = true;
    }
    if (countClosedRanges(F, AM)) {
      tidy(F, AM, InstCombinePass());
      Changed = true;
    }
    if (splitMergedStores(F, AM)) {
      tidy(F, AM, SimplifyCFGPass(), InstCombinePass());
      Changed = true;
    }
    remarkOnAccesses(F, AM);
    Changed |= respell(F, AM, Preserved);
    Changed |= reshapeLoops(F, AM, Preserved);
    Changed |= unbox(F, AM);
    if (scan(F, AM, Preserved)) {
      tidy(F, AM, EarlyCSEPass(), SimplifyCFGPass(), InstCombinePass());
      Changed = true;
    }
    Preserved.intersect(canonicalizeLoops(F, AM));
    if (memoizeCalls(F, AM)) {
      tidy(F, AM, SROAPass(SROAOptions::PreserveCFG), InstCombinePass(),
           SimplifyCFGPass());
      Changed = true;
    }
  }
  if (mergeAdjacentChecks(F, AM)) {
    tidy(F, AM, SimplifyCFGPass(), InstCombinePass(), EarlyCSEPass(),
         AggressiveInstCombinePass());
    Changed = true;
  }
  if (!AM.getResult<LoopAnalysis>(F).empty())
    Changed |= assistVectorizer(F, AM, Preserved);
  if (!Changed)
    return Preserved;
  F.addFnAttr(DoneAttribute);
  return PreservedAnalyses::none();
}

namespace {

/// One transform, with no clean-up after it.
struct TransformPass : PassBase<TransformPass> {
  using Transform = bool (*)(Function &, FunctionAnalysisManager &);
  explicit TransformPass(Transform Apply) : Apply(Apply) {}

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM) {
    return !isOffLimits(F) && Apply(F, AM) ? PreservedAnalyses::none()
                                           : PreservedAnalyses::all();
  }

  Transform Apply;
};

} // namespace

static bool addSteadyLoopsOnce(Function &F, FunctionAnalysisManager &AM) {
  bool Changed = !canonicalizeLoops(F, AM).areAllPreserved();
  Rounds R = firstRound();
  return addSteadyLoops(F, AM, R) || Changed;
}

static bool cutOnce(Function &F, FunctionAnalysisManager &AM) {
  Rounds R = firstRound();
  return cutIntoRegions(F, AM, R);
}

static bool multiplyOnce(Function &F, FunctionAnalysisManager &AM) {
  Rounds R = firstRound();
  return multiplyForDivisions(F, AM, R.Budget);
}

template <LaneRounds::Stage Stage>
static bool addLanesOnce(Function &F, FunctionAnalysisManager &AM) {
  LaneRounds R{firstRound().Budget, Stage};
  return addLanes(F, AM, R);
}

template <auto Apply>
static bool onCanonicalLoops(Function &F, FunctionAnalysisManager &AM) {
  bool Changed = !canonicalizeLoops(F, AM).areAllPreserved();
  return Apply(F, AM) || Changed;
}

static bool addVersionsOnce(Function &F, FunctionAnalysisManager &AM) {
  unsigned Budget = firstRound().Budget;
  return addSmallVersions(F, AM, Budget);
}

static bool printFirstPlans(Function &F, FunctionAnalysisManager &AM) {
  bool Changed = !canonicalizeLoops(F, AM).areAllPreserved();
  Rounds R = firstRound();
  printPlans(F, AM, R);
  return Changed;
}

bool froe::addTransform(StringRef Name, FunctionPassManager &Passes) {
  auto Apply =
      StringSwitch<TransformPass::Transform>(Name)
          .Case("froe-split-aggregates", splitAggregates)
          .Case("froe-known-guards", removeKnownGuards)
          .Case("froe-closed-ranges", countClosedRanges)
          .Case("froe-merged-stores", splitMergedStores)
          .Case("froe-tables", onCanonicalLoops<unrollTables>)
          .Case("froe-versions", onCanonicalLoops<addVersionsOnce>)
          .Case("froe-cursors", onCanonicalLoops<countCursors>)
          .Case("froe-unpack", onCanonicalLoops<unpackPixels>)
          .Case("froe-reroll", onCanonicalLoops<rerollChannels>)
          .Case("froe-collapse", onCanonicalLoops<collapseNests>)
          .Case("froe-periods",
                onCanonicalLoops<addLanesOnce<LaneRounds::Periods>>)
          .Case("froe-lanes", onCanonicalLoops<addLanesOnce<LaneRounds::Alone>>)
          .Case("froe-known-remainders", removeKnownRemainders)
          .Case("froe-wraparounds", onCanonicalLoops<peelWraparounds>)
          .Case("froe-regions", onCanonicalLoops<cutOnce>)
          .Case("froe-division", onCanonicalLoops<multiplyOnce>)
          .Case("froe-steady", addSteadyLoopsOnce)
          .Case("froe-peel-boxes", peelForeignBoxes)
          .Case("froe-reuse-boxes", reuseHeapBoxes)
          .Case("froe-unbox", unboxTaggedValues)
          .Case("froe-scans", onCanonicalLoops<addScanGroups>)
          .Case("froe-memo", onCanonicalLoops<memoizeCalls>)
          .Case("froe-merge-checks", mergeAdjacentChecks)
          .Case("froe-rounding", onCanonicalLoops<expandRounding>)
          .Case("froe-feedback", onCanonicalLoops<carryFeedback>)
          .Case("froe-narrow-sums", onCanonicalLoops<narrowSums>)
          .Case("froe-picks", onCanonicalLoops<splitPicks>)
          .Case("froe-row-tests", onCanonicalLoops<testRowByRow>)
          .Case("print<froe-plan>", printFirstPlans)
          .Default(nullptr);
  if (Apply)
    Passes.addPass(TransformPass(Apply));
  return Apply;
}
