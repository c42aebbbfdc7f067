//===- Plan.h - The table of one call's results -----------------*- C++ -*-===//

#ifndef FROE_MEMO_PLAN_H
#define FROE_MEMO_PLAN_H

#include "llvm/IR/Instructions.h"

namespace froe::memo {

/// A key is below this.
constexpr unsigned Keys = 256;

struct Plan {
  llvm::CallInst *Call;
  /// The preheader of the loop for which the table lasts. That loop calls
  /// nothing but math functions and intrinsics.
  llvm::BasicBlock *Start;
  /// The arguments that may change in that loop. An entry has the bits of each,
  /// and then those of the result.
  llvm::SmallVector<unsigned, 2> Compared = {};
  /// The integer that picks an entry, or null if there is only one. A poor key
  /// makes look-ups miss, and changes no result.
  llvm::Value *Key = nullptr;
  /// With a key: so many calls are made before the table is cleared, and so
  /// many before it is first read. Those between fill it with no missed branch.
  unsigned CallsToClear = 0, CallsToRead = 0;

  unsigned bytes() const {
    return (Key ? Keys : 1) * (Compared.size() + 1) *
           Call->getType()->getScalarSizeInBits() / 8;
  }
};

void apply(const Plan &P);

} // namespace froe::memo

#endif // FROE_MEMO_PLAN_H
