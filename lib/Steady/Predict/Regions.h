//===- Regions.h - Guesses about regions and borders ------------*- C++ -*-===//
//
// `x >= lo` parts two regions of a loop, and either may be long. `x + shift >=
// 0` around `in[x + shift]` is a border, beyond which few iterations lie.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_PREDICT_REGIONS_H
#define FROE_STEADY_PREDICT_REGIONS_H

#include "Analysis/LoopFacts.h"
#include "Steady/Plan/Plan.h"
#include "Steady/Predict/Policy.h"

namespace froe {

/// Where a clamp bites, a loop reads the same element again: it is at a border.
bool clampsIndex(llvm::Instruction &I, const LoopFacts &S);

/// Whether \p Site chooses between indices, as `if (i < 0) i += n` does.
bool choosesIndex(llvm::Instruction &Site, const LoopFacts &S);

/// Whether \p G may well go the other way for long.
bool isRegion(const Guess &G, const Plan &P, const LoopFacts &S);

/// Whether the plain guesses among \p Guesses all compare one value, which the
/// loop never changes, with constants. Any of its values may be the hot one.
bool guessesOneMode(llvm::ArrayRef<Guess> Guesses, const Plan &P);

} // namespace froe

#endif // FROE_STEADY_PREDICT_REGIONS_H
