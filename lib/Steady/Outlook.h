//===- Outlook.h - How a planned loop is likely to run ----------*- C++ -*-===//
//
// What the cost model asks of a finished dry run: will the steady loop last,
// where will it spend its time, and can the vectorizer take it? These are
// estimates; no plan is sound because of them.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_OUTLOOK_H
#define FROE_STEADY_OUTLOOK_H

#include "llvm/ADT/SmallVector.h"

namespace llvm {
class Instruction;
class Loop;
} // namespace llvm

namespace froe {

class DryRun;

/// Whether the steady loop is unlikely to run \p Trips times.
bool isShortLived(DryRun &Run, unsigned Trips);

/// Whether the steady loop only counts, as one does that skips its inner loop.
bool isIdle(DryRun &Run);

/// The innermost loops of the nest that will still be loops after unrolling.
llvm::SmallVector<llvm::Loop *, 4> hotLoops(DryRun &Run);

/// Whether \p I runs about as often as anything in the nest. It does not if it
/// stands beside an inner loop of unknown length.
bool isInHotPart(DryRun &Run, const llvm::Instruction &I);

/// Whether each address and branch depends on the last iteration only through
/// its number. If not, the loop stays scalar whatever is removed.
bool isIndependent(DryRun &Run);

/// Vectors gain nothing on look-ups in tables, on stores with gaps between, or
/// where the source has vectors already.
bool accessesSuitVectors(DryRun &Run);

/// Whether each iteration needs the result of the last, as in a sum of floats.
bool isSerial(DryRun &Run);

} // namespace froe

#endif // FROE_STEADY_OUTLOOK_H
