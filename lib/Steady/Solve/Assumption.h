//===- Assumption.h - The interface of one kind of assumption ---*- C++ -*-===//
//
// Each kind is one file in Assumptions/, and one line in Assumptions.def. It
// overrides the hooks that it needs; most need only `visit`. No kind knows of
// another: they meet in the forms that they give to values.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_SOLVE_ASSUMPTION_H
#define FROE_STEADY_SOLVE_ASSUMPTION_H

#include "Steady/Solve/Conditions.h"
#include "Steady/Solve/Inductions.h"
#include "Steady/Solve/Ranges.h"
#include "Steady/Solve/Walk.h"

namespace froe {

class Assumption {
public:
  struct Context {
    Walk &W;
    Inductions &Carriers;
    ConditionSolver &Conditions;
  };
  explicit Assumption(const Context &C)
      : W(C.W), Symbols(C.W.Symbols), Values(C.W.Values), Carriers(C.Carriers),
        Conditions(C.Conditions) {}
  virtual ~Assumption() = default;

  virtual void beginWalk() {}
  /// \p From are the predecessors that the steady loop can come from.
  virtual void enterBlock(llvm::BasicBlock &BB,
                          llvm::ArrayRef<llvm::BasicBlock *> From) {}
  /// A form that \p I has whenever the plan's windows hold. The first kind to
  /// give one wins, and an affine one replaces \p I in the steady loop.
  virtual std::optional<Form> visit(llvm::Instruction &I) {
    return std::nullopt;
  }
  /// Checks at the latch what was assumed at the top of the loop. Like
  /// `justify`, it withdraws what does not hold and calls Walk::repeat.
  virtual void checkLatch() {}
  /// Checks the rest, once the forms of all values are settled.
  virtual void justify() {}
  /// Adds to a plan from which nothing more will be withdrawn.
  virtual void finish() {}

protected:
  Walk &W;
  SymbolTable &Symbols;
  Evaluator &Values;
  Inductions &Carriers;
  ConditionSolver &Conditions;
};

#define ASSUMPTION(Name, IsEnabled)                                            \
  std::unique_ptr<Assumption> create##Name(const Assumption::Context &C);
#include "Steady/Solve/Assumptions.def"

} // namespace froe

#endif // FROE_STEADY_SOLVE_ASSUMPTION_H
