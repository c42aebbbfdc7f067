//===- Bdd.h - Boolean functions of one word's bits -------------*- C++ -*-===//
//
// Reduced, ordered binary decision diagrams. Two functions are equal exactly if
// their nodes are, so a proof for all 2^64 words is one compare. Higher bits
// are tested first, which keeps sums and compares with constants linear.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_UNBOX_BDD_H
#define FROE_UNBOX_BDD_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

namespace froe {

class Bdd {
public:
  using Node = unsigned;
  static constexpr Node False = 0, True = 1;

  Node variable(unsigned Bit) { return make(Bit + 1, True, False); }
  Node choose(Node If, Node Then, Node Else);
  Node negate(Node A) { return choose(A, False, True); }
  Node both(Node A, Node B) { return choose(A, B, False); }
  Node either(Node A, Node B) { return choose(A, True, B); }
  Node differ(Node A, Node B) { return choose(A, negate(B), B); }

  /// Once the work is over budget, every result is meaningless.
  bool isExhausted() const { return Chosen.size() >= MaxSteps; }

private:
  static constexpr unsigned MaxSteps = 1 << 14;
  using Triple = std::tuple<unsigned, Node, Node>;
  Node make(unsigned Level, Node High, Node Low);

  /// The level of a node, then where it leads if that bit is set, and if not.
  llvm::SmallVector<Triple, 0> Nodes = {{0, False, False}, {0, True, True}};
  llvm::DenseMap<Triple, Node> Unique, Chosen;
};

} // namespace froe

#endif // FROE_UNBOX_BDD_H
