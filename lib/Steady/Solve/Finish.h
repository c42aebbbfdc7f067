//===- Finish.h - Completes the plan of a settled walk ----------*- C++ -*-===//

#ifndef FROE_STEADY_SOLVE_FINISH_H
#define FROE_STEADY_SOLVE_FINISH_H

#include "Steady/Solve/Walk.h"

namespace froe {

/// Drops the windows that cannot fail, and records what replaces each value.
/// Fails if the entry could not compute all of that.
bool finishPlan(Walk &W);

} // namespace froe

#endif // FROE_STEADY_SOLVE_FINISH_H
