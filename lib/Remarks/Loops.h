//===- Loops.h - What a report needs to know of every loop ------*- C++ -*-===//
//
// These do nothing unless analysis remarks are wanted.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_REMARKS_LOOPS_H
#define FROE_REMARKS_LOOPS_H

#include "Support/Compat.h"

#include "llvm/IR/PassManager.h"

namespace froe {

/// Says where each loop is, before Froe has copied any; and with a profile, how
/// much work each does.
void remarkOnLoops(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

/// Says what may keep each loop scalar, once Froe has done what it can. It puts
/// loops in canonical form, as the pass that follows it would.
struct ObstaclesPass : PassBase<ObstaclesPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

} // namespace froe

#endif // FROE_REMARKS_LOOPS_H
