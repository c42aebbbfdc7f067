//===- Solver.h - Walks a loop under optimistic assumptions -----*- C++ -*-===//
//
// In `to.at(k) = from.at(k) ^ 32` the length is invariant only if the store
// misses it; that makes the check a range; that removes the throwing call; and
// that is what lets the store be the only thing that could change the length.
//
// So the kinds of assumption are not separate passes. One walk over the body,
// in program order, assumes whatever helps and follows only the edges that
// remain. Each kind then checks what it assumed against what the walk found,
// withdraws what it cannot justify, and the walk is repeated. A walk after
// which nothing is withdrawn is a proof by induction over the iterations.
//
// The IR is never changed. Predictions choose among plans, all of them sound.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_SOLVE_SOLVER_H
#define FROE_STEADY_SOLVE_SOLVER_H

#include "Steady/Solve/Walk.h"

namespace froe {

struct Solution {
  Plan P;
  /// Of the last walk, and of all walks.
  std::vector<Guess> Guesses, AllGuesses;
  /// The header phis that stand still in the steady loop.
  llvm::SmallVector<llvm::Value *> ConstantPhis;
  std::optional<Obstacle> FirstObstacle;
  /// Whether Policy::HoistConditional would hoist more.
  bool SkippedConditional;
};

std::optional<Solution> solve(const LoopFacts &Facts, SymbolTable &Symbols,
                              const Policy &Rules);

} // namespace froe

#endif // FROE_STEADY_SOLVE_SOLVER_H
