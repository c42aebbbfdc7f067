//===- BitRules.h - How known bits pass through operations ------*- C++ -*-===//
//
// Forwards: if x is odd, `x & 1` is 1. Backwards: if `x & 1` is 1, x is odd.
// Steady loops apply these rules to forms, and known guards to instructions.
//
// No rule uses a flag such as `nsw`, so each holds for a frozen operand too.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_ANALYSIS_BITRULES_H
#define FROE_ANALYSIS_BITRULES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/KnownBits.h"

namespace froe {

llvm::KnownBits makeBits(const llvm::APInt &Zero, const llvm::APInt &One);

/// The bits of a result that is \p Width wide. \p Predicate is for an `icmp`.
/// Sums and products are left to the caller.
llvm::KnownBits
bitsOfResult(unsigned Opcode, unsigned Predicate, unsigned Width,
             llvm::function_ref<llvm::KnownBits(unsigned)> Operand);

/// The bits that an operand, \p Width wide, must have for the operation to give
/// \p Result. \p Other is the other operand, if there is one.
llvm::KnownBits bitsOfOperand(unsigned Opcode, const llvm::KnownBits &Result,
                              const llvm::KnownBits &Other, unsigned Width);

struct ComparedBits {
  llvm::KnownBits Bits;
  /// Whether having them also makes the compare true.
  bool Suffice;
};
/// The bits that a value must have if `Value Pred Constant`, given \p Known.
ComparedBits bitsOfCompared(llvm::CmpInst::Predicate Pred,
                            const llvm::APInt &Constant,
                            const llvm::KnownBits &Known);

} // namespace froe

#endif // FROE_ANALYSIS_BITRULES_H
