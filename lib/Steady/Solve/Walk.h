//===- Walk.h - What all kinds of assumption share --------------*- C++ -*-===//
//
// A kind of assumption sees the forms of the values so far, and the plan so
// far. It may rely on whatever it has made the entry test with `require`.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_SOLVE_WALK_H
#define FROE_STEADY_SOLVE_WALK_H

#include "Analysis/Evaluator.h"
#include "Analysis/Overlap.h"
#include "Steady/Plan/Plan.h"
#include "Steady/Predict/BranchPredictor.h"

namespace froe {

/// What a window that does not hold means for the loop.
enum class IfFails {
  /// It will hardly hold later: a check is about to fail, or buffers overlap.
  GiveUp,
  /// The loop is at a border, and the window may hold once that is passed.
  Retry,
  /// It is the latch's condition, so this iteration is the last.
  LoopEnds
};

/// Why a cell has to stay in memory.
struct Obstacle {
  llvm::Instruction *Wanted, *InTheWay;
};

class Walk {
public:
  Walk(const LoopFacts &Facts, SymbolTable &Symbols, const Policy &Rules);
  /// Forgets the plan and all forms, for a new walk.
  void begin();

  /// Adds a window, unless it cannot hold together with the others.
  bool require(const Polynomial &Subject, const llvm::ConstantRange &Allowed,
               IfFails Failure);
  /// Requires that on each iteration \p A misses the bytes that \p B accesses
  /// from then until it has moved by \p Travel.
  bool requireApart(const Access &A, const Access &B, int64_t Travel = 0);
  /// Runs \p Attempt, and takes back its windows if it fails. It must record
  /// no fact that rests on them.
  template <typename Function> auto tentatively(Function Attempt) {
    std::vector<Window> Before = P.Windows;
    auto Result = Attempt();
    if (!Result)
      P.Windows = std::move(Before);
    return Result;
  }

  /// Asks for another walk, since something has been learnt or withdrawn.
  void repeat() { Unsettled = true; }
  bool isSettled() const { return !Unsettled && !Predictor.wantsAnotherWalk(); }

  /// Whether each iteration that starts reaches the current instruction.
  bool isCertain() const { return OnEveryPath && !P.MayLeaveEarly; }

  const LoopFacts &Facts;
  SymbolTable &Symbols;
  const Policy &Rules;
  Evaluator Values;
  /// The number of the iteration, from the entry.
  const SymbolId Iteration;
  BranchPredictor Predictor;
  LoopAliases Aliases;
  Plan P;

  /// The instruction for whose sake windows are being added, if any.
  llvm::Instruction *Site = nullptr;
  /// Every path to the blocks still to come passes through the current one.
  bool OnEveryPath = true;
  /// The latest window that moves with the iteration.
  std::optional<Window> LatestMoving;

  /// The first cell that any walk has given up, for remarks.
  std::optional<Obstacle> FirstObstacle;
  /// Whether any walk has left a load in place only because it is conditional.
  bool SkippedConditional = false;

private:
  bool mayBeChangedByCalls(const Polynomial &Sum) const;

  bool Unsettled = false;
};

} // namespace froe

#endif // FROE_STEADY_SOLVE_WALK_H
