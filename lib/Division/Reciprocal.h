//===- Reciprocal.h - Division as a multiplication --------------*- C++ -*-===//

#ifndef FROE_DIVISION_RECIPROCAL_H
#define FROE_DIVISION_RECIPROCAL_H

#include "llvm/IR/IRBuilder.h"

namespace froe {

/// Emits what \p Opcode makes of \p X and \p Divisor, wherever that is defined.
/// What depends on the divisor alone is emitted by \p Once, and the rest by
/// \p Each. Neither operand may be undef, and the divisor neither zero nor
/// poison.
llvm::Value *divideByMultiplying(llvm::Instruction::BinaryOps Opcode,
                                 llvm::Value *X, llvm::Value *Divisor,
                                 llvm::IRBuilder<> &Once,
                                 llvm::IRBuilder<> &Each);

} // namespace froe

#endif // FROE_DIVISION_RECIPROCAL_H
