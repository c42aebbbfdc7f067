//===- Removals.h - What was done outside steady loops, in words *- C++ -*-===//

#ifndef FROE_REMARKS_REMOVALS_H
#define FROE_REMARKS_REMOVALS_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace froe {

/// Reports that the instructions \p Removed, each a \p What, are about to go.
/// The report files a change under its loop, so that is the remark's position;
/// outside loops it is that of the first instruction.
void remarkOnRemoval(llvm::FunctionAnalysisManager &AM, llvm::StringRef Name,
                     const llvm::Twine &Message, llvm::StringRef What,
                     llvm::ArrayRef<llvm::Instruction *> Removed);

} // namespace froe

#endif // FROE_REMARKS_REMOVALS_H
