//===- Saturation.h - Saturating conversions, spelled out -------*- C++ -*-===//

#ifndef FROE_UTILS_SATURATION_H
#define FROE_UTILS_SATURATION_H

namespace llvm {
class IRBuilderBase;
class Instruction;
class Value;
} // namespace llvm

namespace froe {

/// Whether \p I saturates floats or doubles to integers of at most 32 bits, as
/// Rust's `as` does. x86 back ends do that lane by lane.
bool isSaturatingConversion(const llvm::Instruction &I);

/// What such a \p Conversion makes of \p X, which may have more lanes, by a
/// clamp and a plain conversion.
llvm::Value *convertClamped(llvm::IRBuilderBase &B,
                            const llvm::Instruction &Conversion,
                            llvm::Value *X);

} // namespace froe

#endif // FROE_UTILS_SATURATION_H
