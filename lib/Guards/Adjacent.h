//===- Adjacent.h - Checks on neighbouring indices --------------*- C++ -*-===//
//
//     if (o     >= n) fail(o);     a = p[o];
//     if (o + 1 >= n) fail(o + 1); b = p[o + 1];
//     if (o + 2 >= n) fail(o + 2); c = p[o + 2];
//
// All three pass if `o < usub.sat(n, 2)`, and then the loads are side by side.
//
// Invariant: a group's test implies each of its terms. It may be stricter,
// since the original checks run when it fails.
//
// Refused: a branch whose other side is ordinary code and not a failure; an
// index that steps with its loop, which is for a steady loop or the vectorizer;
// and a run with a call in it, or too long to copy.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_GUARDS_ADJACENT_H
#define FROE_GUARDS_ADJACENT_H

#include "Support/Compat.h"

#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class Use;
} // namespace llvm

namespace froe {

/// One compare that must have a certain outcome for a check to pass.
struct CheckTerm {
  BrInst *Branch;
  llvm::Use *Condition;
  bool Passing;
};

/// Terms about one index, at constant offsets from it.
struct CheckGroup {
  llvm::Value *Index;
  /// Null if the limits are constants: the test is then `Index in Allowed`.
  llvm::Value *Limit = nullptr;
  std::optional<llvm::ConstantRange> Allowed = std::nullopt;
  /// Else it is that the offsets First to Last stay in [0, Limit).
  int64_t First = 0, Last = 0;
  /// Some term takes the limit as signed.
  bool IsSigned = false;
  /// Some term sign-extends an index that is narrower than the limit.
  bool SignExtends = false;
  llvm::SmallVector<CheckTerm, 4> Terms = {};
};

struct MergePlan {
  /// Each check but the first ends the block that the one before leads to.
  llvm::SmallVector<BrInst *> Checks;
  /// Where the last check leads, and the first instruction there that both
  /// paths share.
  llvm::Instruction *Rejoin;
  llvm::SmallVector<CheckGroup, 2> Groups;
};

/// In reverse post-order. No two plans have a check in common.
llvm::SmallVector<MergePlan, 0>
findAdjacentChecks(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

} // namespace froe

#endif // FROE_GUARDS_ADJACENT_H
