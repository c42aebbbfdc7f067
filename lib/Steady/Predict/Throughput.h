//===- Throughput.h - The time of one iteration -----------------*- C++ -*-===//
//
// Time is counted in *slots*: the issue of one simple instruction, of which a
// core has about four in a cycle. An iteration takes the slots of its
// instructions, by the target's costs and the frequencies of their blocks, or
// the latency of its longest recurrence if that is more. A loop that may be
// vectorized takes the time of its best width.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_PREDICT_THROUGHPUT_H
#define FROE_STEADY_PREDICT_THROUGHPUT_H

#include "Steady/Predict/LoopModel.h"

namespace froe {

/// The trips of a loop, where nothing tells.
constexpr double DefaultTrips = 512;

constexpr double DivisionSlots = 24;

struct Throughput {
  /// For one iteration of the outermost loop, and for one without vectors.
  double Slots, ScalarSlots;
  /// The width of that loop; and the greatest of any loop in it.
  unsigned Lanes = 1, InnerLanes = 1;
  /// The branches on data that a scalar iteration takes.
  double Branches = 0;
  bool HasCalls = false;
};

/// How many times each block of a plan runs in an iteration of its own loop.
using Frequencies = llvm::DenseMap<const llvm::BasicBlock *, double>;

/// By the branch probabilities; or with \p IsLean, for data that takes the
/// shortest way at each branch whose weights are not known.
Frequencies frequenciesOf(const LoopFacts &Facts, const Plan &P,
                          bool IsLean = false);

/// \p InnerTrips is the count of an inner loop whose extent is not constant.
Throughput throughputOf(const LoopModel &Model, const LoopFacts &Facts,
                        const Plan &P, const Frequencies &Frequency,
                        double InnerTrips);

} // namespace froe

#endif // FROE_STEADY_PREDICT_THROUGHPUT_H
