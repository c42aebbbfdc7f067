//===- Groups.h - The loops over groups, ahead of the original --*- C++ -*-===//
//
//     count too small, or a test fails ------------------+
//                  |                                     |
//     wide groups, then narrow ones -- all done --> exit |
//                  |                                     |
//     the original loop, for what is left <--------------+
//
// Where an iteration may run twice, the last group ends with the loop and
// overlaps the one before it.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_LANES_EMIT_GROUPS_H
#define FROE_LANES_EMIT_GROUPS_H

#include "Lanes/Plan.h"

namespace llvm {
class AllocaInst;
} // namespace llvm

namespace froe::lanes {

/// Uses no analysis but the loops' lists of blocks, and keeps none up to date.
/// The caller promotes \p Temporaries.
void buildGroups(const Plan &P, std::vector<llvm::AllocaInst *> &Temporaries);

} // namespace froe::lanes

#endif // FROE_LANES_EMIT_GROUPS_H
