//===- KnownGuards.cpp - Removes guards whose outcome is known ------------===//
//
// No test is added or moved, so nothing is branched on earlier than it was.
//
//===----------------------------------------------------------------------===//

#include "Guards/Dataflow.h"
#include "Guards/Guards.h"
#include "Remarks/Removals.h"
#include "Support/Options.h"

#include "llvm/IR/Constants.h"

using namespace llvm;

bool froe::removeKnownGuards(Function &F, FunctionAnalysisManager &AM) {
  if (!options().Guards)
    return false;
  bool Changed = false;
  for (const KnownGuard &Guard : findKnownGuards(F, AM)) {
    if (!shouldTransform())
      break;
    remarkOnRemoval(AM, "Guard", "removed a check whose outcome is known",
                    "check", Guard.Branch);
    Guard.Condition->set(Guard.Outcome);
    Changed = true;
  }
  return Changed;
}
