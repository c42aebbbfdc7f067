//===- StepBudget.h - A limit on the analysis of one loop -------*- C++ -*-===//

#ifndef FROE_ANALYSIS_STEPBUDGET_H
#define FROE_ANALYSIS_STEPBUDGET_H

#include <cstdint>

namespace froe {

/// Counts work instead of time, so that the output does not depend on the
/// machine. Whatever is worked out after the budget has run out is discarded.
class StepBudget {
public:
  explicit StepBudget(uint64_t Limit = UINT64_MAX) : Limit(Limit) {}

  /// Returns whether the work may go on.
  bool spend(uint64_t Steps = 1) {
    Spent += Steps;
    return !isExhausted();
  }
  bool isExhausted() const { return Spent > Limit; }

private:
  uint64_t Limit, Spent = 0;
};

} // namespace froe

#endif // FROE_ANALYSIS_STEPBUDGET_H
