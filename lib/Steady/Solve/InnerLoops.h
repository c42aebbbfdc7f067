//===- InnerLoops.h - Assumptions on the loops inside a loop ----*- C++ -*-===//
//
//     for (x = 0; x < w; x += 8) for (j = 0; j < n; j++) *out++ = ...;
//
// The counter of the inner loop gets an extent, n - 1, and every window that
// mentions it is tested over that span. If the inner loop also ends no sooner,
// `out` leaves it n further on, and is a counter of the outer loop.
//
// Refused: an inner loop whose length changes with the outer one.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_SOLVE_INNERLOOPS_H
#define FROE_STEADY_SOLVE_INNERLOOPS_H

#include "Steady/Solve/Walk.h"
#include "Support/Compat.h"

namespace froe {

/// Gives the counter of \p Inner its extent.
bool boundInnerLoop(Walk &W, BrInst &Latch, const llvm::Loop &Inner);

/// What the affine form \p F is once \p Inner has ended.
std::optional<Form> formAfterInnerLoop(Walk &W, const Form &F,
                                       const llvm::Loop &Inner);

} // namespace froe

#endif // FROE_STEADY_SOLVE_INNERLOOPS_H
