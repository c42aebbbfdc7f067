//===- Cloning.h - Copying blocks -------------------------------*- C++ -*-===//

#ifndef FROE_UTILS_CLONING_H
#define FROE_UTILS_CLONING_H

namespace llvm {
class Instruction;
class Loop;
} // namespace llvm

namespace froe {

/// Whether \p I may exist twice, on different paths that later meet.
bool mayClone(const llvm::Instruction &I);
bool mayClone(const llvm::Loop &L);

} // namespace froe

#endif // FROE_UTILS_CLONING_H
