//===- ExitValues.h - Keeps a steady loop's counter to itself ---*- C++ -*-===//
//
// The state that a steady loop hands on is mostly affine in its counter. This
// computes it from the trip count instead, because a loop whose counter is used
// after it gets no vector epilogue.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_EMIT_EXITVALUES_H
#define FROE_STEADY_EMIT_EXITVALUES_H

#include "Support/Compat.h"

#include "llvm/Transforms/Scalar/LoopPassManager.h"

namespace froe {

struct ExitValuesPass : PassBase<ExitValuesPass> {
  llvm::PreservedAnalyses run(llvm::Loop &L, llvm::LoopAnalysisManager &,
                              llvm::LoopStandardAnalysisResults &AR,
                              llvm::LPMUpdater &);
};

} // namespace froe

#endif // FROE_STEADY_EMIT_EXITVALUES_H
