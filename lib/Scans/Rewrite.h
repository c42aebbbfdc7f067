//===- Rewrite.h - The control flow around groups ---------------*- C++ -*-===//

#ifndef FROE_SCANS_REWRITE_H
#define FROE_SCANS_REWRITE_H

#include "Scans/Plan.h"

namespace froe::scans {

/// Set on the loops that a rewrite leaves, so that a second run does nothing.
constexpr llvm::StringLiteral ScannedMark = "froe.scanned";

/// Uses no analysis but the loop's list of blocks, and keeps none up to date.
/// The caller promotes \p Temporaries to registers.
void rewrite(const Plan &P, std::vector<llvm::AllocaInst *> &Temporaries);

} // namespace froe::scans

#endif // FROE_SCANS_REWRITE_H
