//===- Hiding.h - Values of which the optimizer may assume less -*- C++ -*-===//

#ifndef FROE_UTILS_HIDING_H
#define FROE_UTILS_HIDING_H

namespace llvm {
class IRBuilderBase;
class Value;
} // namespace llvm

namespace froe {

/// \p V, or some fixed value if that is undef or poison.
llvm::Value *frozen(llvm::IRBuilderBase &B, llvm::Value *V);

/// \p V, which is not poison, such that the optimizer knows nothing of it: not
/// even where a pointer's object ends.
llvm::Value *hidden(llvm::IRBuilderBase &B, llvm::Value *V);

} // namespace froe

#endif // FROE_UTILS_HIDING_H
