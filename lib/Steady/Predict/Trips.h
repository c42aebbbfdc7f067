//===- Trips.h - How long a steady run is likely to be ----------*- C++ -*-===//
//
// A copy must repay its entry within one run. Without a profile a run is taken
// to be long, unless something in the loop bounds it. In
//
//     for (mask = 1 << 31; mask; mask >>= 1) put(word & mask);
//
// that is the width of a word. A wrong guess costs speed, and changes no
// result.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_PREDICT_TRIPS_H
#define FROE_STEADY_PREDICT_TRIPS_H

#include "Steady/Predict/Cost.h"

namespace froe {

/// Zero if the time goes into inner loops, which a copy would not shorten.
double likelyTrips(const Candidate &C);

} // namespace froe

#endif // FROE_STEADY_PREDICT_TRIPS_H
