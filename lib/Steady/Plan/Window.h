//===- Window.h - The one shape of all tests --------------------*- C++ -*-===//
//
// Every assumption is tested in one shape: an affine polynomial stays within a
// circular range of constants. `i != n` is `i - n in [1, -1]`; a store that
// misses a field is `store - field` outside a few bytes around zero.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_PLAN_WINDOW_H
#define FROE_STEADY_PLAN_WINDOW_H

#include "Analysis/Polynomial.h"

#include "llvm/IR/ConstantRange.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace froe {

struct Window {
  /// Has no constant offset: that is folded into Allowed.
  Polynomial Subject;
  llvm::ConstantRange Allowed;
  /// Whether it may hold later if it does not now.
  bool Transient = false;
  /// Whether no iteration of the loop, steady or not, changes its subject.
  bool IsSettled = false;
  /// Whether unchanged iterations move its subject as steady ones do, so that
  /// the entry can tell when it will hold.
  bool IsForeseeable = false;
  /// It is the latch's condition, so the iteration on which it first fails
  /// still runs to its end.
  bool Closing = false;
  /// The first instruction that needed it, if any one did.
  llvm::Instruction *Site = nullptr;

  /// The canonical window for `Subject in Allowed`.
  static Window of(const Polynomial &Subject, llvm::ConstantRange Allowed);
  /// Narrows this window so that it implies \p Other too, if that refuses at
  /// most \p MaxLoss values that both allow.
  bool absorb(const Window &Other, uint64_t MaxLoss);
};

} // namespace froe

#endif // FROE_STEADY_PLAN_WINDOW_H
