//===- Outlook.h - How a planned loop is likely to run ----------*- C++ -*-===//
//
// What the cost model asks of a finished plan: will the steady loop last,
// where will it spend its time, and can the vectorizer take it? These are
// estimates; no plan is sound because of them.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_PREDICT_OUTLOOK_H
#define FROE_STEADY_PREDICT_OUTLOOK_H

#include "Steady/Predict/Cost.h"

namespace llvm {
class Instruction;
class Loop;
} // namespace llvm

namespace froe {

/// Whether the steady loop is unlikely to run \p Trips times.
bool isShortLived(const Candidate &Run, unsigned Trips);

/// Whether the steady loop only counts, as one does that skips its inner loop.
bool isIdle(const Candidate &Run);

/// The innermost loops of the nest that will still be loops after unrolling.
llvm::SmallVector<llvm::Loop *, 4> hotLoops(const Candidate &Run);

/// Whether \p I runs about as often as anything in the nest. It does not if it
/// stands beside an inner loop of unknown length.
bool isInHotPart(const Candidate &Run, const llvm::Instruction &I);

/// Whether each address and branch depends on the last iteration only through
/// its number. If not, the loop stays scalar whatever is removed.
bool isIndependent(const Candidate &Run);

/// Vectors gain nothing on look-ups in tables, on stores with gaps between, or
/// where the source has vectors already.
bool accessesSuitVectors(const Candidate &Run);

/// Whether each iteration needs the result of the last, as in a sum of floats.
bool isSerial(const Candidate &Run);

} // namespace froe

#endif // FROE_STEADY_PREDICT_OUTLOOK_H
