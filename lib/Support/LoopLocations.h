//===- LoopLocations.h - Loops at the programmer's own lines ----*- C++ -*-===//

#ifndef FROE_SUPPORT_LOOPLOCATIONS_H
#define FROE_SUPPORT_LOOPLOCATIONS_H

#include "llvm/IR/PassManager.h"

namespace froe {

/// Every `for` in Rust starts in the standard library's range.rs, and remarks
/// could not tell one from another. When Froe's remarks are wanted, this gives
/// such a loop the position from which the library was called.
struct LoopLocationsPass : llvm::PassInfoMixin<LoopLocationsPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

} // namespace froe

#endif // FROE_SUPPORT_LOOPLOCATIONS_H
