//===- Policy.h - What tells one version of a loop from another -*- C++ -*-===//

#ifndef FROE_STEADY_PREDICT_POLICY_H
#define FROE_STEADY_PREDICT_POLICY_H

#include "Analysis/Polynomial.h"

#include <map>

namespace llvm {
class Instruction;
} // namespace llvm

namespace froe {

/// A prediction so weak that the other answer may deserve a version too.
struct Guess {
  /// About the iteration number; about a flag; about a value's type.
  enum Kind { Range, Plain, Tag } K;
  llvm::Instruction *Site;
  /// Among the guesses of that site.
  unsigned Index;

  bool operator==(const Guess &) const = default;
};

struct Policy {
  /// Guess the other way at these.
  llvm::SmallVector<Guess, 2> Flipped;
  /// Leave alone the conditions of these instructions, rather than guess.
  llvm::SmallVector<llvm::Instruction *, 2> Unguessed;
  /// Leave alone the invariant conditions that nothing hints at.
  bool NoPlainGuesses = false;
  /// Hoist loads that only some iterations perform.
  bool HoistConditional = false;
  /// The inner loops are long, and their tests are lifted to this one.
  bool Lifted = false;
  /// The copy is for lanes, and no hint overrules Unguessed.
  bool ForLanes = false;
  /// Take `min(i, taps)` for `taps`, rather than for `i`.
  bool ReachesLimits = false;
  /// Assume whatever can be assumed, however little it is likely to gain.
  bool IsEager = false;
  /// Run-time strides, with the value that makes their accesses contiguous.
  std::map<SymbolId, int64_t> Strides;
  /// Those that an earlier version assumes, and this one leaves to it.
  std::map<SymbolId, int64_t> OtherStrides;
};

} // namespace froe

#endif // FROE_STEADY_PREDICT_POLICY_H
