//===- Pieces.h - The control flow around steady loops ----------*- C++ -*-===//
//
//            preheader
//                |
//       +-----> top ---- wait > 0 ----> head ----+     one unchanged iteration
//       |        |                       ^       |
//       |      entry -- not yet: wait ---|-------+
//       |       |  `---- never -----+    |
//       +--- steady --- side exit --|----+
//               |                   |
//               +---------------> tail                 the original loop
//
// There is one entry and steady loop for each version. Most loops need no
// second attempt; then the head only warms up, or is left out, and both the
// steady loop and a failed entry lead to the tail. Every piece can leave by the
// loop's own exits, so a check that fails does so in unchanged code, on the
// same iteration and after the same effects.
//
// The state of the loop travels in allocas, which the caller promotes once
// every loop has been rewritten.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_EMIT_PIECES_H
#define FROE_STEADY_EMIT_PIECES_H

#include "Steady/Plan/Plan.h"
#include "Utils/Cloning.h"

namespace llvm {
class AllocaInst;
} // namespace llvm

namespace froe {

/// Uses no analysis but the loop's list of blocks, and keeps none up to date.
void buildPieces(const LoopPlan &Plans,
                 std::vector<llvm::AllocaInst *> &Temporaries);

/// Keeps Froe away from the loops in \p Copy, and gives each its own identity.
void markAsUntouched(const BlockCopy &Copy);

/// Whether \p L is a piece, which a second run must leave alone.
bool isPiece(const llvm::Loop &L);

} // namespace froe

#endif // FROE_STEADY_EMIT_PIECES_H
