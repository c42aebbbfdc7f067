//===- Window.h - For how many iterations a condition holds -----*- C++ -*-===//
//
// Every assumption is tested in one shape: an affine polynomial stays within a
// circular range of constants. `i != n` is `i - n in [1, -1]`; a store that
// misses a field is `store - field` outside a few bytes around zero.
//
// With x = a + k*s and the range [L, L + M], all modulo 2^width:
//
//     d     = a - L             holds now if d <= M, unsigned
//     room  = s > 0 ? M - d : d
//     last  = room / |s|        holds for k = 0 ... last
//
// This needs no no-wrap flag, no trip count and no relation to the step of the
// loop's own counter. test/Proofs checks it for every 64-bit input.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_WINDOW_H
#define FROE_STEADY_WINDOW_H

#include "Access/Polynomial.h"

#include "llvm/IR/ConstantRange.h"

#include <vector>

namespace llvm {
class IRBuilderBase;
class Value;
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
  /// It is the latch's condition, so the iteration on which it first fails
  /// still runs to its end.
  bool Closing = false;

  /// The canonical window for `Subject in Allowed`.
  static Window of(const Polynomial &Subject, llvm::ConstantRange Allowed);
  /// Narrows this window so that it implies \p Other too, if that refuses at
  /// most \p MaxLoss values that both allow.
  bool absorb(const Window &Other, uint64_t MaxLoss);
};

/// The code of one window. All values are 64 bits wide.
struct WindowOperands {
  llvm::Value *Start;
  /// Sign-extended from the window's width.
  llvm::Value *Step;
  /// Within one iteration the subject covers [Start, Start + Span].
  llvm::Value *Span;
};

struct WindowCode {
  /// Whether the window holds on iteration zero.
  llvm::Value *Holds;
  /// If so, an iteration up to which it holds; null if that is MaxLast or more.
  llvm::Value *Last;
};

/// No steady loop numbers an iteration higher.
constexpr uint64_t MaxLast = uint64_t(1) << 40;

WindowCode emitWindow(llvm::IRBuilderBase &B,
                      const llvm::ConstantRange &Allowed,
                      const WindowOperands &X);

} // namespace froe

#endif // FROE_STEADY_WINDOW_H
