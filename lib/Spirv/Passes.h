//===- Passes.h - The passes over a shader ----------------------*- C++ -*-===//
//
// Each pass is described at the top of its own file. It finds positions current
// and everything committed, and leaves committing to its caller.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_SPIRV_PASSES_H
#define FROE_SPIRV_PASSES_H

#include "Spirv/Memory.h"

namespace froe::spirv {

void passByValue(Module &M, const Memory &Mem);
void promoteLocals(Module &M, const Memory &Mem);
void hoistLoads(Module &M, const Memory &Mem);
void forwardValues(Module &M, const Memory &Mem);
void removeDeadStores(Module &M, const Memory &Mem);
void removeDeadCode(Module &M, const Memory &Mem);

/// Erases the names and decorations of what was erased. Must come last.
void removeStaleAnnotations(Module &M);

/// One warning for each local that may be read before it is written.
std::vector<std::string> findUnwrittenReads(Module &M, const Memory &Mem);

} // namespace froe::spirv

#endif // FROE_SPIRV_PASSES_H
