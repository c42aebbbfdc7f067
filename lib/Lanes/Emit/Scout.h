//===- Scout.h - The dry run that tests what the entry cannot ---*- C++ -*-===//

#ifndef FROE_LANES_EMIT_SCOUT_H
#define FROE_LANES_EMIT_SCOUT_H

#include "Lanes/Emit/Group.h"

namespace froe::lanes {

/// Emits the scout of Solve/Placement.cpp at \p B, and leaves \p B where all
/// its tests have passed. The loop has \p Count iterations.
void buildScout(const Plan &P, llvm::IRBuilder<> &B, Expander &Fixed,
                llvm::Value *Count, llvm::BasicBlock *Failed);

/// Whether the tests hold that are placed at \p Site.
llvm::Value *
testsAt(const llvm::Instruction *Site, const Plan &P, llvm::IRBuilderBase &B,
        llvm::function_ref<llvm::Value *(const Polynomial &)> Expand);

} // namespace froe::lanes

#endif // FROE_LANES_EMIT_SCOUT_H
