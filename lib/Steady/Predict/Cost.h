//===- Cost.h - Whether a steady copy pays ----------------------*- C++ -*-===//
//
// A copy pays in one of two ways. It removes what kept the vectorizer out, and
// leaves a straight run of code; or it removes a good share of the work of an
// iteration. A pivot test between two calls does neither.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_PREDICT_COST_H
#define FROE_STEADY_PREDICT_COST_H

#include "Analysis/LoopFacts.h"
#include "Steady/Plan/Plan.h"
#include "Steady/Predict/Policy.h"

namespace froe {

struct Candidate {
  const LoopFacts &S;
  SymbolTable &Symbols;
  const Policy &Rules;
  const Plan &P;
  SymbolId Iteration;

  /// A value from outside the loop counts as zero.
  Form formOf(llvm::Value *V) const { return P.Forms.lookup(V); }
};

struct Estimate {
  bool Pays = false;
  /// Roughly the instructions that an iteration no longer runs.
  unsigned Saved = 0;
  /// The instructions that the copy and its entry add to the function.
  unsigned Size = 0;
  unsigned MinTrips = 1;
  /// Whether it has no call or early exit, and no iteration steers the next.
  bool IsStraight = true;
  /// Whether nothing is left in it that is known to defeat the vectorizer.
  bool SuitsVectors = false;
  bool HasCalls = false;
  bool HasSideExits = false;
  std::vector<Removal> Removed;
};

Estimate estimate(const Candidate &Run);

} // namespace froe

#endif // FROE_STEADY_PREDICT_COST_H
