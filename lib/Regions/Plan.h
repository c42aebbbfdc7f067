//===- Plan.h - The regions of a loop ---------------------------*- C++ -*-===//
//
// A *cut* is a polynomial `start + step * k` with a constant step above zero.
// It is negative up to some iteration k, and never after that.
//
// Invariant: if every Limit holds, and the loop has fewer than MaxTrips
// iterations, then running the regions in order does what the loop would.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_REGIONS_PLAN_H
#define FROE_REGIONS_PLAN_H

#include "Analysis/LoopFacts.h"
#include "Analysis/Symbols.h"
#include "Utils/FalseMarks.h"

#include "llvm/ADT/MapVector.h"

#include <memory>
#include <set>

namespace llvm {
class AllocaInst;
class PHINode;
} // namespace llvm

namespace froe::regions {

/// What an instruction is in one region: `Same`, or `Same - Minus`.
struct Substitute {
  llvm::Instruction *Of;
  llvm::Value *Same;
  llvm::Value *Minus = nullptr;

  bool operator==(const Substitute &) const = default;
};

struct Region {
  /// It begins where the regions before it have ended, and lasts while all the
  /// cuts in one of these lists are negative.
  std::vector<std::vector<Polynomial>> Ends;
  /// In program order.
  std::vector<Substitute> Substitutes;
  /// Whether its iterations only count.
  bool IsIdle = false;
  /// Whether it has one iteration at most.
  bool IsSingle = false;
  unsigned Size = 0;
};

struct Cuts {
  llvm::Loop *L;
  std::unique_ptr<SymbolTable> Symbols;
  std::vector<Region> Regions = {};
  /// Each fixed polynomial must be in [0, 2^bits).
  std::set<std::pair<unsigned, Polynomial>> Limits = {};
  /// The header phis that gain a fixed step in each iteration.
  llvm::MapVector<llvm::PHINode *, Polynomial> Steps = {};
  FalseMarks Marks = {};
  /// A shorter loop runs unchanged, as does one that is too long.
  uint64_t MinTrips = 1, MaxTrips = 0;
};

/// The regions of an innermost loop that counts, if it has several. Clamps of
/// an index make regions only if \p AtClamps.
std::optional<Cuts> findRegions(const LoopFacts &Facts, bool AtClamps);

/// Applies \p P to a loop whose latch would leave on iteration \p Last, from 0.
void buildRegions(const Cuts &P, llvm::Value *Last,
                  std::vector<llvm::AllocaInst *> &Temporaries);

} // namespace froe::regions

#endif // FROE_REGIONS_PLAN_H
