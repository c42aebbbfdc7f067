//===- FunctionAnalyses.h - What Froe's planners ask for --------*- C++ -*-===//

#ifndef FROE_TEST_PROOFS_FUNCTIONANALYSES_H
#define FROE_TEST_PROOFS_FUNCTIONANALYSES_H

#include "Analysis/LoopFacts.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Passes/PassBuilder.h"

namespace froe::test {

/// Alias analysis knows nothing here, so every overlap is tested at run time.
struct FunctionAnalyses {
  explicit FunctionAnalyses(llvm::Function &F) : All(analyze(F, Manager)) {}

  llvm::FunctionAnalysisManager Manager;
  Analyses All;

private:
  static Analyses analyze(llvm::Function &F,
                          llvm::FunctionAnalysisManager &AM) {
    AM.registerPass([] { return llvm::AAManager(); });
    llvm::PassBuilder().registerFunctionAnalyses(AM);
    return analysesOf(F, AM);
  }
};

} // namespace froe::test

#endif // FROE_TEST_PROOFS_FUNCTIONANALYSES_H
