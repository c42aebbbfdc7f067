//===- Small.h - Loops whose innermost level is all overhead ----*- C++ -*-===//
//
// Each of these needs the loops of the function in simplified and LCSSA form,
// and returns whether it has changed anything.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_SMALL_SMALL_H
#define FROE_SMALL_SMALL_H

#include "llvm/IR/PassManager.h"

namespace froe {

/// Copies nests for the likely values of a small count, stride or distance.
/// \p Budget is how many instructions may still be added.
bool addSmallVersions(llvm::Function &F, llvm::FunctionAnalysisManager &AM,
                      unsigned &Budget);
/// Unrolls loops over constant tables of indices into a local array.
bool unrollTables(llvm::Function &F, llvm::FunctionAnalysisManager &AM);
/// Splits loads and stores of three channels at once.
bool unpackPixels(llvm::Function &F, llvm::FunctionAnalysisManager &AM);
/// Spells an index that wraps at a short period as a masked counter.
bool countCursors(llvm::Function &F, llvm::FunctionAnalysisManager &AM);
/// Makes one loop of two that treat every element of dense rows alike.
bool collapseNests(llvm::Function &F, llvm::FunctionAnalysisManager &AM);
/// Makes a loop over elements of one that treats a pixel's channels alike.
bool rerollChannels(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

} // namespace froe

#endif // FROE_SMALL_SMALL_H
