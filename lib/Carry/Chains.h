//===- Chains.h - Values that an earlier iteration had ----------*- C++ -*-===//
//
//     y[i] = x[i] + q * y[i - 2] + p * y[i - 1];
//
// `y[i - 1]` is what the last iteration stored, and `y[i - 2]` is what it
// loaded. Each is a Chain: a follower that equals its source, some iterations
// late. Whole expressions over neighbours form chains in the same way, as the
// column sums of a stencil do. Nothing is reassociated.
//
// Invariant: no store touches a chain's memory between source and follower, by
// the same windows that guard hoisted loads. The entry computes the followers'
// first values, which the original loop is certain to load as well.
//
// Refused: loops that can leave early or hide accesses in calls; conditional
// accesses; operations that may give another result when evaluated again; and
// in a loop that can be vectorized, anything cheaper than the shuffle that
// would replace it.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_CARRY_CHAINS_H
#define FROE_CARRY_CHAINS_H

namespace llvm {
class Instruction;
class Value;
} // namespace llvm

namespace froe {

class DryRun;

struct Chain {
  llvm::Instruction *Follower;
  llvm::Value *Source;
  unsigned Distance;
  /// How many loads and operations go into the follower.
  unsigned Size;
  bool FromStore;
};

/// Adds chains, and the windows that they need, to a finished dry run.
void findChains(DryRun &Run);

} // namespace froe

#endif // FROE_CARRY_CHAINS_H
