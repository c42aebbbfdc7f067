//===- Strides.h - Which run-time strides are likely to be one --*- C++ -*-===//

#ifndef FROE_STEADY_PREDICT_STRIDES_H
#define FROE_STEADY_PREDICT_STRIDES_H

#include "Analysis/LoopFacts.h"
#include "Steady/Plan/Plan.h"

namespace froe {

/// The run-time strides in \p P that are probably the element size, as those of
/// a Cython memoryview are, with the value that would make them so.
std::map<SymbolId, int64_t> likelyStrides(const LoopFacts &Facts,
                                          const Plan &P);

} // namespace froe

#endif // FROE_STEADY_PREDICT_STRIDES_H
