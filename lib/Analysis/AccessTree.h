//===- AccessTree.h - The memory traffic of a loop nest ---------*- C++ -*-===//
//
//     for y: for x: out[x] = img->rows[y][x - 1] + img->rows[y][x + 1];
//
//     img->rows           invariant
//       rows[y]           level 1, sequential
//         rows[y][x]      level 2, sequential, offsets -1 and 1
//     out[x]              level 2, sequential, a store without gaps
//
// A group hangs under the load that its address comes from, and sits at the
// outermost level at which that address varies.
//
// This is the one description of memory. A plan has a tree of the steady loop,
// whose forms hold under the plan's windows; promotion, chains and the cost
// model read it. Reports read a tree of the nest as its author sees it.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_ANALYSIS_ACCESSTREE_H
#define FROE_ANALYSIS_ACCESSTREE_H

#include "Analysis/Access.h"

#include "llvm/ADT/STLExtras.h"

namespace llvm {
class DominatorTree;
class LoopInfo;
} // namespace llvm

namespace froe {

class AccessTree {
public:
  AccessTree(SymbolTable &Symbols, const llvm::Loop &Root,
             const llvm::LoopInfo &LI)
      : Symbols(&Symbols), Root(&Root), LI(&LI) {}

  /// The nest as its author sees it: indices do not wrap, and only a store to
  /// the same address changes what a load reads. Not for proving anything.
  static AccessTree ofNest(SymbolTable &Symbols, llvm::Loop &Root,
                           llvm::LoopInfo &LI, llvm::DominatorTree &DT);

  /// Accesses are added in program order.
  void add(const Access &A) { Accesses.push_back(A); }
  Access &last() { return Accesses.back(); }
  /// Adds an instruction that touches memory or leaves the loop in ways that no
  /// Access describes.
  void addOpaque(llvm::Instruction &I) { Opaque.push_back(&I); }

  llvm::ArrayRef<Access> accesses() const { return Accesses; }
  /// The accesses that are promoted to the cell \p Content.
  auto inCell(SymbolId Content) const {
    return llvm::make_filter_range(
        Accesses, [Content](const Access &A) { return A.Cell == Content; });
  }
  auto inMemory() const { return inCell(0); }
  llvm::ArrayRef<llvm::Instruction *> opaque() const { return Opaque; }

  /// The accesses in memory, in order of each group's first member.
  std::vector<AccessGroup> groups() const;

  enum class Pattern { Invariant, Sequential, Strided, Random };
  struct Node {
    AccessGroup Group;
    /// An index into nodes(), or -1.
    int Parent = -1;
    /// Null if the address is the same throughout the nest.
    const llvm::Loop *Level = nullptr;
    Pattern Kind = Pattern::Invariant;
    /// How far the address moves on each iteration of that loop.
    Polynomial Step = {};

    /// The bytes from the first to the last that so many iterations touch, if
    /// the step is a constant.
    std::optional<uint64_t> footprint(uint64_t Iterations) const;
  };
  /// The groups, each followed by its descendants.
  std::vector<Node> nodes() const;

  /// Later touches bytes that Earlier did, so many iterations of one loop
  /// before. At least one of them is a store.
  struct Dependence {
    const Access *Earlier, *Later;
    unsigned Distance;
  };
  /// The nearest dependence, up to \p Farthest, of each pair within a group
  /// that moves by a constant step in \p L. Between groups there is no constant
  /// distance: see Overlap.h.
  std::vector<Dependence> dependences(const llvm::Loop &L,
                                      unsigned Farthest) const;

  SymbolId counterOf(const llvm::Loop &L) const {
    return Symbols->counterOf(L);
  }
  const SymbolTable &symbols() const { return *Symbols; }

private:
  const llvm::Loop *levelOf(const Polynomial &Sum) const;
  Node classify(const AccessGroup &Group) const;

  SymbolTable *Symbols;
  const llvm::Loop *Root;
  const llvm::LoopInfo *LI;
  std::vector<Access> Accesses;
  llvm::SmallVector<llvm::Instruction *, 2> Opaque;
};

llvm::StringRef nameOf(AccessTree::Pattern Kind);

} // namespace froe

#endif // FROE_ANALYSIS_ACCESSTREE_H
