//===- Conditions.h - Decides conditions for the steady loop ----*- C++ -*-===//
//
//     if (y > 0 && x + 1 < w && (v & 1)) ...
//
// is taken apart at its `and`s and `or`s. The predictor says which way each
// part should go, and windows make it so: one with no step for the invariant `y
// > 0`, a range for `x + 1 < w`, and a test of the carried v's tag.
//
// Refused: a part that depends on data. The others may be assumed all the same.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_SOLVE_CONDITIONS_H
#define FROE_STEADY_SOLVE_CONDITIONS_H

#include "Steady/Solve/Tags.h"

namespace froe {

class ConditionSolver {
public:
  ConditionSolver(Walk &W, Inductions &Carriers)
      : W(W), Symbols(W.Symbols), Carriers(Carriers), Tags(W, Carriers) {}

  /// The value of \p Condition in the steady loop, assumed if need be.
  std::optional<bool> decide(const Form &Condition, Prediction Use);
  /// Whether closing windows can say for how long the latch stays in the loop.
  bool closeLoop(const Form &Condition, Prediction Stay);
  /// The only successor of \p Switch in the steady loop, or null.
  llvm::BasicBlock *decide(llvm::SwitchInst &Switch);
  /// Records what follows from a guard that stays in the loop.
  void learn(const Form &Condition, bool Truth) {
    Tags.learn(Condition, Truth);
  }

private:
  std::optional<bool> decide(const Form &Condition, Prediction Use,
                             IfFails Failure, unsigned Depth);
  std::optional<bool> decideAnew(const Form &Condition, Prediction Use,
                                 IfFails Failure, unsigned Depth);
  std::optional<bool> decideLogic(const Symbol &Logic, Prediction Use,
                                  IfFails Failure, unsigned Depth);
  std::optional<bool> decideCompare(const Form &Condition, Prediction Use,
                                    IfFails Failure);
  std::optional<bool> decideOther(const Form &Condition, Prediction Use,
                                  IfFails Failure);
  bool assumeInvariant(const Form &Condition, bool Truth, IfFails Failure);
  void pin(const Form &Condition, bool Truth, IfFails Failure);
  bool dependsOnData(const Form &Condition) const;

  Walk &W;
  SymbolTable &Symbols;
  Inductions &Carriers;
  TagSolver Tags;
  /// The answers for the parts of the current condition, which may be shared.
  std::map<std::tuple<Polynomial, Prediction::Strength, bool>,
           std::optional<bool>>
      Answers;
};

} // namespace froe

#endif // FROE_STEADY_SOLVE_CONDITIONS_H
