//===- SteadyPass.h - Gives a function's loops a steady state ---*- C++ -*-===//

#ifndef FROE_STEADY_STEADYPASS_H
#define FROE_STEADY_STEADYPASS_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace froe {

/// What lasts from one round over a function to the next.
struct Rounds {
  /// How many instructions may still be added to the function.
  unsigned Budget;
  /// Only the first round explains its refusals.
  bool IsFirst = true;
  /// Whether a nest was rewritten, whose inner loops may deserve a round.
  bool WantsAnother = false;
  /// Whether the round in progress has left a nest to the lanes.
  bool HasWaited = false;
};

/// Plans every loop, then rewrites them all, and returns whether there were
/// any. Loops must be in simplified and LCSSA form. A rewrite leaves dead and
/// unfolded code behind, and every analysis invalid.
bool addSteadyLoops(llvm::Function &F, llvm::FunctionAnalysisManager &AM,
                    Rounds &R);

/// Whether \p Inner is a short part of a loop that would get a steady state.
bool isTaps(llvm::Loop &Inner, llvm::FunctionAnalysisManager &AM, Rounds &R);

/// Prints the plans that addSteadyLoops would apply.
void printPlans(llvm::Function &F, llvm::FunctionAnalysisManager &AM,
                Rounds &R);

} // namespace froe

#endif // FROE_STEADY_STEADYPASS_H
