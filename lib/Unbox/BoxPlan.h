//===- BoxPlan.h - A release and an allocation that cancel ------*- C++ -*-===//
//
//     next = malloc(16);                  T scratch;
//     next->x = state->x * 2;      =>     scratch.x = state->x * 2;
//     free(state);                        *state = scratch;
//     state = next;
//
// The pointer no longer changes, so LLVM keeps the fields in registers. The box
// is still there for a call or an exit that wants it.
//
// Invariant: the old box is not null, and came from the same allocator with the
// same arguments. Until it is released, the new one is only read and written in
// place, so nothing can tell that it is on the stack.
//
// Refused: an allocator that LLVM may not remove; a size that is large or not
// constant; an old box of unknown origin; a new box that escapes while the old
// one lives; an old box whose address the program may learn (see BoxUses.h);
// floats on x87; and any box in a function that calls `setjmp`.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_UNBOX_BOXPLAN_H
#define FROE_UNBOX_BOXPLAN_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class CallBase;
class Loop;
class PHINode;
class Use;
} // namespace llvm

namespace froe {

struct BoxPlan {
  llvm::CallBase *Release;
  llvm::Value *Old;
  /// An allocation, or a phi of several of which only one runs.
  llvm::Instruction *New;
  llvm::SmallVector<llvm::CallBase *, 2> Allocations;
  uint64_t Size;
  /// The release comes first, so the new box needs no scratch space.
  bool ReleasesFirst = false;
  /// Else these uses come after it. Each is of the new box plus an offset.
  llvm::SmallVector<std::pair<llvm::Use *, int64_t>> LaterUses = {};
  /// The users of every pointer into either box.
  llvm::SmallVector<llvm::Instruction *> Accesses = {};
};

/// The first release in \p L that an allocation can take over.
std::optional<BoxPlan> findReusableBox(llvm::Loop &L,
                                       llvm::FunctionAnalysisManager &AM);

/// A release in \p L that could be taken over, but for the first iteration.
llvm::CallBase *findForeignBox(llvm::Loop &L,
                               llvm::FunctionAnalysisManager &AM);

} // namespace froe

#endif // FROE_UNBOX_BOXPLAN_H
