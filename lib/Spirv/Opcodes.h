//===- Opcodes.h - What an instruction may do -------------------*- C++ -*-===//

#ifndef FROE_SPIRV_OPCODES_H
#define FROE_SPIRV_OPCODES_H

#include "Spirv/Module.h"

namespace froe::spirv {

enum class Effect : uint8_t {
  /// Computes its result from its operands alone, so it can merge and move.
  Pure,
  /// Changes nothing, but depends on where it stands: a phi, a derivative.
  Removable,
  /// Must stay, but touches no memory: a branch, debug information.
  Inert,
  /// A load or a store, whose effect depends on its address.
  Access,
  /// May read or write whatever it can reach. Everything unknown is this.
  Fence,
};

Effect effectOf(const Module &M, const Instruction &I);

/// Whether a decoration ties \p Value to its place and to the uses that it has.
/// One with FPRoundingMode may only be stored. Uniform holds only among the
/// invocations that are active where it stands. An unknown one may say
/// anything.
bool isTied(const Module &M, Id Value);

/// Whether \p I is a name or a decoration, which is not a use of its target.
bool isAnnotation(const Instruction &I);

/// Whether \p I is of an instruction set that only tools look at.
bool isNonSemantic(const Module &M, const Instruction &I);

/// Whether \p I, which does not end its block, may end the invocation.
bool mayNotContinue(const Instruction &I);

inline bool isAccessChain(const Instruction &I) {
  return I.Op == spv::OpAccessChain || I.Op == spv::OpInBoundsAccessChain;
}

} // namespace froe::spirv

#endif // FROE_SPIRV_OPCODES_H
