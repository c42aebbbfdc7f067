//===- Planner.cpp - Which steady copies a loop gets ----------------------===//
//
// The first version follows every prediction. Where that took a guess, the
// other answer may be as hot: the second half of `i < m ? a : b`, or floats
// where integers were expected. Each such version must pay by itself.
//
//===----------------------------------------------------------------------===//

#include "Steady/Planner.h"

#include "Steady/Plan/Removals.h"
#include "Steady/Predict/Cost.h"
#include "Steady/Predict/Regions.h"
#include "Steady/Predict/Strides.h"
#include "Steady/Solve/Solver.h"
#include "Support/Compat.h"
#include "Support/Options.h"
#include "Utils/Cloning.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

static constexpr unsigned MaxVersions = 4, MaxModes = 8, FewestLanes = 8;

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
  if (!isa<BrInst>(L.getLoopLatch()->getTerminator()) ||
      A.LI.getLoopFor(L.getLoopLatch()) != &L)
    return Refusal{Refusal::NoLatchBranch};
  return std::nullopt;
}

namespace {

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
  std::optional<LoopPlan> forLanes(unsigned Budget);

private:
  std::optional<Solution> attempt(const Policy &Rules);
  std::optional<Solution> settleRules(Policy &Rules);
  bool isKnown(const Plan &P, bool ByWindows) const;
  bool accept(const std::optional<Solution> &V, unsigned Budget,
              bool IsRegion = false);
  bool stopGuessingRegions(Policy &Rules, const Solution &First,
                           size_t Most) const;
  bool coverRegions(const Solution &From, const Policy &Rules,
                    ArrayRef<Guess> Ranges, unsigned Budget);
  void coverModes(const Solution &From, const Policy &Rules, unsigned Budget);
  void addAlternatives(const Solution &First, const Policy &Rules,
                       unsigned Budget);

  LoopFacts S;
  LoopPlan Result;
  /// Whether the versions cover both ways of each guess about a region.
  bool AreRegions = false;
  unsigned MostVersions = MaxVersions;
  Refusal Why{Refusal::NothingToDo};
};

} // namespace

/// Sets the shortest run that the entry accepts, and turns away laps that
/// would never give one.
static void setThreshold(Plan &P, unsigned Trips) {
  P.MinTrips = Trips;
  if (options().MinTrips) {
    P.MinTrips = std::min(P.MinTrips, options().MinTrips);
    P.Cost.TripsPerWait = 0;
    P.Cost.IsGuessed = false;
    P.Cost.IsPatient = true;
  }
  for (const Chain &C : P.Chains)
    P.MinTrips = std::max(P.MinTrips, C.Distance);
  for (auto &[Period, Speed] : P.Laps) {
    Window Long = Window::of(
        Period, {APInt(64, Speed * P.MinTrips), APInt::getSignedMinValue(64)});
    for (Window &W : P.Windows)
      if (Window Both = W; Both.absorb(Long, 0) && !Both.Allowed.isEmptySet())
        W = Both;
  }
}

/// Whether any iteration of the head shows that \p Load cannot fault.
static bool isAlwaysSeen(const EntryLoad &Load, const Plan &P, const Loop &L) {
  if (Load.Safety != EntryLoad::Witnessed)
    return true;
  SmallPtrSet<BasicBlock *, 4> Seeing{Load.Model->getParent()}, Blind;
  insertRange(Seeing, map_range(Load.Alike,
                                [](Instruction *I) { return I->getParent(); }));
  for (BasicBlock *BB : P.Blocks)
    if (!Seeing.contains(BB) &&
        (BB == L.getHeader() || any_of(predecessors(BB), [&](BasicBlock *From) {
           return Blind.contains(From) && P.Edges.contains({From, BB});
         })))
      Blind.insert(BB);
  return !Blind.contains(L.getLoopLatch());
}

