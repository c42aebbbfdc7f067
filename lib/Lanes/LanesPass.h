//===- LanesPass.h - Runs iterations of outer loops together ----*- C++ -*-===//

#ifndef FROE_LANES_LANESPASS_H
#define FROE_LANES_LANESPASS_H

#include "llvm/IR/PassManager.h"

namespace froe {

struct LaneRounds {
  /// How many instructions may still be added to the function.
  unsigned Budget;
  /// A nest with borders waits for a steady copy, unless none is to come.
  enum Stage {
    Alone,
    BeforeSteady,
    AfterSteady,
    /// Only innermost loops, for their short periods.
    Periods
  } Now = Alone;
  bool WaitsForSteady = false;
  /// Whether a loop has been jammed so that the loop inside it can get lanes.
  bool WantsAnother = false;
};

/// Turns into branches each `switch` that alone may keep a nest from its lanes.
/// If there was one, no analysis is valid.
bool lowerSwitchesForLanes(llvm::Function &F,
                           llvm::FunctionAnalysisManager &AM);

/// The loops of \p F must be in simplified and LCSSA form.
bool addLanes(llvm::Function &F, llvm::FunctionAnalysisManager &AM,
              LaneRounds &R);

/// Keeps in a register the float that each iteration of an inner loop stores
/// for the next. Needs loops in simplified form.
bool carryFeedback(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

} // namespace froe

#endif // FROE_LANES_LANESPASS_H
