//===- Expression.h - Keys that are equal when values are -------*- C++ -*-===//

#ifndef FROE_SPIRV_EXPRESSION_H
#define FROE_SPIRV_EXPRESSION_H

#include "Spirv/Memory.h"

#include "llvm/ADT/CachedHashString.h"

namespace froe::spirv {

using Key = llvm::SmallVector<uint32_t, 12>;
/// Gives the number that stands for an operand in a key.
using Numbering = llvm::function_ref<uint32_t(Id)>;

/// Whether \p I may merge with an equal instruction, or move up to a dominator.
bool isExpression(const Module &M, const Types &T, const Instruction &I);

/// The key of \p I, for which isExpression() holds.
Key keyOfExpression(const Module &M, const Instruction &I, Numbering Number);

/// The key that \p Load would have if it read \p Path of the variable \p Root.
Key keyOfLoad(const Module &M, const Instruction &Load, Id Root,
              llvm::ArrayRef<uint32_t> Path, Numbering Number);

/// Maps keys to the instructions that have them.
class KeyTable {
public:
  Instruction *lookup(const Key &K) const;
  Instruction *&operator[](const Key &K);

private:
  llvm::BumpPtrAllocator Keys;
  /// These keys hold their hash, so growing the table does not read them.
  llvm::DenseMap<llvm::CachedHashStringRef, Instruction *> Entries;
};

} // namespace froe::spirv

#endif // FROE_SPIRV_EXPRESSION_H
