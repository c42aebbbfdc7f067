//===- Assist.h - Loops that LLVM vectorizes, but badly ---------*- C++ -*-===//
//
// Each of these respells a loop so that the vectorizer, which comes next, does
// better. Each needs the loops of the function in simplified and LCSSA form,
// and returns whether it has changed anything.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_ASSIST_ASSIST_H
#define FROE_ASSIST_ASSIST_H

#include "llvm/IR/PassManager.h"

namespace froe {

/// Spells out rounding and saturation that the back end would do lane by lane.
bool expandRounding(llvm::Function &F, llvm::FunctionAnalysisManager &AM);
/// Adds up small terms in narrow integers, a chunk at a time.
bool narrowSums(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

// InstCombine undoes these two, so it must not run before the vectorizer has.

/// Gives each of the two places that a load may read a load of its own.
bool splitPicks(llvm::Function &F, llvm::FunctionAnalysisManager &AM);
/// Has the vectorizer test each row for overlap, and not the whole matrix.
bool testRowByRow(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

} // namespace froe

#endif // FROE_ASSIST_ASSIST_H
