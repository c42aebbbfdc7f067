//===- Froe.h - Adding Froe to an LLVM pipeline -----------------*- C++ -*-===//

#ifndef FROE_FROE_H
#define FROE_FROE_H

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace froe {

/// Adds Froe to the -O2 and -O3 pipelines that \p PB builds, and teaches it the
/// names of Froe's passes. Call it before building a pipeline.
void registerPasses(llvm::PassBuilder &PB);

} // namespace froe

#endif // FROE_FROE_H
