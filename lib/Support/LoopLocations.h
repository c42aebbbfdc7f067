//===- LoopLocations.h - Loops at the programmer's own lines ----*- C++ -*-===//

#ifndef FROE_SUPPORT_LOOPLOCATIONS_H
#define FROE_SUPPORT_LOOPLOCATIONS_H

#include "Support/Compat.h"

#include "llvm/IR/PassManager.h"

namespace llvm {
class DILocation;
class Loop;
} // namespace llvm

namespace froe {

/// Where the programmer would say that \p L starts. Null without debug info.
llvm::DILocation *positionOf(const llvm::Loop &L);

/// Every `for` in Rust starts in the standard library's range.rs, and remarks
/// could not tell one from another. When Froe's remarks are wanted, this gives
/// every loop a position in the programmer's code, which its copies keep.
struct LoopLocationsPass : PassBase<LoopLocationsPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

} // namespace froe

#endif // FROE_SUPPORT_LOOPLOCATIONS_H
