//===- FactSet.h - What holds at one point of a function --------*- C++ -*-===//
//
// After `if ((p->flags & 31) == 7)`, five bits of the loaded value are known,
// and so are those of the cell that it came from. A copy, a cast or a reload
// shares them.
//
// Invariant: a fact holds of a value unless the value is poison. So a fact may
// decide a branch, but does not pass through a freeze.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_GUARDS_FACTSET_H
#define FROE_GUARDS_FACTSET_H

#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/Support/KnownBits.h"

namespace froe {

struct Fact {
  llvm::KnownBits Bits;
  /// Not null, zero or false, though no single bit may be known.
  bool NonZero = false;

  static Fact exactly(const llvm::APInt &Value) {
    return {llvm::KnownBits::makeConstant(Value)};
  }
  bool isNonZero() const { return NonZero || Bits.isNonZero(); }
  bool isEmpty() const { return !NonZero && Bits.isUnknown(); }
  /// What holds if either this or \p Other does.
  Fact meet(const Fact &Other) const {
    return {Bits.intersectWith(Other.Bits), isNonZero() && Other.isNonZero()};
  }
  void add(const Fact &Other);
  bool operator==(const Fact &Other) const {
    return Bits == Other.Bits && isNonZero() == Other.isNonZero();
  }
};

/// The address and type of a load or store.
struct Place {
  llvm::Value *Base;
  int64_t Offset;
  /// Equal integers in two address spaces name different memory.
  unsigned AddressSpace;
  llvm::Type *Ty;
  /// A store that cannot alias one tag says nothing about a load with another.
  llvm::MDNode *TypeTag;

  static Place of(llvm::Instruction &Access);
  bool operator==(const Place &) const = default;
};

/// Whether facts are kept about values of type \p Ty.
bool hasFacts(llvm::Type *Ty);

class FactSet {
public:
  struct Content {
    Place Where;
    /// Covers the place, in the terms of alias analysis.
    llvm::MemoryLocation Location;
    /// A value that the cell is known to hold, or null.
    llvm::Value *Holder;
    Fact Known;
  };

  explicit FactSet(const llvm::DataLayout &DL) : DL(&DL) {}

  Fact about(llvm::Value *V, unsigned Depth = 0) const;
  std::optional<bool> truthOf(llvm::Value *Condition) const;

  /// Takes in that \p V satisfies \p New, and what follows for its operands.
  void learn(llvm::Value *V, const Fact &New, unsigned Depth = 0);
  void record(llvm::Value *V, const Fact &New);
  void remember(const Content &Cell);
  void forgetCells(llvm::function_ref<bool(const Content &)> IsLost);
  /// Drops all that mentions the phis of \p BB, which are about to change.
  void forgetPhisOf(const llvm::BasicBlock &BB);

  llvm::ArrayRef<Content> cells() const { return Cells; }
  const Content *cellAt(const Place &Where) const;

  /// Keeps what \p Other knows too, and says whether anything was lost. With
  /// \p Widen, a fact that weakens is dropped whole.
  bool meet(const FactSet &Other, bool Widen);

  /// Values that no guard depends on are not worth a record.
  const llvm::SmallPtrSetImpl<llvm::Value *> *Wanted = nullptr;

private:
  /// What one question has found out so far, by value and depth.
  using Memo = llvm::SmallDenseMap<std::pair<llvm::Value *, unsigned>, Fact, 8>;
  Fact about(llvm::Value *V, unsigned Depth, Memo &Seen) const;
  Fact derive(llvm::Value *V, unsigned Width, unsigned Depth, Memo &Seen) const;
  void learnFromCompare(llvm::ICmpInst &Compare, bool Truth, unsigned Depth);

  const llvm::DataLayout *DL;
  llvm::SmallVector<std::pair<llvm::Value *, Fact>, 0> Values;
  llvm::SmallVector<Content, 0> Cells;
};

} // namespace froe

#endif // FROE_GUARDS_FACTSET_H
