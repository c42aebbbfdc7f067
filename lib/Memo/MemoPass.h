//===- MemoPass.h - Math calls that repeat their arguments ------*- C++ -*-===//

#ifndef FROE_MEMO_MEMOPASS_H
#define FROE_MEMO_MEMOPASS_H

#include "llvm/IR/PassManager.h"

namespace froe {

/// Keeps the results of the math calls that a loop repeats, and returns whether
/// there were any; if so, no analysis is valid. Loops must be in simplified
/// and LCSSA form.
bool memoizeCalls(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

} // namespace froe

#endif // FROE_MEMO_MEMOPASS_H
