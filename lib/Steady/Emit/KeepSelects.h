//===- KeepSelects.h - Keeps carried selects from branching -----*- C++ -*-===//
//
//     out[i] = max(out[i - 1], in[i]);
//
// With the last maximum in memory, the back end uses a conditional move. Once
// it is in a register, x86's back end sees a critical path and branches
// instead, which on noisy data is three times slower. So the selects of a
// steady loop that has taken values out of memory are marked as unpredictable.
//
// This runs last, since `llvm.umax` cannot carry the mark, and InstCombine
// would turn a select back into it.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_EMIT_KEEPSELECTS_H
#define FROE_STEADY_EMIT_KEEPSELECTS_H

#include "Support/Compat.h"

#include "llvm/IR/PassManager.h"

namespace froe {

/// The loop attribute that asks for this.
constexpr llvm::StringLiteral KeepSelectsMark = "froe.keep-selects";

struct KeepSelectsPass : PassBase<KeepSelectsPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
};

} // namespace froe

#endif // FROE_STEADY_EMIT_KEEPSELECTS_H
