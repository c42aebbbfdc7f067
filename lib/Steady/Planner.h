//===- Planner.h - Which steady copies a loop gets --------------*- C++ -*-===//

#ifndef FROE_STEADY_PLANNER_H
#define FROE_STEADY_PLANNER_H

#include "Analysis/LoopFacts.h"
#include "Steady/Plan/Plan.h"

#include <variant>

namespace froe {

struct Refusal {
  enum Reason {
    /// There was nothing to remove, so the loop was no candidate.
    NothingToDo,
    Uncopyable,
    Convergent,
    Irregular,
    /// The way back to the top is a switch or a call, or leaves an inner loop.
    NoLatchBranch,
    TooLarge,
    /// The analysis ran out of steps.
    TooComplex,
    Cold,
    Minor,
    CallsDominate,
    Unprofitable,
    /// InTheWay may touch what Wanted accesses.
    Clobbered
  } Why;
  llvm::Instruction *Wanted = nullptr, *InTheWay = nullptr;
};

/// Plans \p L, adding at most \p Budget instructions. Changes no IR. With
/// \p IsEager, the plan need not pay.
std::variant<LoopPlan, Refusal> planLoop(llvm::Loop &L, const Analyses &A,
                                         unsigned Budget, bool IsEager);

/// One steady copy of \p L, whose gain is that its iterations can then run
/// together. Conditions that are the same in all of them stay.
std::optional<LoopPlan> planForLanes(llvm::Loop &L, const Analyses &A,
                                     unsigned Budget);

/// One plan for \p Outer that does all that \p Inner, the plans of its inner
/// loops, would do, with one entry for the whole nest.
std::optional<LoopPlan> liftPlans(llvm::Loop &Outer,
                                  llvm::ArrayRef<LoopPlan> Inner,
                                  const Analyses &A, unsigned Budget);

} // namespace froe

#endif // FROE_STEADY_PLANNER_H
