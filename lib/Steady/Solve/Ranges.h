//===- Ranges.h - Windows for facts about affine values ---------*- C++ -*-===//
//
// With `i = i0 + k`:
//
//     i + 1 < n        holds      while  n - i - 2 >= 0, and neither is huge
//     sext(i + c)      is wide    while  i0 + c + k fits the narrow type
//
// A window may be stricter than its condition, but never looser.
//
// Refused: operands that are not affine, and types wider than 64 bits.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_SOLVE_RANGES_H
#define FROE_STEADY_SOLVE_RANGES_H

#include "Steady/Solve/Walk.h"

namespace froe {

/// Each member that succeeds has added the windows that make it true.
class Ranges {
public:
  Ranges(Walk &W, IfFails Failure)
      : W(W), Symbols(W.Symbols), Failure(Failure) {}

  /// All 64 bits of \p Sum lie in [Least, End).
  bool within(const Polynomial &Sum, int64_t Least, uint64_t End);
  bool assume(llvm::CmpInst::Predicate Pred, const Form &Left,
              const Form &Right);
  bool assumeNoOverflow(unsigned Opcode, bool Signed, const Form &A,
                        const Form &B);
  /// \p Checked is the result of an `llvm.*.with.overflow`.
  bool assumeNoOverflow(const Form &Checked);
  /// `small <= huge / n`, as code asks before it multiplies.
  bool assumeBelowQuotient(llvm::CmpInst::Predicate Pred, const Form &Left,
                           const Form &Right);

  /// The extension of the low \p Width bits of \p Sum, kept affine. With
  /// \p FromEntry, it may have wrapped before the entry.
  std::optional<Polynomial> widen(const Polynomial &Sum, unsigned Width,
                                  bool Signed, bool FromEntry = false);
  std::optional<Polynomial> widen(const Form &F, bool Signed,
                                  bool FromEntry = false);
  /// \p Sum takes long enough over a lap of \p Period to repay an entry.
  bool assumeLongLap(const Polynomial &Sum, const Polynomial &Period);

  /// Two values within this distance of zero can be added without overflow.
  static constexpr int64_t Huge = int64_t(1) << 62;

private:
  Walk &W;
  SymbolTable &Symbols;
  const IfFails Failure;
};

} // namespace froe

#endif // FROE_STEADY_SOLVE_RANGES_H
