//===- Overlap.h - Whether two accesses touch the same bytes ----*- C++ -*-===//
//
// A 4-byte store misses an 8-byte field if `store - field` is outside [-3, 7].
// That one test serves both where the distance is a constant, and as a window
// where it is not. Alias analysis is asked first, since it can spare the test.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_ANALYSIS_OVERLAP_H
#define FROE_ANALYSIS_OVERLAP_H

#include "Analysis/Access.h"
#include "Analysis/LoopFacts.h"

#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/IR/ConstantRange.h"

namespace froe {

/// Two accesses do not overlap while Distance is in Allowed.
struct Separation {
  Polynomial Distance;
  llvm::ConstantRange Allowed;

  /// For a constant distance: whether they are apart once it has changed so.
  bool holdsAfter(int64_t Change) const;
};

/// When \p A misses the bytes that \p B accesses from now until it has moved by
/// \p Travel. Nothing, if their addresses cannot be compared.
std::optional<Separation> separationOf(const Access &A, const Access &B,
                                       const SymbolTable &Symbols,
                                       int64_t Travel = 0);

/// Alias analysis across the iterations of one loop.
class LoopAliases {
public:
  LoopAliases(const LoopFacts &Facts, StepBudget &Steps)
      : Facts(Facts), Steps(Steps) {}

  /// Whether \p A and \p B may overlap, on any two iterations. In C a store may
  /// change the type of its memory, so type tags do not part two stores.
  bool mayAlias(const Access &A, const Access &B) const;
  /// Whether LLVM would take them for apart only because of their type tags.
  bool areApartByTypeAlone(const Access &Store, const Access &Other,
                           SymbolId Iteration) const;
  /// Whether the call \p I may write what \p A accesses, or share it with
  /// another thread; with \p OrRead, whether it may read it too.
  bool mayDisturb(const llvm::Instruction &I, const Access &A,
                  bool OrRead) const;
  /// Whether \p I may share what \p A accesses with another thread, while alias
  /// analysis takes it for harmless.
  bool sharesUnseen(const llvm::Instruction &I, const Access &A) const;

private:
  llvm::MemoryLocation locationOf(const Access &A, bool WithType) const;
  bool mayAlias(const Access &A, const Access &B, bool WithTypes) const;

  const LoopFacts &Facts;
  StepBudget &Steps;
};

} // namespace froe

#endif // FROE_ANALYSIS_OVERLAP_H
