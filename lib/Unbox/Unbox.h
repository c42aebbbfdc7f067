//===- Unbox.h - Values that stay unboxed across iterations -----*- C++ -*-===//
//
// Each function says whether it changed F. If so, no analysis of F is valid.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_UNBOX_UNBOX_H
#define FROE_UNBOX_UNBOX_H

#include "llvm/IR/PassManager.h"

namespace froe {

/// Gives each field of a struct that is merged in a loop a phi of its own.
bool splitAggregates(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

/// Peels each loop that replaces a heap box of unknown origin with its own.
bool peelForeignBoxes(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

/// Builds each iteration's heap box in the one that the iteration releases.
bool reuseHeapBoxes(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

/// Cancels the decoding of a word against its encoding, within an iteration and
/// from one to the next.
bool unboxTaggedValues(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

} // namespace froe

#endif // FROE_UNBOX_UNBOX_H
