//===- Pipeline.h - The `froe` pass -----------------------------*- C++ -*-===//

#ifndef FROE_PIPELINE_H
#define FROE_PIPELINE_H

#include "Support/Compat.h"

#include "llvm/IR/PassManager.h"

namespace froe {

/// Runs Froe's transforms on a function, and after any that changes it, the
/// stock passes that get it ready for the vectorizer.
struct FroePass : PassBase<FroePass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

/// Adds the one transform of FroePass that has this name, if any has.
bool addTransform(llvm::StringRef Name, llvm::FunctionPassManager &Passes);

/// Whether \p F must stay as it is.
bool isOffLimits(const llvm::Function &F);

void cleanUpAfterInlining(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

} // namespace froe

#endif // FROE_PIPELINE_H
