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
// The tree is built from the same forms and groups as a plan, but describes the
// nest as its author sees it: indices do not wrap, and only a store to the same
// address changes what a load reads. A plan tests what the tree takes on trust.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_ACCESS_ACCESSTREE_H
#define FROE_ACCESS_ACCESSTREE_H

#include "Access/Access.h"

#include "llvm/IR/PassManager.h"

namespace llvm {
class DominatorTree;
class LoopInfo;
} // namespace llvm

namespace froe {

class AccessTree {
public:
  AccessTree(llvm::Loop &Root, llvm::LoopInfo &LI, llvm::DominatorTree &DT);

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

  /// Each parent is followed by its descendants.
  llvm::ArrayRef<Node> nodes() const { return Nodes; }
  const SymbolTable &symbols() const { return Symbols; }

private:
  void evaluate(llvm::Loop &Root, llvm::DominatorTree &DT);
  const llvm::Loop *levelOf(const Polynomial &Sum) const;
  Node classify(const AccessGroup &Group);

  llvm::LoopInfo &LI;
  SymbolTable Symbols;
  std::vector<Access> Accesses;
  std::vector<Node> Nodes;
};

llvm::StringRef nameOf(AccessTree::Pattern Kind);

/// `print<froe-accesses>`
struct AccessPrinterPass : llvm::PassInfoMixin<AccessPrinterPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &AM);
  static bool isRequired() { return true; }
};

/// Describes each loop's accesses, if analysis remarks are wanted.
void remarkOnAccesses(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

} // namespace froe

#endif // FROE_ACCESS_ACCESSTREE_H
