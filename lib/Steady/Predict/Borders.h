//===- Borders.h - Where in a loop a compare turns --------------*- C++ -*-===//
//
// In `for (i = 0; i < n; i++)`, the difference `i - 2` changes sign near the
// start, and `i + 1 - n` near the end; about `i - m` nothing is known. The same
// goes for the counters of enclosing loops.
//
// These are estimates that ignore wraparound. They choose between sound plans
// and never justify one.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_PREDICT_BORDERS_H
#define FROE_STEADY_PREDICT_BORDERS_H

#include "Analysis/Evaluator.h"

namespace llvm {
class LoopInfo;
} // namespace llvm

namespace froe {

class BorderEstimator {
public:
  BorderEstimator(SymbolTable &Symbols, Evaluator &Values, const llvm::Loop &L);

  /// Records that the loop ends when \p Difference reaches zero. Returns
  /// whether that is news. Only so many checks are recorded, but every latch.
  bool addEnd(const Polynomial &Difference, bool IsCheck = false);

  /// \p Sum in terms of the values that the nest starts with and its counters.
  Polynomial estimate(const Polynomial &Sum, unsigned Depth = 0) const;

  /// A value from before the loop that the cell \p Content probably still
  /// holds, such as the length that the test around the loop has just loaded.
  llvm::Value *forecast(SymbolId Content, const llvm::LoopInfo &LI) const;

  struct Turn {
    enum Place { NearStart, NearEnd, Unknown } Where;
    /// Whether the difference grows.
    bool Rising;
    /// Whether it moves with an enclosing loop, and not with this one.
    bool Outer;

    /// Whether it is positive on most iterations.
    bool mostlyPositive() const { return Rising == (Where == NearStart); }
  };
  /// Nothing, if \p Difference does not move with this loop or an outer one.
  std::optional<Turn> turnOf(const Polynomial &Difference) const;

private:
  Polynomial asCells(const Polynomial &Sum, unsigned Depth = 0) const;
  Turn::Place placeOf(const Polynomial &Start, int64_t Step,
                      SymbolId Counter) const;

  SymbolTable &Symbols;
  Evaluator &Values;
  const llvm::Loop &L;
  std::vector<Polynomial> Ends;
  /// The answers for the parts of the current question, by their depth.
  mutable std::map<std::pair<Polynomial, unsigned>, Polynomial> Estimates,
      AsCells;
};

} // namespace froe

#endif // FROE_STEADY_PREDICT_BORDERS_H
