//===- SumBound.h - When a group of terms cannot overflow -------*- C++ -*-===//

#ifndef FROE_SCANS_SUMBOUND_H
#define FROE_SCANS_SUMBOUND_H

#include "llvm/ADT/APInt.h"

namespace froe::scans {

/// If each term and the sum before them pass their test, then no partial sum of
/// up to so many terms overflows. test/Proofs proves it.
struct SumBound {
  SumBound(unsigned Bits, unsigned Terms, bool IsSigned, bool Subtracts) {
    using llvm::APInt;
    // The terms together may move the sum by a sixteenth of its range.
    APInt Margin = APInt::getOneBitSet(Bits, Bits - 4);
    APInt Term = Margin.lshr(llvm::Log2_32_Ceil(Terms));
    TermBias = IsSigned ? Term : APInt::getZero(Bits);
    TermMask = ~(TermBias + Term - 1);
    SumBias = IsSigned    ? APInt::getSignedMinValue(Bits) - Margin
              : Subtracts ? -Margin
                          : APInt::getZero(Bits);
    SumLimit = IsSigned ? -Margin - Margin : -Margin;
  }

  /// A term passes if `(term + TermBias) & TermMask` is zero.
  llvm::APInt TermBias, TermMask;
  /// The sum passes if `sum + SumBias` is below SumLimit, both unsigned.
  llvm::APInt SumBias, SumLimit;
};

} // namespace froe::scans

#endif // FROE_SCANS_SUMBOUND_H
