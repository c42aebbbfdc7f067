//===- Cost.h - Whether a steady copy pays ----------------------*- C++ -*-===//
//
// A copy pays in one of two ways. It removes what kept the vectorizer out, and
// leaves a straight run of code; or it removes a good share of the work of an
// iteration. A pivot test between two calls does neither.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_COST_H
#define FROE_STEADY_COST_H

#include "Steady/Plan.h"

namespace froe {

class DryRun;

struct Estimate {
  /// Roughly the instructions that an iteration no longer runs, and still does.
  unsigned Saved = 0, Work = 0;
  /// The instructions that the copy and its entry add to the function.
  unsigned Size = 0;
  unsigned MinTrips = 1;
  bool RemovesObstacle = false;
  bool IsStraight = true;
  bool HasCalls = false;
  bool HasSideExits = false;
  /// Whether it needs one entry and no overlap test.
  bool IsCheap = false;
  /// Whether the loop probably runs too few times to repay an entry.
  bool IsShort = false;
  std::vector<Removal> Removed;

  bool pays() const;
};

Estimate estimate(DryRun &Run);

} // namespace froe

#endif // FROE_STEADY_COST_H
