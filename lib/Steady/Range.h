//===- Range.h - What the iteration number decides --------------*- C++ -*-===//
//
// Turns compares, clamps, remainders, masks, overflow flags and extensions of
// affine values into windows. With `i = i0 + k`:
//
//     min(i + 1, n - 1)    is  i0 + k + 1        while  n - i - 2 >= 0
//     (head + i) % size    is  r + k             while  r + k < size
//     sext(i + c)          is  i0 + c + k, wide  while  that fits the narrow
//     type
//
// where r is the remainder on entry. A window may be stricter than its
// condition, but never looser.
//
// Refused: operands that are not affine, types wider than 64 bits, and periods
// too short to repay an entry, such as `i % 3`.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_RANGE_H
#define FROE_STEADY_RANGE_H

#include "Access/Symbols.h"

#include "llvm/IR/InstrTypes.h"

namespace llvm {
class BranchInst;
class IntrinsicInst;
} // namespace llvm

namespace froe {

class DryRun;

class RangeAssumptions {
public:
  explicit RangeAssumptions(DryRun &Run) : Run(Run) {}

  /// An affine form for \p I, if windows can give it one.
  std::optional<Form> fold(llvm::Instruction &I);
  bool assume(llvm::CmpInst::Predicate Pred, const Form &Left,
              const Form &Right);
  /// \p Checked is the result of an `llvm.*.with.overflow`.
  bool assumeNoOverflow(const Form &Checked);
  /// `small <= huge / n`, as code asks before it multiplies.
  bool assumeBelowQuotient(llvm::CmpInst::Predicate Pred, const Form &Left,
                           const Form &Right);

  // In InnerLoops.cpp.
  /// Gives the counter of \p Inner its extent.
  bool boundInnerLoop(llvm::BranchInst &Latch, const llvm::Loop &Inner);
  /// What the affine form \p F is once \p Inner has ended.
  std::optional<Form> afterInnerLoop(const Form &F, const llvm::Loop &Inner);

private:
  bool within(const Polynomial &Sum, int64_t Least, uint64_t End);
  /// The extension of the low \p Width bits of \p Sum, kept affine.
  std::optional<Polynomial> widen(const Polynomial &Sum, unsigned Width,
                                  bool Signed, bool FromEntry = false);
  std::optional<Polynomial> widen(const Form &F, bool Signed,
                                  bool FromEntry = false);
  bool assumeNoOverflow(unsigned Opcode, bool Signed, const Form &A,
                        const Form &B);
  std::optional<Form> foldExtension(llvm::Instruction &I);
  std::optional<Form> foldClamp(llvm::IntrinsicInst &I);

  // In Periodic.cpp.
  std::optional<Form> foldShift(llvm::Instruction &I);
  std::optional<Form> foldMask(llvm::Instruction &I);
  std::optional<Form> foldDivision(llvm::Instruction &I, const Form &Divisor);
  bool isLongPeriod(const Polynomial &Sum, const Polynomial &Period);
  std::optional<Polynomial> firstLap(llvm::Instruction &I,
                                     const Polynomial &Sum,
                                     const Polynomial &Period);

  DryRun &Run;
};

} // namespace froe

#endif // FROE_STEADY_RANGE_H
