//===- Host.cpp - What Froe does first in any host ------------------------===//
//
// A function opts out by calling an empty function named froe_off, which every
// language can write. Before the inliner erases that call, it is turned into
// the attribute "froe-off". So is a line of the skip list; but that may name
// every small function of a header, so it restrains the inliner less.
//
//===----------------------------------------------------------------------===//

#include "Support/Host.h"
#include "Support/Compat.h"
#include "Support/LoopLocations.h"
#include "Support/Options.h"
#include "Support/RemarkFiles.h"
#include "Support/SkipList.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace froe;

static constexpr StringLiteral OptOutAttribute = "froe-off";
static constexpr StringLiteral OptOutPassName = "froe-opt-out";

/// Matches the name as C, C++, Rust, Fortran and Cython mangle it.
static bool isMarker(StringRef Name) {
  return Name.rtrim('_').ends_with("froe_off") || Name.contains("8froe_off");
}

static bool isListed(const Function &F) {
  const SkipList *List = skipList();
  if (!List)
    return false;
  SmallString<128> Own;
  if (const DISubprogram *Source = F.getSubprogram()) {
    Own = Source->getFilename();
    if (sys::path::is_absolute(Source->getDirectory()))
      makeAbsolute(Source->getDirectory(), Own);
  } else {
    Own = F.getParent()->getSourceFileName();
  }
  sys::path::remove_dots(Own, /*remove_dot_dot=*/true);
  return List->hasFunction(F.getName()) || List->hasSource(Own) ||
         List->hasSource(F.getParent()->getSourceFileName());
}

static bool hasLoop(const Function &F) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> Backward;
  FindFunctionBackedges(F, Backward);
  return !Backward.empty();
}

static SmallVector<CallBase *> callsOf(Function &F) {
  SmallVector<CallBase *> Calls;
  for (User *U : F.users())
    if (auto *Call = dyn_cast<CallBase>(U);
        Call && Call->getCalledFunction() == &F)
      Calls.push_back(Call);
  return Calls;
}

namespace {
struct SkipListPass : PassBase<SkipListPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    // A loop that must be inlined takes its caller with it.
    SmallSetVector<Function *, 4> Forced;
    for (Function &F : M)
      if (!F.isDeclaration() && isListed(F)) {
        F.addFnAttr(OptOutAttribute);
        if (F.hasFnAttribute(Attribute::AlwaysInline) && hasLoop(F))
          Forced.insert(&F);
      }
    for (size_t I = 0; I < Forced.size(); ++I)
      for (CallBase *Call : callsOf(*Forced[I])) {
        Function *Caller = Call->getFunction();
        Caller->addFnAttr(OptOutAttribute);
        if (Caller->hasFnAttribute(Attribute::AlwaysInline))
          Forced.insert(Caller);
      }
    return PreservedAnalyses::all();
  }
};

/// Keeps a skipped function's loops out of the functions that Froe changes. It
/// runs once that function has its callees inlined and its short loops
/// unrolled.
struct KeepLoopsApartPass : PassBase<KeepLoopsApartPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    if (F.hasFnAttribute(OptOutAttribute) &&
        !F.hasFnAttribute(Attribute::AlwaysInline) && hasLoop(F))
      for (CallBase *Call : callsOf(F))
        if (!Call->getFunction()->hasFnAttribute(OptOutAttribute))
          Call->setIsNoInline();
    return PreservedAnalyses::all();
  }
};

struct OptOutPass : PassBase<OptOutPass> {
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
  return F.hasFnAttribute(OptOutAttribute) || isListed(F);
}

bool froe::joinHost(PassBuilder &PB) {
  ModulePassManager Probe;
  if (!errorToBool(PB.parsePassPipeline(Probe, OptOutPassName)))
    return false;

  // A mistyped option is reported even if no loop ever asks for it.
  options();
  bool Skips = skipList();
  restartBisection();
  registerRemarkFiles(PB);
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
  if (Skips) {
    // Unlike the start of the pipeline, this comes in a ThinLTO link too.
    PB.registerPipelineEarlySimplificationEPCallback(
        [](ModulePassManager &MPM, auto...) { MPM.addPass(SkipListPass()); });
    PB.registerScalarOptimizerLateEPCallback(
        [](FunctionPassManager &FPM, OptimizationLevel) {
          FPM.addPass(KeepLoopsApartPass());
        });
  }
  registerBeforeVectorizer(
      PB, [](FunctionPassManager &FPM, OptimizationLevel Level) {
        if (optimizesForSpeed(Level))
          FPM.addPass(LoopLocationsPass());
      });
  return true;
}
