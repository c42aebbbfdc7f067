//===- Structure.cpp - The control flow that lanes can take ---------------===//

#include "Lanes/Solve/Solve.h"
#include "Support/Compat.h"
#include "Utils/Cloning.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace froe;
using namespace froe::lanes;

static constexpr unsigned MaxDepth = 6, MaxBlocks = 96, MaxAccesses = 96;

Instruction *lanes::findUnsupported(const Loop &L) {
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (isa<InvokeInst>(I) || I.isVolatile() || I.isAtomic() ||
          (isa<CallInst>(I) && !isa<IntrinsicInst>(I) && I.mayReadFromMemory()))
        return &I;
  return nullptr;
}

std::optional<Refusal> lanes::checkStructure(Loop &L, LoopInfo &LI) {
  if (L.getNumBlocks() > MaxBlocks)
    return Refusal{Refusal::TooLarge};
  if (Instruction *I = findUnsupported(L))
    return Refusal{Refusal::Unsupported, I};
  unsigned Accesses = 0;
  for (BasicBlock *BB : L.blocks()) {
    Accesses += count_if(
        *BB, [](Instruction &I) { return isa<LoadInst, StoreInst>(I); });
    auto *Branch = dyn_cast<BrInst>(BB->getTerminator());
    if (!Branch || (Branch->isConditional() && all_equal(successors(BB))))
      return Refusal{Refusal::Irregular};
  }
  if (Accesses > MaxAccesses)
    return Refusal{Refusal::TooLarge};
  LoopBlocksRPO Order(&L);
  Order.perform(&LI);
  if (!mayClone(L) || containsIrreducibleCFG<const BasicBlock *>(Order, LI) ||
      any_of(L.getLoopsInPreorder(), [&](Loop *Own) {
        return !Own->isLoopSimplifyForm() ||
               LI.getLoopFor(Own->getLoopLatch()) != Own ||
               Own->getLoopDepth() >= L.getLoopDepth() + MaxDepth;
      }))
    return Refusal{Refusal::Irregular};
  // LLVM would reorder a sum as it was asked to, or warn that it cannot.
  for (Loop *Own : L.getLoopsInPreorder())
    if (hasUnrollAndJamTransformation(Own) == TM_ForcedByUser ||
        (Own != &L && (hasVectorizeTransformation(Own) & TM_Enable ||
                       hasDistributeTransformation(Own) == TM_ForcedByUser)))
      return Refusal{Refusal::Pragma};
  return std::nullopt;
}
