//===- Locals.h - The uses of a function's own variables --------*- C++ -*-===//

#ifndef FROE_SPIRV_LOCALS_H
#define FROE_SPIRV_LOCALS_H

#include "Spirv/Memory.h"

#include "llvm/ADT/MapVector.h"

namespace froe::spirv {

/// A variable of a function, or a parameter that points to one of a caller.
/// Its uses include those through access chains and in unreachable blocks.
struct Local {
  Instruction *Definition = nullptr;
  llvm::SmallVector<Instruction *, 2> Loads, Stores, Chains, Calls;
  /// Every load and store goes to a part that is known and in range.
  bool IsFixed = true;
  /// Debug information refers to it, so a debugger will look at its memory.
  bool IsWatched = false;
  /// It has some other use, and every pass leaves it alone.
  bool Escapes = false;

  bool isVariable() const { return Definition->Op == spv::OpVariable; }
  /// How many steps a search through its writes may take. That keeps the time
  /// linear where many variables meet at a block of many predecessors.
  size_t searchBudget() const {
    return 64 * (Loads.size() + Stores.size() + Calls.size());
  }
  /// The stores, and the calls, which may store.
  llvm::SmallVector<Instruction *> writes() const;
};

using Locals = llvm::MapVector<Id, Local>;

Locals findLocals(const Module &M, const Memory &Mem, Function &F);

} // namespace froe::spirv

#endif // FROE_SPIRV_LOCALS_H
