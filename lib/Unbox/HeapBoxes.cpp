//===- HeapBoxes.cpp - Builds the new box in the old one ------------------===//

#include "Analysis/Effects.h"
#include "Remarks/Removals.h"
#include "Support/Compat.h"
#include "Support/Options.h"
#include "Unbox/BoxPlan.h"
#include "Unbox/Unbox.h"
#include "Utils/Cloning.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopPeel.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace froe;

/// An iteration that is peeled may take this share of a loop's growth budget.
static constexpr unsigned PeelsPerBudget = 8;
/// Each reuse has the function analyzed again.
static constexpr unsigned MaxBoxesPerFunction = 32;

/// After a `longjmp`, a copy of a box on the stack would be stale.
static bool mayReuseBoxesIn(Function &F, FunctionAnalysisManager &AM) {
  return options().Carried && !AM.getResult<LoopAnalysis>(F).empty() &&
         !mayReturnTwice(F);
}

static bool mayPeel(const Loop &L) {
  size_t Size = 0;
  for (BasicBlock *BB : L.blocks())
    Size += BB->size();
  return L.isInnermost() && mayClone(L) &&
         Size <= options().Growth / PeelsPerBudget;
}

bool froe::peelForeignBoxes(Function &F, FunctionAnalysisManager &AM) {
  if (!mayReuseBoxesIn(F, AM))
    return false;
  auto &LI = AM.getResult<LoopAnalysis>(F);
  bool Changed = false;
  for (Loop *L : LI.getLoopsInPreorder()) {
    CallBase *Release = findForeignBox(*L, AM);
    if (!Release || !mayPeel(*L) || !shouldTransform())
      continue;
    auto &DT = AM.getResult<DominatorTreeAnalysis>(F);
    auto &SE = AM.getResult<ScalarEvolutionAnalysis>(F);
    auto &AC = AM.getResult<AssumptionAnalysis>(F);
    Loop *Nest = L->getOutermostLoop();
    Changed |= simplifyLoop(Nest, &DT, &LI, &SE, &AC, nullptr, false);
    Changed |= formLCSSARecursively(*L->getOutermostLoop(), DT, &LI, &SE);
    if (!canPeel(L))
      continue;
    remarkOnRemoval(AM, "Unboxed",
                    "peeled an iteration, so that the loop owns its box",
                    "foreign box", Release);
    ValueToValueMapTy Copies;
    peelFirst(*L, 1, LI, SE, DT, AC, Copies);
    Changed = true;
  }
  return Changed;
}

/// The alignment of \p Allocation that its users may have relied on.
static Align promisedAlignment(CallBase &Allocation, const BoxPlan &Plan) {
  Align Most = Allocation.getRetAlign().valueOrOne();
  for (Instruction *I : Plan.Accesses)
    if (isa<LoadInst, StoreInst>(I))
      Most = std::max(Most, getLoadStoreAlignment(I));
  // Enough for any vector that a memcpy of the box could claim.
  return std::max(Most, Align(PowerOf2Ceil(Plan.Size)));
}

static void replaceAllocation(CallBase *Allocation, Value *Space, uint64_t Size,
                              const TargetLibraryInfo &TLI) {
  if (auto *Invoke = dyn_cast<InvokeInst>(Allocation))
    Allocation = changeToCall(Invoke);
  IRBuilder<> B(Allocation);
  Constant *Fill = getInitialValueOfAllocation(Allocation, &TLI, B.getInt8Ty());
  if (!isa<UndefValue>(Fill))
    B.CreateMemSet(Space, Fill, Size, Align(1));
  Allocation->replaceAllUsesWith(Space);
  Allocation->eraseFromParent();
}

static void apply(const BoxPlan &Plan, const TargetLibraryInfo &TLI) {
  // These were told apart by type or by scope, and now share their memory.
  for (Instruction *I : Plan.Accesses) {
    I->setAAMetadata(AAMDNodes());
    I->setMetadata(LLVMContext::MD_invariant_group, nullptr);
    I->setMetadata(LLVMContext::MD_invariant_load, nullptr);
    I->setMetadata(LLVMContext::MD_access_group, nullptr);
    // Inlining at link time would bring in more accesses with such tags.
    if (auto *Call = dyn_cast<CallBase>(I);
        Call && !isa<IntrinsicInst>(Call) && !getFreedOperand(Call, &TLI)) {
      Call->removeFnAttr(Attribute::AlwaysInline);
      Call->setIsNoInline();
    }
  }
  Value *Space = Plan.Old;
  if (!Plan.ReleasesFirst) {
    IRBuilder<> B(&*Plan.New->getFunction()->getEntryBlock().begin());
    AllocaInst *Scratch = B.CreateAlloca(
        ArrayType::get(B.getInt8Ty(), Plan.Size), nullptr, "froe.box");
    Scratch->setAlignment(promisedAlignment(*Plan.Allocations.front(), Plan));
    Space = Scratch;
    B.SetInsertPoint(Plan.Release);
    B.CreateMemCpy(Plan.Old, Align(1), Scratch, Scratch->getAlign(), Plan.Size);
    // A phi must have one value for all its edges from a block.
    SmallDenseMap<int64_t, Value *> Fields = {{0, Plan.Old}};
    for (auto [U, Offset] : Plan.LaterUses) {
      Value *&Field = Fields[Offset];
      if (!Field)
        Field = B.CreatePtrAdd(Plan.Old, B.getInt64(Offset));
      U->set(Field);
    }
    // A tail call promises not to touch the caller's stack.
    for (Instruction *I : Plan.Accesses)
      if (auto *Call = dyn_cast<MemIntrinsic>(I))
        Call->setTailCall(false);
  }
  Plan.Release->eraseFromParent();
  for (CallBase *Allocation : Plan.Allocations)
    replaceAllocation(Allocation, Space, Plan.Size, TLI);
}

static std::optional<BoxPlan> findNext(Function &F,
                                       FunctionAnalysisManager &AM) {
  for (Loop *L : AM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (std::optional<BoxPlan> Plan = findReusableBox(*L, AM))
      return Plan;
  return std::nullopt;
}

bool froe::reuseHeapBoxes(Function &F, FunctionAnalysisManager &AM) {
  if (!mayReuseBoxesIn(F, AM))
    return false;
  bool Changed = false;
  for (unsigned N = 0; N < MaxBoxesPerFunction; ++N) {
    std::optional<BoxPlan> Plan = findNext(F, AM);
    if (!Plan || !shouldTransform())
      break;
    remarkOnRemoval(AM, "Unboxed", "the loop reuses one heap box", "call",
                    {Plan->Allocations.front(), Plan->Release});
    apply(*Plan, AM.getResult<TargetLibraryAnalysis>(F));
    // The handler for a failed `new` may have been what held up another box.
    removeUnreachableBlocks(F);
    AM.invalidate(F, PreservedAnalyses::none());
    Changed = true;
  }
  return Changed;
}
