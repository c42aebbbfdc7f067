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
using namespace froe;

static bool removeAll(Function &F, FunctionAnalysisManager &AM, bool Remarks) {
  if (!options().Guards)
    return false;
  bool Changed = false;
  for (const KnownGuard &Guard : findKnownGuards(F, AM)) {
    if (!shouldTransform())
      break;
    if (Remarks)
      remarkOnRemoval(AM, "Guard", "removed a check whose outcome is known",
                      "check", Guard.Branch);
    Guard.Condition->set(Guard.Outcome);
    Changed = true;
  }
  return Changed;
}

bool froe::removeKnownGuards(Function &F, FunctionAnalysisManager &AM) {
  return removeAll(F, AM, /*Remarks=*/true);
}

bool froe::removeRepeatedTests(Function &F, FunctionAnalysisManager &AM) {
  return removeAll(F, AM, /*Remarks=*/false);
}
