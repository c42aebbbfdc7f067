//===- Group.h - The vector code of one group -------------------*- C++ -*-===//

#ifndef FROE_SCANS_GROUP_H
#define FROE_SCANS_GROUP_H

#include "Lanes/Widener.h"
#include "Scans/Limits.h"

namespace froe::scans {

/// A value for each phi of the header.
using State = llvm::MapVector<llvm::PHINode *, llvm::Value *>;

class Group {
public:
  /// Emits, at the entry, what all groups share.
  Group(const Plan &P, Builder &B, Scalars &Code);

  /// Emits the loads and tests of the group that begins at \p Iteration, where
  /// sums and carried phis are as in \p Before. Returns whether it fails.
  llvm::Value *test(llvm::Value *Iteration, const State &Before);
  /// Emits the stores. Returns the sums and carried phis after the group.
  State commit();

  /// One bit for each lane with an event, the first lane's lowest.
  llvm::Value *eventBits();
  /// A carried phi at the start of \p Lane.
  llvm::Value *carriedInto(const Node &Carried, llvm::Value *Lane);

private:
  llvm::Value *emit(const Node &N, unsigned Part);
  llvm::Value *load(llvm::LoadInst &Load, unsigned Part);
  llvm::Value *widen(const Node &N, llvm::ArrayRef<llvm::Value *> Operands);
  llvm::Value *addressOf(llvm::Instruction &Access, unsigned Part);
  int64_t strideOf(llvm::Instruction &Access) const;
  llvm::Value *mayOverflow(const Sum &S);
  llvm::Value *valueOf(const Node *N, unsigned Part) {
    return Lanes.splat(Values[Part].at(N));
  }

  const Plan &P;
  Builder &B;
  Scalars &Code;
  Widener Lanes;
  llvm::SmallVector<const Node *> Live;
  /// The address of each access in iteration zero.
  llvm::DenseMap<llvm::Value *, llvm::Value *> Starts;
  llvm::Value *Iteration = nullptr;
  State Before;
  /// For each part, its nodes, and its lanes that have an event.
  llvm::SmallVector<llvm::DenseMap<const Node *, llvm::Value *>, 4> Values;
  llvm::SmallVector<llvm::Value *> Events;
};

} // namespace froe::scans

#endif // FROE_SCANS_GROUP_H
