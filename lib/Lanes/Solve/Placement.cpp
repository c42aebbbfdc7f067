//===- Placement.cpp - Where each test can be made ------------------------===//
//
// The entry tests what is made of fixed symbols and counters. A test that needs
// a value from inside the nest, such as the row pointer in `b[k][j]`, is made
// by the *scout*: a dry run of the first iteration, with no stores, that
// computes only such values and the branches that lead to them. If a value
// differs by lane, as in `a[j][k]`, the scout goes on through the other
// iterations but skips their inner loops.
//
// The scout must read nothing that the original does not. So each test comes
// before whatever relies on it, and every load of the scout is kept apart from
// all stores.
//
//===----------------------------------------------------------------------===//

#include "Lanes/Solve/Solve.h"
#include "Support/Compat.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;
using namespace froe::lanes;

using Inputs = SmallSetVector<Instruction *, 4>;

bool lanes::shareInnerLoop(const Nest &N, const Instruction &A,
                           const Instruction &B) {
  return any_of(*N.L, [&](const Loop *Inner) {
    return Inner->contains(&A) && Inner->contains(&B);
  });
}

static bool isInInnerLoop(const Nest &N, const Instruction *I) {
  return shareInnerLoop(N, *I, *I);
}

/// The place in the scout for a test that \p User relies on: outside all the
/// loops that leave \p Needed alone. Null if there is none.
static Instruction *findSite(Nest &N, const LoopFacts &Facts, Instruction *User,
                             const Inputs &Needed) {
  for (Loop *Own = Facts.A.LI.getLoopFor(User->getParent());
       Own != N.L &&
       none_of(Needed, [&](Instruction *I) { return Own->contains(I); });
       Own = Own->getParentLoop())
    User = Own->getLoopPreheader()->getTerminator();
  bool Varies = any_of(Needed, [&](Value *V) { return N.isVarying(V); });
  if (isa<PHINode>(User) || (Varies && isInInnerLoop(N, User)) ||
      !all_of(Needed, [&](Instruction *I) {
        return Facts.A.DT.dominates(I, User) &&
               Facts.A.LI.getLoopFor(I->getParent())->contains(User);
      }))
    return nullptr;
  return User;
}

static void scout(Nest &N, const Inputs &Needed) {
  insertRange(N.Scouted, Needed);
  N.ScoutsEveryLane |= any_of(Needed, [&](Value *V) { return N.isVarying(V); });
}

std::optional<Refusal> lanes::placeBounds(Nest &N, const LoopFacts &Facts) {
  for (Bound &B : N.Bounds) {
    Instruction *User = std::exchange(B.Site, nullptr);
    Inputs Needed = N.inputsOf(B.Value, /*AndExtents=*/true);
    B.Site = Needed.empty() ? nullptr : findSite(N, Facts, User, Needed);
    if (!N.isBounded(B.Value) || (!Needed.empty() && !B.Site))
      return Refusal{Refusal::DataExit, User};
    scout(N, Needed);
  }
  return std::nullopt;
}

bool lanes::placeGap(Nest &N, const LoopFacts &Facts, Gap &G,
                     const Access &Early, const Access &Late) {
  Inputs Needed = N.inputsOf(G.Left, /*AndExtents=*/true),
         OnRight = N.inputsOf(G.Right, /*AndExtents=*/true);
  // The scout sees each value of one side, but not each pair of values.
  auto Changes = [&](Instruction *I) {
    return N.isVarying(I) || isInInnerLoop(N, I);
  };
  if (!N.isBounded(G.Left) || !N.isBounded(G.Right) ||
      (any_of(Needed, Changes) && any_of(OnRight, Changes)))
    return false;
  insertRange(Needed, OnRight);
  if (Needed.empty())
    return true;
  // Only its own access sees every value that a changing side takes.
  auto Moves = [&](const Access &A) {
    return any_of(N.inputsOf(A.Address.Sum, /*AndExtents=*/true),
                  [&](Instruction *I) { return isInInnerLoop(N, I); });
  };
  G.Site = Moves(Late) && Early.Inst->getParent() != Late.Inst->getParent()
               ? nullptr
               : findSite(N, Facts, Early.Inst, Needed);
  // What is loaded before a store first runs is right whatever the test says.
  if (!G.Site && !Moves(Early) &&
      (Early.IsStore || !shareInnerLoop(N, *Early.Inst, *Late.Inst)))
    G.Site = findSite(N, Facts, Late.Inst, Needed);
  if (G.Site)
    scout(N, Needed);
  return G.Site;
}

bool lanes::findScoutedSlice(Nest &N, const LoopFacts &Facts) {
  if (N.Scouted.empty())
    return true;
  // Only if all lanes go the same way does the first stand for the others.
  if (N.hasVaryingBranches())
    return false;
  SmallVector<const Value *> Pending(N.Scouted.begin(), N.Scouted.end());
  N.Scouted.clear();
  for (BasicBlock *BB : N.Blocks)
    if (Value *Condition = N.conditionOf(BB))
      Pending.push_back(Condition);
  while (!Pending.empty()) {
    auto *I = dyn_cast<Instruction>(Pending.pop_back_val());
    if (!I || !N.L->contains(I) || !N.Scouted.insert(I).second)
      continue;
    if (I->mayWriteToMemory() || !isRepeatable(*I))
      return false;
    for (const Use &U : I->operands()) {
      auto *Phi = dyn_cast<PHINode>(I);
      BasicBlock *From = Phi ? Phi->getIncomingBlock(U) : nullptr;
      if (From && N.L->contains(From) &&
          !Facts.A.LI.getLoopFor(From)->contains(I))
        return false; // The scout may skip the loop that computes it.
      if (!From || N.Blocks.contains(From))
        Pending.push_back(U);
    }
  }
  const auto &Accesses = N.Memory.accesses();
  return all_of(Accesses, [&](const Access &Load) {
    return !N.Scouted.contains(Load.Inst) ||
           all_of(Accesses, [&](const Access &Store) {
             return !Store.IsStore || N.Apart.contains({&Load, &Store});
           });
  });
}
