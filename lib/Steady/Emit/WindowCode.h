//===- WindowCode.h - For how many iterations a window holds ----*- C++ -*-===//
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

#ifndef FROE_STEADY_EMIT_WINDOWCODE_H
#define FROE_STEADY_EMIT_WINDOWCODE_H

#include "llvm/IR/ConstantRange.h"

namespace llvm {
class IRBuilderBase;
class Value;
} // namespace llvm

namespace froe {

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

/// An estimate of how many iterations pass before the subject next enters
/// \p Allowed; at most MaxLast.
llvm::Value *emitWait(llvm::IRBuilderBase &B,
                      const llvm::ConstantRange &Allowed,
                      const WindowOperands &X);

} // namespace froe

#endif // FROE_STEADY_EMIT_WINDOWCODE_H
