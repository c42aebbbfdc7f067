//===- Cost.h - Whether a steady copy pays ----------------------*- C++ -*-===//
//
// A copy pays if
//
//     trips * (before * margin - after)  >  entry + price * size
//
// where `before` is the time of an iteration as stock LLVM would leave it,
// vectorized if it can be, and `trips` is the likely length of a steady run.
// The margin allows for the errors of the model.
//
// The real number of trips is known only at run time. So the same inequality,
// solved for it, gives the thresholds that the entry tests.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_PREDICT_COST_H
#define FROE_STEADY_PREDICT_COST_H

#include "Analysis/LoopFacts.h"
#include "Steady/Plan/Plan.h"
#include "Steady/Predict/Policy.h"

namespace froe {

struct Candidate {
  const LoopFacts &Facts;
  const Policy &Rules;
  const Plan &P;
  /// Whether it rests on a guess, so that many iterations may miss it.
  bool IsGuessed;
  /// The versions that are tried before it.
  llvm::ArrayRef<Plan> Earlier;
};

Estimate estimate(const Candidate &C);

/// The fewest iterations of the whole loop for which entry is attempted.
/// \p AreRegions says that each iteration belongs to one of the versions.
unsigned shortestLoop(llvm::ArrayRef<Plan> Versions, bool AreRegions);

} // namespace froe

#endif // FROE_STEADY_PREDICT_COST_H
