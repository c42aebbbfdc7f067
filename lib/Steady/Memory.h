//===- Memory.h - Locations that a loop can keep in registers ---*- C++ -*-===//
//
//     for (i = 0; i < v.size(); i++) v[i] ^= key;
//
// The byte store might change `v.begin`, `v.end` or `key`. Each is a Cell: a
// fixed address. The walk takes its content to be what the entry loads, or what
// the loop last stored there. That is justified if no other store touches a
// cell, and no other access touches one that is written. Where alias analysis
// cannot show this, the distance between the two addresses gets a window.
//
// Refused: a cell that a call, or an access with no bounded address, may touch,
// or that a call may share with another thread; every cell in a loop with a
// volatile or atomic access or a fence; written cells in a loop that may unwind
// or never return; floats on x87; and a load that the entry cannot perform
// without risking a fault.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_MEMORY_H
#define FROE_STEADY_MEMORY_H

#include "Steady/Plan.h"

#include "llvm/Analysis/MemoryLocation.h"

#include <set>

namespace llvm {
class BatchAAResults;
} // namespace llvm

namespace froe {

class DryRun;

class MemoryAssumptions {
public:
  explicit MemoryAssumptions(DryRun &Run) : Run(Run) {}
  void restart();
  void justify();

  void enter(llvm::BasicBlock *BB, llvm::ArrayRef<llvm::BasicBlock *> From);
  /// The form of \p I, if it loads a cell.
  std::optional<Form> visit(llvm::Instruction &I);

  /// For a phi that GVN has made of the loads of one cell: that cell's content,
  /// which the entry now loads.
  SymbolId loadBehind(llvm::PHINode &Phi);

  Form contentAtTop(SymbolId Content) { return heldIn({}, Content).Value; }

  Form contentAfter(llvm::BasicBlock *BB, SymbolId Content);
  bool isLoaded(SymbolId Content) const;
  bool mayBeChangedByCalls(const Polynomial &Sum) const;

  /// Whether nothing but plain loads and stores touches memory.
  bool isTransparent() const { return Opaque.empty(); }
  /// Whether \p A and \p B may overlap, on any two iterations.
  bool mayAlias(const Access &A, const Access &B, bool WithTypes = true) const;
  /// Finds the stores that only their type tags keep apart.
  void findRetypingStores();
  /// Assumes that on each iteration \p A misses the bytes that \p B accesses
  /// from then until it has moved by \p Travel.
  bool assumeApart(const Access &A, const Access &B, int64_t Travel = 0);

  /// Why cells were given up, for remarks.
  struct Obstacle {
    llvm::Instruction *Wanted, *InTheWay;
  };
  std::vector<Obstacle> Obstacles;
  /// Whether a load was left in place only because it is conditional.
  bool SkippedConditional = false;

private:
  /// What a cell holds at some point of the iteration.
  struct Held {
    Form Value;
    /// Whether some path leads here without writing the cell.
    bool MayBeInitial;
  };
  using Contents = std::map<SymbolId, Held>;

  Cell *cellFor(const Access &A);
  std::optional<Form> load(Cell &C, const Access &A);
  std::optional<llvm::Align> knownAlignment(const Form &Address,
                                            uint64_t Size) const;
  bool loadOnEntry(Cell &C, const Access &A);
  Held heldIn(const Contents &State, SymbolId Content);
  Form convert(const Form &F, llvm::Type *To);
  Access withBoundedAddress(Access A);
  llvm::MemoryLocation locationOf(const Access &A, bool WithType) const;
  llvm::Instruction *findObstacle(const Cell &C);

  DryRun &Run;
  /// Learnt by earlier walks.
  std::set<SymbolId> Written;
  llvm::SmallPtrSet<llvm::Instruction *, 8> Refused;

  llvm::BasicBlock *Block = nullptr;
  llvm::DenseMap<llvm::BasicBlock *, Contents> After;
  /// Instructions that touch memory or leave the loop in unknown ways.
  llvm::SmallVector<llvm::Instruction *> Opaque;
};

} // namespace froe

#endif // FROE_STEADY_MEMORY_H
