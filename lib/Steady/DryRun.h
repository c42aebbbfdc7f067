//===- DryRun.h - Walks a loop under optimistic assumptions -----*- C++ -*-===//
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
// The IR is never changed.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_DRYRUN_H
#define FROE_STEADY_DRYRUN_H

#include "Access/Evaluator.h"
#include "Steady/Carried.h"
#include "Steady/Choice.h"
#include "Steady/Invariant.h"
#include "Steady/Memory.h"
#include "Steady/Plan.h"
#include "Steady/Range.h"
#include "Steady/Shape.h"

namespace llvm {
class BranchInst;
class SwitchInst;
} // namespace llvm

namespace froe {

/// What tells one version of a loop from another.
struct Policy {
  /// Guess the other way here.
  std::optional<Guess> Flipped;
  /// Leave alone the invariant conditions that nothing hints at.
  bool NoPlainGuesses = false;
  /// Hoist loads that only some iterations perform.
  bool HoistConditional = false;
  /// The inner loops are long, and their tests are lifted to this one.
  bool Lifted = false;
  /// Assume whatever can be assumed, however little it is likely to gain.
  bool IsEager = false;
  /// Run-time strides, with the value that makes their accesses contiguous.
  std::map<SymbolId, int64_t> Strides;
};

class DryRun {
public:
  DryRun(const Shape &S, SymbolTable &Symbols, Policy Rules);

  /// Walks until the assumptions are justified. On success, P is the plan.
  bool run();

  /// Adds a window, unless it cannot hold together with the others.
  bool require(const Polynomial &Subject, const llvm::ConstantRange &Allowed);
  /// Whether \p Sum is affine and changes, or may yet turn out to.
  bool isMoving(const Polynomial &Sum) const;
  /// Asks for another walk, since something has been learnt or withdrawn.
  void again() { Unsettled = true; }

  const Shape &S;
  SymbolTable &Symbols;
  const Policy Rules;
  Evaluator Values;
  /// The number of the iteration, from the entry.
  const SymbolId Iteration;
  Plan P;

  Chooser Choices{*this};
  RangeAssumptions Ranges{*this};
  InvariantAssumptions Invariants{*this};
  MemoryAssumptions Memory{*this};
  CarriedAssumptions Carried{*this};

  /// Every path to the blocks still to come passes through the current one.
  bool OnSpine = true;
  /// Windows added now belong to a condition whose failure the loop survives.
  bool Recoverable = false;
  /// Windows added now belong to the latch's condition.
  bool Closing = false;

private:
  bool walk();
  void visitPhi(llvm::PHINode &Phi);
  void visit(llvm::Instruction &I);
  bool visitInnerLatch(llvm::BranchInst &Branch, const llvm::Loop &Inner);
  bool tryToClose(llvm::BranchInst &Latch);
  void visitBranch(llvm::BranchInst &Branch);
  void visitSwitch(llvm::SwitchInst &Switch);
  void follow(llvm::BasicBlock *From, llvm::BasicBlock *To, bool Leave = false);
  bool finish();
  void findWarmup();
  void forecastEnd();
  bool alwaysHolds(const Window &W);

  /// For each block not yet visited, the blocks that lead to it.
  llvm::DenseMap<llvm::BasicBlock *, llvm::SmallVector<llvm::BasicBlock *, 2>>
      Reached;
  llvm::SmallVector<llvm::BasicBlock *, 2> Predecessors;
  bool Unsettled = false;
  /// The latest window that moves with the iteration.
  std::optional<Window> Latest;
};

} // namespace froe

#endif // FROE_STEADY_DRYRUN_H
