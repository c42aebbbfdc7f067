//===- Neighbours.h - The shape of a stencil --------------------*- C++ -*-===//

#ifndef FROE_REMARKS_NEIGHBOURS_H
#define FROE_REMARKS_NEIGHBOURS_H

#include "Analysis/AccessTree.h"

#include <set>

namespace froe {

/// Groups of accesses that lie whole rows apart, around one centre.
struct Neighbours {
  llvm::SmallVector<const AccessTree::Node *, 1> Nodes;
  /// The centre in the source's terms. No access need be there.
  std::string Text;
  uint64_t ElementSize = 0;
  /// For each row, the offsets in bytes. Both count from the centre.
  std::map<int64_t, std::set<int64_t>> Rows;
};

/// \p Nodes, which are those of \p Tree, gathered in their order.
std::vector<Neighbours> findNeighbours(const AccessTree &Tree,
                                       llvm::ArrayRef<AccessTree::Node> Nodes,
                                       SymbolTable &Symbols);

} // namespace froe

#endif // FROE_REMARKS_NEIGHBOURS_H
