//===- Planner.cpp - Which steady copies a loop gets ----------------------===//
//
// The first version follows every prediction. Where that took a guess, the
// other answer may be as hot: the second half of `i < m ? a : b`, or floats
// where integers were expected. Each such version must pay by itself.
//
//===----------------------------------------------------------------------===//

#include "Steady/Planner.h"

#include "Steady/Predict/Cost.h"
#include "Steady/Predict/Outlook.h"
#include "Steady/Predict/Strides.h"
#include "Steady/Solve/Solver.h"
#include "Support/Options.h"
#include "Utils/Cloning.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

static constexpr unsigned MaxVersions = 3;

static std::optional<Refusal> whyNotCopy(Loop &L, const Analyses &A) {
  auto IsConvergent = [](const Instruction &I) {
    auto *Call = dyn_cast<CallBase>(&I);
    return Call && Call->isConvergent();
  };
  if (any_of(L.blocks(),
             [&](BasicBlock *BB) { return any_of(*BB, IsConvergent); }))
    return Refusal{Refusal::Convergent};
  if (!mayClone(L))
    return Refusal{Refusal::Uncopyable};
  LoopBlocksRPO Order(&L);
  Order.perform(&A.LI);
  if (!L.isLoopSimplifyForm() || L.getHeader()->isEHPad() ||
      containsIrreducibleCFG<const BasicBlock *>(Order, A.LI))
    return Refusal{Refusal::Irregular};
  if (!isa<BranchInst>(L.getLoopLatch()->getTerminator()) ||
      A.LI.getLoopFor(L.getLoopLatch()) != &L)
    return Refusal{Refusal::NoLatchBranch};
  return std::nullopt;
}

/// Where a clamp bites, a loop reads the same element again: it is at a border.
static bool clampsIndex(Instruction &I, const LoopFacts &S) {
  return isa<MinMaxIntrinsic, SaturatingInst>(I) && S.addresses(&I);
}

namespace {

struct Version : Solution {
  Estimate Cost;
  /// The counter of the loop in which the nest spends its time.
  SymbolId HotCounter;
};

class Planner {
public:
  Planner(Loop &L, const Analyses &A)
      : S(L, A),
        Result{&L,
               std::make_unique<SymbolTable>(L.getHeader()->getDataLayout(),
                                             StepBudget(options().Steps)),
               {}} {
    Result.SizeBefore = S.size();
    Result.DeclaresAliasScopes = S.declaresAliasScopes();
  }
  std::variant<LoopPlan, Refusal> run(unsigned Budget, bool IsEager);
  std::optional<LoopPlan> lift(ArrayRef<LoopPlan> Inner, unsigned Budget);

private:
  std::optional<Version> attempt(const Policy &Rules);
  bool accept(const std::optional<Version> &V, unsigned Budget);
  void addAlternatives(const Version &First, const Policy &Rules,
                       unsigned Budget);

  LoopFacts S;
  LoopPlan Result;
  Refusal Why{Refusal::NothingToDo};
};

} // namespace

std::optional<Version> Planner::attempt(const Policy &Rules) {
  SymbolTable &Symbols = *Result.Symbols;
  std::optional<Solution> Found = solve(S, Symbols, Rules);
  if (!Found) {
    if (Symbols.Steps.isExhausted())
      Why = {Refusal::TooComplex};
    return std::nullopt;
  }
  Candidate Run{S, Symbols, Rules, Found->P, Symbols.counterOf(S.L)};
  Estimate Cost = estimate(Run);
  if (Found->FirstObstacle && !Cost.Saved)
    Why = {Refusal::Clobbered, Found->FirstObstacle->Wanted,
           Found->FirstObstacle->InTheWay};
  else if (Cost.Saved)
    Why = {Cost.HasCalls ? Refusal::CallsDominate : Refusal::Unprofitable};
  Found->P.MinTrips = Cost.MinTrips;
  Found->P.Removed = Cost.Removed;
  SymbolId HotCounter = Symbols.counterOf(*hotLoops(Run).front());
  return Version{std::move(*Found), std::move(Cost), HotCounter};
}

bool Planner::accept(const std::optional<Version> &V, unsigned Budget) {
  if (!V || !V->Cost.Pays || Result.Versions.size() == MaxVersions)
    return false;
  // A guess may turn out to have had no say in the plan.
  if (any_of(Result.Versions, [&](const Plan &Old) {
        return equal(Old.Taken, V->P.Taken) &&
               Old.SideExits == V->P.SideExits &&
               equal(Old.Replaced, V->P.Replaced) &&
               equal(Old.Picks, V->P.Picks);
      }))
    return false;
  bool HadHead = !Result.Versions.empty() && Result.hasHead();
  Result.Versions.push_back(V->P);
  unsigned Size = V->Cost.Size + (Result.hasHead() && !HadHead ? S.size() : 0);
  if (Result.SizeAdded + Size > Budget) {
    Result.Versions.pop_back();
    Why = {Refusal::TooLarge};
    return false;
  }
  Result.SizeAdded += Size;
  return true;
}