std::optional<Solution> Planner::attempt(const Policy &Rules) {
  SymbolTable &Symbols = *Result.Symbols;
  std::optional<Solution> Found = solve(S, Symbols, Rules);
  if (!Found) {
    if (Symbols.Steps.isExhausted())
      Why = {Refusal::TooComplex};
    return std::nullopt;
  }
  Plan &P = Found->P;
  P.Removed = listRemovals(S, P);
  if (P.Removed.empty()) {
    if (auto InTheWay = Found->FirstObstacle)
      Why = {Refusal::Clobbered, InTheWay->Wanted, InTheWay->InTheWay};
    return Found;
  }
  bool IsGuessed =
      any_of(Found->Guesses,
             [](const Guess &G) { return G.K != Guess::Tag; }) ||
      !all_of(P.Loads, [&](const EntryLoad &Load) {
        return !Rules.HoistConditional || isAlwaysSeen(Load, P, S.L);
      });
  P.Cost = estimate({S, Rules, P, IsGuessed, Result.Versions});
  P.Cost.GuessesBorders =
      !Rules.HoistConditional && all_of(Found->Guesses, [&](const Guess &G) {
        return G.K == Guess::Range && clampsIndex(*G.Site, S);
      });
  Why = {P.Cost.HasCalls ? Refusal::CallsDominate : Refusal::Unprofitable};
  if (Rules.IsEager) {
    P.Cost.Pays = P.Cost.IsPatient = true;
    P.Cost.IsGuessed = false;
    P.Cost.MinTrips = P.Cost.MinTripsOverHead = 2;
    P.Cost.TripsPerWait = 0;
  }
  return Found;
}

/// A guess may turn out to have had no say in the plan.
bool Planner::isKnown(const Plan &P, bool ByWindows) const {
  auto IsSame = [](const Window &A, const Window &B) {
    return A.Subject == B.Subject &&
           A.Allowed.getBitWidth() == B.Allowed.getBitWidth() &&
           A.Allowed == B.Allowed;
  };
  return any_of(Result.Versions, [&](const Plan &Old) {
    // Both sides of a window do the same work, yet each needs its version.
    return (!ByWindows || std::ranges::equal(Old.Windows, P.Windows, IsSame)) &&
           equal(Old.Taken, P.Taken) && Old.SideExits == P.SideExits &&
           equal(Old.Replaced, P.Replaced) && equal(Old.Picks, P.Picks);
  });
}

bool Planner::accept(const std::optional<Solution> &V, unsigned Budget,
                     bool IsRegion) {
  if (!V || !V->P.Cost.Pays || Result.Versions.size() >= MostVersions ||
      isKnown(V->P, IsRegion))
    return false;
  bool HadHead = !Result.Versions.empty() && Result.hasHead();
  Result.Versions.push_back(V->P);
  unsigned Size =
      V->P.Cost.Size + (Result.hasHead() && !HadHead ? S.size() : 0);
  if (Result.SizeAdded + Size > Budget) {
    Result.Versions.pop_back();
    Why = {Refusal::TooLarge};
    return false;
  }
  Result.SizeAdded += Size;
  return true;
}

/// Adds a version for each other way that \p Ranges can go, and the guesses
/// that those ways lead to: `x < hi` is only asked where `x < lo` is false.
/// Returns whether every way has one.
bool Planner::coverRegions(const Solution &From, const Policy &Rules,
                           ArrayRef<Guess> Ranges, unsigned Budget) {
  ArrayRef<Guess> Open = From.Guesses;
  if (!Rules.Flipped.empty())
    Open = Open.drop_while(
        [&](const Guess &G) { return G != Rules.Flipped.back(); });
  bool IsCovered = true;
  for (const Guess &G : Open) {
    bool IsRegion = isRegion(G, From.P, S);
    if (is_contained(Rules.Flipped, G) ||
        (!is_contained(Ranges, G) && (!IsRegion || Rules.Flipped.empty())))
      continue;
    Policy Other = Rules;
    Other.Flipped.push_back(G);
    std::optional<Solution> V = attempt(Other);
    if (!V || !isKnown(V->P, IsRegion))
      IsCovered &= accept(V, Budget, IsRegion) &&
                   coverRegions(*V, Other, Ranges, Budget);
  }
  return IsCovered;
}

