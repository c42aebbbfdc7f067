//===- Dataflow.h - Facts, carried forward through a function ---*- C++ -*-===//
//
//     s = 1;
//     for (...) s = s & 1 ? s + 2 : slow(s);
//
// The loop is entered with s odd, so the edge to the call is not followed, and
// s comes round odd again. The facts at the top of a block are what every edge
// followed so far agrees on. It only ever shrinks; once it has settled it is an
// invariant.
//
// A value is first defined on a path that knows nothing about it, so no fact
// about one iteration's value survives into the next, except through a phi.
//
// Refused: volatile and atomic accesses, facts about a cell that a store or a
// call may reach, and functions that take too long to settle.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_GUARDS_DATAFLOW_H
#define FROE_GUARDS_DATAFLOW_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class ConstantInt;
class Use;
} // namespace llvm

namespace froe {

/// A condition, or one term of it, that has the same value whenever it is used.
struct KnownGuard {
  llvm::Instruction *Branch;
  llvm::Use *Condition;
  llvm::ConstantInt *Outcome;
};

llvm::SmallVector<KnownGuard>
findKnownGuards(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

} // namespace froe

#endif // FROE_GUARDS_DATAFLOW_H