void Planner::addAlternatives(const Version &First, const Policy &Rules,
                              unsigned Budget) {
  auto Flip = [&](const Guess &G) {
    Policy Other = Rules;
    Other.Flipped = G;
    return attempt(Other);
  };
  auto OfKind = [&](Guess::Kind K) {
    return to_vector(make_filter_range(
        First.Guesses, [K](const Guess &G) { return G.K == K; }));
  };
  // Once `x` is guessed to be an integer, later tests of it need no guess. The
  // last walk may even have known its tag from the start, so look at all walks.
  if (auto Tag = find_if(First.AllGuesses,
                         [](const Guess &G) { return G.K == Guess::Tag; });
      Tag != First.AllGuesses.end())
    accept(Flip(*Tag), Budget);
  // In `if (w->used == size) flush(w)`, the other answer lasts one iteration.
  if (any_of(First.P.Cells, std::mem_fn(&Cell::IsWritten)))
    return;
  // Many guesses about ranges are the borders of a window, and those are cold.
  if (auto Ranges = OfKind(Guess::Range);
      Ranges.size() <= 2 && !First.Cost.HasSideExits)
    for (const Guess &G : Ranges)
      if (!clampsIndex(*G.Site, S))
        accept(Flip(G), Budget);

  // State that stands still in one phase of the loop may move in another.
  for (const Guess &G : First.AllGuesses)
    if (!First.ConstantPhis.empty() && G.K == Guess::Range &&
        !is_contained(First.Guesses, G))
      if (std::optional<Version> V = Flip(G);
          V && V->ConstantPhis != First.ConstantPhis && accept(V, Budget))
        break;

  if (auto Plain = OfKind(Guess::Plain); Plain.size() == 1) {
    accept(Flip(Plain.front()), Budget);
  } else if (!Plain.empty()) {
    Policy Cautious = Rules;
    Cautious.NoPlainGuesses = true;
    accept(attempt(Cautious), Budget);
  }
}

std::variant<LoopPlan, Refusal> Planner::run(unsigned Budget, bool IsEager) {
  Policy Rules;
  Rules.IsEager = IsEager;
  std::optional<Version> First = attempt(Rules);
  if (!First)
    return Why;
  if (First->SkippedConditional && (!First->Cost.Pays || IsEager)) {
    Rules.HoistConditional = true;
    First = attempt(Rules);
    if (!First)
      return Why;
  }

  // What a scalar loop gains does not make up for the times a guess is wrong.
  if (!First->Cost.IsStraight && !First->Cost.HasSideExits && !IsEager &&
      any_of(First->Guesses,
             [](const Guess &G) { return G.K == Guess::Plain; })) {
    Rules.NoPlainGuesses = true;
    First = attempt(Rules);
    if (!First)
      return Why;
  }

  Policy Contiguous = Rules;
  if (options().Invariant)
    Contiguous.Strides = likelyStrides(First->P.Memory, First->HotCounter);
  if (!Contiguous.Strides.empty())
    if (std::optional<Version> V = attempt(Contiguous);
        V && (V->Cost.SuitsVectors || IsEager))
      accept(V, Budget);
  if (accept(First, Budget))
    addAlternatives(*First, Rules, Budget);
  if (Result.Versions.empty())
    return Why;
  return std::move(Result);
}

std::optional<LoopPlan> Planner::lift(ArrayRef<LoopPlan> Inner,
                                      unsigned Budget) {
  Policy Rules;
  Rules.Lifted = Result.IsLifted = true;
  std::optional<Version> V = attempt(Rules);
  // A guess that is wrong would cost every row its steady loop.
  if (!V || V->P.retries() || V->P.MayLeaveEarly ||
      any_of(V->Guesses, [&](const Guess &G) {
        return G.K == Guess::Range ||
               S.A.LI.getLoopFor(G.Site->getParent()) != &S.L;
      }))
    return std::nullopt;
  SmallPtrSet<Instruction *, 16> Gone;
  for (const Removal &R : V->P.Removed)
    Gone.insert(R.Inst);
  for (const LoopPlan &Own : Inner)
    for (const Removal &R : Own.Versions.front().Removed)
      if (R.WasObstacle && !Gone.contains(R.Inst))
        return std::nullopt;
  if (!accept(V, Budget))
    return std::nullopt;
  return std::move(Result);
}

std::optional<LoopPlan> froe::liftPlans(Loop &Outer, ArrayRef<LoopPlan> Inner,
                                        const Analyses &A, unsigned Budget) {
  if (any_of(Inner, [](const LoopPlan &Own) { return Own.hasHead(); }) ||
      whyNotCopy(Outer, A))
    return std::nullopt;
  return Planner(Outer, A).lift(Inner, Budget);
}

std::variant<LoopPlan, Refusal> froe::planLoop(Loop &L, const Analyses &A,
                                               unsigned Budget, bool IsEager) {
  if (std::optional<Refusal> Why = whyNotCopy(L, A))
    return *Why;
  size_t Size = 0;
  for (BasicBlock *BB : L.blocks())
    Size += BB->size();
  if (Size > Budget)
    return Refusal{Refusal::TooLarge};
  return Planner(L, A).run(Budget, IsEager);
}
