//===- Solve.h - Whether a loop's iterations may run together ---*- C++ -*-===//

#ifndef FROE_LANES_SOLVE_SOLVE_H
#define FROE_LANES_SOLVE_SOLVE_H

#include "Analysis/LoopFacts.h"
#include "Lanes/Nest.h"

namespace froe::lanes {

/// A call or an access in \p L that no group can make, or null.
llvm::Instruction *findUnsupported(const llvm::Loop &L);
/// Why findForms may not be asked about \p L.
std::optional<Refusal> checkStructure(llvm::Loop &L, llvm::LoopInfo &LI);

/// The steps that fill in a Nest, in this order. None changes any IR.
std::optional<Refusal> findForms(Nest &N, const LoopFacts &Facts);
std::optional<Refusal> findShapes(Nest &N, const LoopFacts &Facts);
std::optional<Refusal> separateLanes(Nest &N, const LoopFacts &Facts);

/// If \p I is `x % 3` or `x & 7`, the 3 or the 8; otherwise zero.
unsigned shortPeriodOf(llvm::Instruction &I);
/// Finds the values of an innermost loop that are the same in every group.
void findRepeating(Nest &N);

/// Says where each bound is tested. Returns one that nothing can test.
std::optional<Refusal> placeBounds(Nest &N, const LoopFacts &Facts);
/// Says where \p G is tested, which parts \p Early from \p Late.
bool placeGap(Nest &N, const LoopFacts &Facts, Gap &G, const Access &Early,
              const Access &Late);
/// Finds what the scout must compute for the tests that are placed in it.
bool findScoutedSlice(Nest &N, const LoopFacts &Facts);

/// Whether one inner loop holds both \p A and \p B.
bool shareInnerLoop(const Nest &N, const llvm::Instruction &A,
                    const llvm::Instruction &B);

} // namespace froe::lanes

#endif // FROE_LANES_SOLVE_SOLVE_H
