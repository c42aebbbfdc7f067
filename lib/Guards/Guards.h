//===- Guards.h - Checks that need no steady loop ---------------*- C++ -*-===//
//
// Each function says whether it changed F. If so, no analysis of F is valid.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_GUARDS_GUARDS_H
#define FROE_GUARDS_GUARDS_H

#include "llvm/IR/PassManager.h"

namespace froe {

/// Makes constant the condition of each guard whose outcome is known.
bool removeKnownGuards(llvm::Function &F, llvm::FunctionAnalysisManager &AM);
/// The same with no remarks, after Froe has added tests that no source has.
bool removeRepeatedTests(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

/// Gives each loop over an inclusive range a counter that always steps.
bool countClosedRanges(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

/// Replaces `i % n` with `i`, in a loop that counts i from zero to n.
bool removeKnownRemainders(llvm::Function &F,
                           llvm::FunctionAnalysisManager &AM);

/// Peels the first laps off each `while (at >= size) at -= size` in a loop.
bool peelWraparounds(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

/// Gives each arm its own store, where arms in a loop share one to several
/// cells.
bool splitMergedStores(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

/// Puts one test before each run of checks on neighbouring indices.
bool mergeAdjacentChecks(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

} // namespace froe

#endif // FROE_GUARDS_GUARDS_H
