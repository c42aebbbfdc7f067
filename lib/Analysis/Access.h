//===- Access.h - Loads, stores and their neighbours ------------*- C++ -*-===//

#ifndef FROE_ANALYSIS_ACCESS_H
#define FROE_ANALYSIS_ACCESS_H

#include "Analysis/Symbols.h"

namespace froe {

class Evaluator;

/// A run of bytes that an instruction reads or writes.
struct Access {
  llvm::Instruction *Inst;
  llvm::Value *Pointer;
  Form Address;
  uint64_t Size;
  bool IsStore;
  /// Whether an iteration can finish without it.
  bool Conditional = false;
  /// The content of the cell that it is promoted to, or zero.
  SymbolId Cell = 0;
};

/// What \p I accesses, if it is a plain load or store, or a memcpy or memset of
/// a constant size. Empty for anything else.
llvm::SmallVector<Access, 2> accessesOf(llvm::Instruction &I,
                                        Evaluator &Values);

/// Accesses whose addresses differ by constants: `a[i - 1]`, `a[i]`, `a[i].y`.
struct AccessGroup {
  /// The address that the members' offsets are measured from.
  Polynomial Anchor;
  llvm::SmallVector<const Access *> Members;
  /// The members lie in the bytes [Least, End) from the anchor.
  int64_t Least, End;

  bool hasLoad() const;
  bool hasStore() const;
  /// Whether some byte between the stores is not written on every iteration.
  bool storesLeaveGaps() const;
};

} // namespace froe

#endif // FROE_ANALYSIS_ACCESS_H
