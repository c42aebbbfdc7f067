//===- Plan.h - How the iterations of a loop run together -------*- C++ -*-===//

#ifndef FROE_LANES_PLAN_H
#define FROE_LANES_PLAN_H

#include "Lanes/Nest.h"

namespace froe::lanes {

struct Plan {
  Nest N;
  Mode M = Mode::Vector;
  /// The sizes of the groups, from the largest. What is left over after one
  /// size goes to the next, and in the end to the original loop.
  llvm::SmallVector<unsigned, 2> Widths = {};
  /// Whether this jam only sets the scene for lanes in the loop inside it.
  bool IsBlocking = false;
  /// If not null, the widest group is all iterations, given as many as its
  /// size. They become a loop inside this innermost one, for LLVM to vectorize.
  const llvm::Loop *Interchanged = nullptr;
  /// The size of a lane in the masks that a divergent loop carries.
  unsigned MaskBits = 32;
  /// One iteration, without and with the plan, in slots.
  double Before = 0, After = 0;
  unsigned SizeBefore = 0, SizeAdded = 0;
};

} // namespace froe::lanes

#endif // FROE_LANES_PLAN_H
