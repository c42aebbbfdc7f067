//===- Planner.h - The steps that make a plan -------------------*- C++ -*-===//

#ifndef FROE_SCANS_PLANNER_H
#define FROE_SCANS_PLANNER_H

#include "Analysis/LoopFacts.h"
#include "Scans/Plan.h"

#include <variant>

namespace froe::scans {

struct Path;

/// Changes no IR. \p L is in simplified and LCSSA form.
std::variant<Plan, Refusal> planScan(llvm::Loop &L, const Analyses &A);

/// Whether something in \p L depends on data in a way that stops LLVM's
/// vectorizer.
bool isBeyondVectorizer(llvm::Loop &L, const Analyses &A);

/// Gives each of the alike tests of a loop that was unrolled by hand a lane.
void reroll(Plan &P);

/// Finds out why each load may be performed. \p Certain has the blocks that an
/// iteration within the limits is sure to reach.
std::optional<Refusal>
planReads(Plan &P, const llvm::DenseSet<llvm::BasicBlock *> &Certain,
          const Analyses &A);

/// Chooses the size of a group, if one pays.
std::optional<Refusal> planWidth(Plan &P, const Path &Usual, const Analyses &A);

/// Finds the distances at which a group would reorder dependent accesses.
std::optional<Refusal> planHazards(Plan &P, const Path &Usual);

/// If \p V is a minimum or a maximum: how an operand compares with the other
/// whenever the result may be anything but that other.
std::optional<llvm::CmpInst::Predicate> challengeOf(const llvm::Value &V);

} // namespace froe::scans

#endif // FROE_SCANS_PLANNER_H
