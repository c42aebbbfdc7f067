//===- CheckAnalyses.cpp - Compares cached analyses with fresh ones -------===//
//
// A plugin for the tests. Before each pass over a function or a module, also
// those that Froe runs itself, it stops the compiler if a cached analysis is
// stale. LLVM's own verify<domtree>, verify<loops> and verify<memoryssa> are
// assertions, which a packaged LLVM does not have.
//
// A stale analysis may point to what has been deleted, so its blocks and
// instructions are compared by address and never read.
//
// The plant-* passes change a loop and claim to have changed nothing.
//
//===----------------------------------------------------------------------===//

#include "Support/Compat.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MemorySSA.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Passes/PassBuilder.h"
#include FROE_PASS_PLUGIN_H

#include <map>
#include <set>

using namespace llvm;
using namespace froe;

/// The blocks of each loop, and the header of each block's innermost loop.
static auto contentsOf(const LoopInfo &Loops, Function &F) {
  std::map<BasicBlock *, std::set<BasicBlock *>> Blocks;
  for (Loop *L : Loops.getLoopsInPreorder())
    Blocks[L->getHeader()].insert(L->block_begin(), L->block_end());
  std::vector<BasicBlock *> Headers;
  for (BasicBlock &BB : F)
    Headers.push_back(Loops[&BB] ? Loops[&BB]->getHeader() : nullptr);
  return std::pair(Blocks, Headers);
}

/// The writes that come last before \p Write on some path. Null is the entry.
static std::set<Instruction *> writesBefore(const MemoryDef &Write) {
  std::set<Instruction *> Writes;
  SmallSetVector<Value *, 8> Work;
  Work.insert(Write.getDefiningAccess());
  for (unsigned N = 0; N < Work.size(); ++N)
    if (auto *Phi = dyn_cast<MemoryPhi>(Work[N]))
      insertRange(Work, Phi->incoming_values());
    else
      Writes.insert(cast<MemoryDef>(Work[N])->getMemoryInst());
  return Writes;
}

/// Each access in order, with the writes that a write follows. Phis are looked
/// through, since an update may leave ones that are not needed.
static auto contentsOf(const MemorySSA &Memory, Function &F) {
  std::vector<std::pair<Instruction *, std::set<Instruction *>>> Accesses;
  for (BasicBlock &BB : F)
    if (const MemorySSA::AccessList *List = Memory.getBlockAccesses(&BB))
      for (const MemoryAccess &Access : *List) {
        if (auto *Write = dyn_cast<MemoryDef>(&Access))
          Accesses.emplace_back(Write->getMemoryInst(), writesBefore(*Write));
        else if (auto *Read = dyn_cast<MemoryUse>(&Access))
          Accesses.push_back({Read->getMemoryInst(), {}});
      }
  return Accesses;
}

static void check(Function &F, FunctionAnalysisManager &AM, StringRef Pass) {
  if (F.isDeclaration())
    return;
  bool IsStale = false;
  auto Report = [&](StringRef Analysis) {
    errs() << "error: stale " << Analysis << " of " << F.getName() << " before "
           << Pass << '\n';
    IsStale = true;
  };
  DominatorTree Tree(F);
  if (auto *Cached = AM.getCachedResult<DominatorTreeAnalysis>(F);
      Cached && Cached->compare(Tree))
    Report("dominator tree");
  if (auto *Cached = AM.getCachedResult<PostDominatorTreeAnalysis>(F);
      Cached && Cached->compare(PostDominatorTree(F)))
    Report("post-dominator tree");
  if (auto *Cached = AM.getCachedResult<LoopAnalysis>(F);
      Cached && contentsOf(*Cached, F) != contentsOf(LoopInfo(Tree), F))
    Report("loops");
  if (auto *Cached = AM.getCachedResult<MemorySSAAnalysis>(F);
      Cached &&
      contentsOf(Cached->getMSSA(), F) !=
          contentsOf(MemorySSA(F, &AM.getResult<AAManager>(F), &Tree), F))
    Report("memory SSA");
  if (IsStale)
    std::_Exit(1);
  // This one aborts by itself, with or without assertions.
  if (auto *Cached = AM.getCachedResult<ScalarEvolutionAnalysis>(F))
    Cached->verify();
}

static void checkBeforeEachPass(PassInstrumentationCallbacks &Callbacks,
                                FunctionAnalysisManager &AM) {
  Callbacks.registerBeforeNonSkippedPassCallback([&AM](StringRef Pass, Any IR) {
    if (auto **F = any_cast<const Function *>(&IR))
      check(const_cast<Function &>(**F), AM, Pass);
    if (auto **M = any_cast<const Module *>(&IR))
      for (Function &F : const_cast<Module &>(**M))
        check(F, AM, Pass);
  });
}

namespace {
/// Edits the end of the function's second block.
struct PlantPass : PassBase<PlantPass> {
  using Edit = void (*)(BrInst &);
  explicit PlantPass(Edit Apply) : Apply(Apply) {}
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    Apply(*cast<BrInst>(std::next(F.begin())->getTerminator()));
    return PreservedAnalyses::all();
  }
  Edit Apply;
};
} // namespace

static bool parsePlantPass(StringRef Name, FunctionPassManager &Passes,
                           ArrayRef<PassBuilder::PipelineElement>) {
  if (Name == "plant-block")
    Passes.addPass(
        PlantPass([](BrInst &End) { End.getParent()->splitBasicBlock(&End); }));
  else if (Name == "plant-store")
    Passes.addPass(PlantPass([](BrInst &End) {
      IRBuilder<>(&End).CreateStore(End.getCondition(),
                                    End.getFunction()->getArg(0));
    }));
  else if (Name == "plant-bound")
    Passes.addPass(PlantPass([](BrInst &End) {
      auto *Test = cast<ICmpInst>(End.getCondition());
      Test->setOperand(1, ConstantInt::get(Test->getOperand(1)->getType(), 5));
    }));
  else
    return false;
  return true;
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "CheckAnalyses", FROE_VERSION,
          [](PassBuilder &PB) {
            PB.registerPipelineParsingCallback(parsePlantPass);
            PB.registerAnalysisRegistrationCallback(
                [Callbacks = PB.getPassInstrumentationCallbacks()](
                    FunctionAnalysisManager &AM) {
                  checkBeforeEachPass(*Callbacks, AM);
                });
          }};
}