/// Adds a version for each other value that the mode is compared with.
void Planner::coverModes(const Solution &From, const Policy &Rules,
                         unsigned Budget) {
  ArrayRef<Guess> Open = From.Guesses;
  if (!Rules.Flipped.empty())
    Open = Open.drop_while(
        [&](const Guess &G) { return G != Rules.Flipped.back(); });
  for (const Guess &G : Open) {
    if (G.K != Guess::Plain || is_contained(Rules.Flipped, G))
      continue;
    Policy Other = Rules;
    Other.Flipped.push_back(G);
    std::optional<Solution> V = attempt(Other);
    accept(V, Budget);
    // A mode that does not pay must not hide those that are tested after it.
    if (V && Result.Versions.size() < MostVersions &&
        guessesOneMode(V->Guesses, V->P))
      coverModes(*V, Other, Budget);
  }
}

void Planner::addAlternatives(const Solution &First, const Policy &Rules,
                              unsigned Budget) {
  auto Flip = [&](const Guess &G) {
    Policy Other = Rules;
    Other.Flipped = {G};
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
  bool Promotes = any_of(First.P.Cells, std::mem_fn(&Cell::IsWritten));
  // Many guesses about ranges are the borders of a window, and those are cold.
  auto Ranges = OfKind(Guess::Range);
  bool AreFew = Ranges.size() <= 2 && !Promotes;
  erase_if(Ranges, [&](const Guess &G) {
    return AreFew ? clampsIndex(*G.Site, S) : !isRegion(G, First.P, S);
  });
  if (!Ranges.empty() && Ranges.size() <= 2 && First.P.SideExits.empty())
    AreRegions = coverRegions(First, Rules, Ranges, Budget);
  if (guessesOneMode(First.Guesses, First.P)) {
    MostVersions = MaxModes;
    return coverModes(First, Rules, Budget);
  }
  if (Promotes)
    return;

  // State that stands still in one phase of the loop may move in another.
  for (const Guess &G : First.AllGuesses)
    if (!First.ConstantPhis.empty() && G.K == Guess::Range &&
        !is_contained(First.Guesses, G))
      if (std::optional<Solution> V = Flip(G);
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

/// Leaves the bounds of regions in the loop, if there are more than \p Most.
bool Planner::stopGuessingRegions(Policy &Rules, const Solution &First,
                                  size_t Most) const {
  auto Regions = to_vector(make_filter_range(
      First.Guesses, [&](const Guess &G) { return isRegion(G, First.P, S); }));
  if (Regions.size() <= Most || Rules.IsEager)
    return false;
  append_range(Rules.Unguessed, map_range(Regions, std::mem_fn(&Guess::Site)));
  return true;
}

/// The first version, and the \p Rules that suit the loop.
std::optional<Solution> Planner::settleRules(Policy &Rules) {
  std::optional<Solution> First = attempt(Rules);
  if (First && First->SkippedConditional &&
      (!First->P.Cost.Pays || Rules.IsEager)) {
    Rules.HoistConditional = true;
    First = attempt(Rules);
  }
  // Too many regions to give each a version: most iterations would miss.
  if (First && stopGuessingRegions(Rules, *First, 2))
    First = attempt(Rules);
  // What a scalar loop gains does not make up for the times a guess is wrong.
  if (First && First->P.Cost.LanesAfter == 1 && First->P.SideExits.empty() &&
      !Rules.IsEager &&
      std::ranges::count(First->Guesses, Guess::Plain, &Guess::K)) {
    Rules.NoPlainGuesses = true;
    First = attempt(Rules);
  }
  return First;
}

std::variant<LoopPlan, Refusal> Planner::run(unsigned Budget, bool IsEager) {
  Policy Rules;
  Rules.IsEager = IsEager;
  std::optional<Solution> First = settleRules(Rules);
  if (!First)
    return Why;

  Policy Contiguous = Rules;
  if (options().Invariant)
    Contiguous.Strides = likelyStrides(S, First->P);
  if (!Contiguous.Strides.empty())
    if (std::optional<Solution> V = attempt(Contiguous);
        V && (V->P.Cost.LanesAfter > 1 || IsEager) && accept(V, Budget)) {
      // The general version now competes with stock's scalar loop.
      Rules.OtherStrides = Contiguous.Strides;
      First = attempt(Rules);
      if (!First || !First->P.Cost.Pays)
        addAlternatives(*V, Contiguous, Budget);
    }
  if (accept(First, Budget))
    addAlternatives(*First, Rules, Budget);
  // A region without a version would run in the head, where stock has vectors.
  if (First && First->P.Cost.LanesBefore > 1 && !AreRegions &&
      !Result.Versions.empty() && stopGuessingRegions(Rules, *First, 0)) {
    Result.Versions.clear();
    Result.SizeAdded = 0;
    Rules.OtherStrides.clear();
    accept(attempt(Rules), Budget);
  }
  if (Result.Versions.empty())
    return Why;
  AreRegions &=
      all_equal(map_range(Result.Versions, std::mem_fn(&Plan::AssumesStrides)));
  for (Plan &P : Result.Versions) {
    // Once one region has been entered, the others can only go to the head.
    if (AreRegions)
      P.Cost.TripsPerWait = 0;
    setThreshold(P, AreRegions ? P.Cost.MinTripsOverHead : P.Cost.MinTrips);
  }
  Result.ShortestLoop = shortestLoop(Result.Versions, AreRegions);
  return std::move(Result);
}

std::optional<LoopPlan> Planner::lift(ArrayRef<LoopPlan> Inner,
                                      unsigned Budget) {
  Policy Rules;
  Rules.Lifted = Result.IsLifted = true;
  std::optional<Solution> V = attempt(Rules);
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

std::optional<LoopPlan> Planner::forLanes(unsigned Budget) {
  Policy Rules;
  Rules.ForLanes = Rules.IsEager = true;
  std::optional<Solution> V = attempt(Rules);
  // Every inner loop needs a fixed count.
  if (!V) {
    Rules.ReachesLimits = true;
    V = attempt(Rules);
  }
  if (!V)
    return std::nullopt;
  // The rows at the top and the bottom should have lanes too.
  SymbolId Iteration = V->P.Memory.counterOf(S.L);
  for (const Window &W : V->P.Windows)
    if (W.Site &&
        !(W.Site->isTerminator() && S.L.isLoopExiting(W.Site->getParent())) &&
        S.A.LI.getLoopFor(W.Site->getParent()) != &S.L &&
        none_of(V->P.Windows, [&](const Window &Other) {
          return Other.Site == W.Site && Other.Subject.mentions(Iteration);
        }))
      Rules.Unguessed.push_back(W.Site);
  // So should every region of the row, since there is only one version.
  for (const Guess &G : V->Guesses)
    if (G.K == Guess::Range && S.A.LI.getLoopFor(G.Site->getParent()) == &S.L &&
        isRegion(G, V->P, S))
      Rules.Unguessed.push_back(G.Site);
  Rules.HoistConditional = V->SkippedConditional;
  if (std::optional<Solution> Fewer = attempt(Rules);
      Fewer && Fewer->P.SideExits.empty())
    V = std::move(Fewer);
  if (!V->P.SideExits.empty() || V->P.Cost.HasCalls || !accept(V, Budget))
    return std::nullopt;
  setThreshold(Result.Versions.front(), FewestLanes);
  Result.ShortestLoop = FewestLanes;
  return std::move(Result);
}

std::optional<LoopPlan> froe::planForLanes(Loop &L, const Analyses &A,
                                           unsigned Budget) {
  return whyNotCopy(L, A) ? std::nullopt : Planner(L, A).forLanes(Budget);
}

std::optional<LoopPlan> froe::liftPlans(Loop &Outer, ArrayRef<LoopPlan> Inner,
                                        const Analyses &A, unsigned Budget) {
  auto MustStay = [](const LoopPlan &Own) {
    return Own.hasHead() || Own.Versions.front().AssumesStrides;
  };
  if (any_of(Inner, MustStay) || whyNotCopy(Outer, A))
    return std::nullopt;
  return Planner(Outer, A).lift(Inner, Budget);
}

std::variant<LoopPlan, Refusal> froe::planLoop(Loop &L, const Analyses &A,
                                               unsigned Budget, bool IsEager) {
  if (std::optional<Refusal> Why = whyNotCopy(L, A))
    return *Why;
  if (sizeOf(L) > Budget)
    return Refusal{Refusal::TooLarge};
  return Planner(L, A).run(Budget, IsEager);
}
