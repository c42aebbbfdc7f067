//===- Guesses.h - Which values are probably small --------------*- C++ -*-===//

#ifndef FROE_SMALL_GUESSES_H
#define FROE_SMALL_GUESSES_H

#include "Analysis/LoopFacts.h"

#include <optional>
#include <set>

namespace froe {

struct SmallGuess {
  /// An integer from outside the loop.
  llvm::Value *Subject;
  std::set<uint64_t> Values;
  /// The inner loop that runs Subject times, if any.
  const llvm::Loop *Counted = nullptr;
};

/// A value that would be worth knowing while \p L runs.
std::optional<SmallGuess> guessSmallValue(llvm::Loop &L, const Analyses &A);

} // namespace froe

#endif // FROE_SMALL_GUESSES_H
