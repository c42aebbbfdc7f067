//===- Paths.h - Whether every path comes to an instruction -----*- C++ -*-===//
//
// Searches are cut off after a fixed number of blocks, and then answer no. That
// keeps passes linear, and values from living long.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_SPIRV_PATHS_H
#define FROE_SPIRV_PATHS_H

#include "Spirv/Types.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace froe::spirv {

class Paths {
public:
  /// Blocks that, once entered, are sure to run an instruction of interest.
  using Goals = llvm::SmallPtrSet<const Block *, 4>;

  Paths(const Module &M, const Types &T, Function &F);

  void addGoal(Goals &G, const Instruction &I) const;
  /// Whether every path from the end of \p From comes to a goal before any
  /// value that is visible there is computed anew.
  bool allReach(Block &From, const Goals &G) const;

private:
  Block *firstTurn(const Loop &L, Block &B) const;

  const Module &M;
  const Types &T;
  /// The position of the first instruction in a block that may not continue.
  llvm::DenseMap<const Block *, unsigned> Stops;
};

/// The nearest block that dominates both, or null if it is far above \p A.
Block *nearbyCommonDominator(Block &A, const Block &B);

} // namespace froe::spirv

#endif // FROE_SPIRV_PATHS_H
