//===- Counters.h - A loop's counter as its author sees it ------*- C++ -*-===//
//
// Casts and wraparound are ignored, so this is for messages only.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_ANALYSIS_COUNTERS_H
#define FROE_ANALYSIS_COUNTERS_H

#include <cstdint>
#include <optional>

namespace llvm {
class PHINode;
class Value;
} // namespace llvm

namespace froe {

/// An integer that gains a constant on each iteration.
struct Counter {
  const llvm::PHINode *Phi;
  /// Which of the phi's two operands is its next value.
  unsigned Latch;
  int64_t Step;

  static std::optional<Counter> of(const llvm::Value *V);
  const llvm::Value *start() const;
  const llvm::Value *next() const;
};

/// \p V as a phi plus a constant. GVN's phis of equal sums are looked through.
struct ShiftedPhi {
  const llvm::PHINode *Phi;
  int64_t Shift;
  bool operator==(const ShiftedPhi &) const = default;

  static std::optional<ShiftedPhi> of(const llvm::Value *V, unsigned Depth = 0);
};

/// What \p V is a cast of, in any of LLVM's spellings; otherwise \p V.
const llvm::Value *uncast(const llvm::Value *V);

/// The value of a constant that the source probably had as an `int`.
std::optional<int64_t> smallConstant(const llvm::Value *V);

} // namespace froe

#endif // FROE_ANALYSIS_COUNTERS_H
