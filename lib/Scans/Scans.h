//===- Scans.h - Testing a group of iterations at once ----------*- C++ -*-===//

#ifndef FROE_SCANS_SCANS_H
#define FROE_SCANS_SCANS_H

#include "llvm/IR/PassManager.h"

namespace froe {

/// Gives groups to the innermost loops of \p F, which are in simplified and
/// LCSSA form. Keeps no analysis up to date.
bool addScanGroups(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

} // namespace froe

#endif // FROE_SCANS_SCANS_H
