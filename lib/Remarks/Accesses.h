//===- Accesses.h - The access tree, in words -------------------*- C++ -*-===//

#ifndef FROE_REMARKS_ACCESSES_H
#define FROE_REMARKS_ACCESSES_H

#include "Support/Compat.h"

#include "llvm/IR/PassManager.h"

namespace froe {

/// `print<froe-accesses>`
struct AccessPrinterPass : PassBase<AccessPrinterPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
  static bool isRequired() { return true; }
};

/// Describes each loop's accesses, if analysis remarks are wanted.
void remarkOnAccesses(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

} // namespace froe

#endif // FROE_REMARKS_ACCESSES_H
