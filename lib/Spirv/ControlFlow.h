//===- ControlFlow.h - Edges, dominators and loops --------------*- C++ -*-===//

#ifndef FROE_SPIRV_CONTROLFLOW_H
#define FROE_SPIRV_CONTROLFLOW_H

#include "Spirv/Module.h"

namespace froe::spirv {

/// Fills in the edges, dominators, frontiers and loops of the blocks of \p F.
void analyzeControlFlow(const Module &M, Function &F);

} // namespace froe::spirv

#endif // FROE_SPIRV_CONTROLFLOW_H
