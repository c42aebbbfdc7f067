//===- Cloning.cpp - Copying blocks ---------------------------------------===//

#include "Utils/Cloning.h"

#include "Analysis/Effects.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

bool froe::mayClone(const Instruction &I) {
  // Where the paths meet, a phi stands for both copies. A token cannot pass
  // through one, and a lifetime marker must name its alloca itself.
  if (I.getType()->isTokenLikeTy() ||
      isa<AllocaInst, IndirectBrInst, CallBrInst>(I) ||
      (I.isEHPad() && !isa<LandingPadInst>(I)) ||
      any_of(I.operand_values(), std::mem_fn(&Value::isSwiftError)))
    return false;
  auto *Call = dyn_cast<CallBase>(&I);
  return !Call || (!Call->isConvergent() && !Call->cannotDuplicate() &&
                   !mayReturnTwice(I));
}

bool froe::mayClone(const Loop &L) {
  return all_of(L.blocks(), [](const BasicBlock *BB) {
    return !BB->hasAddressTaken() &&
           all_of(*BB, [](const Instruction &I) { return mayClone(I); });
  });
}
