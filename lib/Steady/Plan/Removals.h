//===- Removals.h - What a steady loop does without -------------*- C++ -*-===//

#ifndef FROE_STEADY_PLAN_REMOVALS_H
#define FROE_STEADY_PLAN_REMOVALS_H

#include "Analysis/LoopFacts.h"
#include "Steady/Plan/Plan.h"

namespace froe {

/// The parts of the original that a programmer would miss in the steady loop.
std::vector<Removal> listRemovals(const LoopFacts &Facts, const Plan &P);

} // namespace froe

#endif // FROE_STEADY_PLAN_REMOVALS_H
