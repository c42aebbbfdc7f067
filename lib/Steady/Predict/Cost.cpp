//===- Cost.cpp - Whether a steady copy pays ------------------------------===//

#include "Steady/Predict/Cost.h"

#include "Steady/Predict/Throughput.h"
#include "Steady/Predict/Trips.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

#include <cmath>

using namespace llvm;
using namespace froe;

/// A steady iteration may take at most this share of a stock one's time.
static constexpr double Margin = 0.85;
/// A core has ports to spare for loads, so a scalar loop gains less by losing
/// only those than their slots say.
static constexpr double LoadsMargin = 0.67;
/// In slots, for each instruction that is added to the function.
static constexpr double SizePrice = 1;
/// Where nothing tells: the trips of a filter's taps, and of a row.
static constexpr double TapTrips = 3, RowTrips = 64;
/// The share of a loop's time that attempts at entry may waste.
static constexpr double WastedShare = 0.08;
/// How much less often than another guess one about a border is wrong.
static constexpr double WrongBorderShare = 0.5;
/// An entry is cold code with few registers to spare, and takes longer than its
/// instructions say. Of a predicted gain, only a share is relied on.
static constexpr double EntryScale = 1.5, TrustedShare = 0.6;
static constexpr double MispredictionSlots = 60;
/// The instructions that the vectorizer adds around even the smallest loop.
static constexpr unsigned VectorLoopSize = 60;
static constexpr double FewestTrips = 8, MostTrips = 1 << 20;

/// The slots that it takes to test the windows and perform the loads.
static double testSlots(const Plan &P, const Loop &L) {
  constexpr double FixedWindow = 2, MovingWindow = 5, Load = 2, Counting = 4;
  const SymbolTable &Symbols = P.Memory.symbols();
  SymbolId Iteration = P.Memory.counterOf(L);
  SmallDenseSet<SymbolId> Operations;
  double Slots = Counting + Load * P.Loads.size();
  for (const Window &W : P.Windows) {
    Polynomial Step = W.Subject.coefficient(Iteration);
    Slots += W.Subject.terms().size() +
             (Step.isZero() ? FixedWindow : MovingWindow) +
             (Step.isConstant() ? 0 : DivisionSlots);
    Symbols.dependsOn(W.Subject, [&](SymbolId Id) {
      if (Symbols[Id].K == Symbol::Operation && Operations.insert(Id).second)
        Slots +=
            Instruction::isIntDivRem(Symbols[Id].Opcode) ? DivisionSlots : 1;
      return false;
    });
  }
  return Slots;
}

/// What one run pays to start its vector loop and finish in scalars, beyond
/// what stock would.
static double vectorLoopSlots(const Candidate &C, const Throughput &Before,
                              const Throughput &After) {
  constexpr double SetUp = 20;
  if (After.Lanes == 1)
    return 0;
  double Own = SetUp + (After.Lanes - 1) *
                           std::max(After.ScalarSlots - After.Slots, 0.0);
  if (Before.Lanes == 1)
    return Own;
  // With several exits, stock works out where each is taken, much as the entry
  // does, and leaves whole vectors to its scalar loop.
  if (!C.Facts.L.getExitingBlock())
    return std::max(Own - SetUp - Before.Lanes * Before.ScalarSlots,
                    -(SetUp + testSlots(C.P, C.Facts.L)) / 2);
  // A row of 64 has no remainder, but its interior of 62 has a long one.
  return C.P.Warmup || C.P.retries() ? Own - SetUp : 0;
}

Estimate froe::estimate(const Candidate &C) {
  constexpr double LoopSlots = 10, HeadSlots = 5;
  const Plan &P = C.P;
  double InnerTrips = C.Rules.Lifted ? RowTrips : TapTrips;
  // Once a version has taken the unit strides, stock's own test of them fails.
  bool StridesAreOne = none_of(C.Earlier, std::mem_fn(&Plan::AssumesStrides));
  LoopModel Stock = modelStockLoop(C.Facts, P, StridesAreOne);
  LoopModel Steady = modelSteadyLoop(C.Facts, P);
  auto TimeBoth = [&](bool IsLean) {
    Frequencies Frequency = frequenciesOf(C.Facts, P, IsLean);
    return std::pair(throughputOf(Stock, C.Facts, P, Frequency, InnerTrips),
                     throughputOf(Steady, C.Facts, P, Frequency, InnerTrips));
  };
  auto [Before, After] = TimeBoth(/*IsLean=*/false);
  auto [LeanBefore, LeanAfter] = TimeBoth(/*IsLean=*/true);

  Estimate E;
  E.Before = Before.Slots;
  E.After = After.Slots;
  E.LanesBefore = std::max(Before.Lanes, Before.InnerLanes);
  E.LanesAfter = std::max(After.Lanes, After.InnerLanes);
  E.HasCalls = After.HasCalls;
  E.KeepsScalar =
      After.Lanes == 1 && Steady.Vectorizable.contains(&C.Facts.L) &&
      any_of(P.Memory.inMemory(),
             [](const Access &A) { return A.IsStore && A.Conditional; });
  E.IsGuessed = C.IsGuessed;
  // Programs spend no time in nests whose rows are all empty.
  bool IsIdle = After.Slots == 0 && !C.Facts.L.isInnermost() &&
                none_of(C.Facts.L, [&](Loop *Inner) {
                  return is_contained(P.Blocks, Inner->getHeader());
                });
  E.Trips = IsIdle ? 0 : likelyTrips(C);
  E.Tests = testSlots(P, C.Facts.L);
  E.Size = unsigned(E.Tests / 2) + (E.LanesAfter > 1 ? VectorLoopSize : 0);
  for (BasicBlock *BB : P.Blocks)
    E.Size +=
        count_if(*BB, [&](Instruction &I) { return !P.Replaced.contains(&I); });

  // The head is scalar. Where stock has no branches, it may mispredict too.
  double Head =
      Before.ScalarSlots + HeadSlots +
      (Before.Lanes > 1 ? Before.Branches * MispredictionSlots / 4 : 0);
  E.Entry = E.Tests + LoopSlots + P.Warmup * (Head - E.Before);
  // An earlier version fails, on average, halfway through its tests.
  for (const Plan &Other : C.Earlier)
    E.Entry += Other.Cost.Tests / 2;
  E.Entry += vectorLoopSlots(C, Before, After);
  E.Entry *= EntryScale;

  // Data that skips all the work must lose nothing that matters.
  double LeanGain = LeanBefore.Slots * (1 + WastedShare) - LeanAfter.Slots;
  bool SavesOnlyLoads =
      E.LanesAfter == 1 &&
      all_of(P.Removed, [](const Removal &R) { return R.K == Removal::Load; });
  double Gain = E.Before * (SavesOnlyLoads ? LoadsMargin : Margin) - E.After;
  E.Pays = LeanGain > 0 && E.Trips * Gain > E.Entry + SizePrice * E.Size;
  E.Gain = std::max(std::min((E.Before - E.After) * TrustedShare, LeanGain),
                    1 / MostTrips);
  E.MinTrips = std::clamp(std::ceil(E.Entry / E.Gain), FewestTrips, MostTrips);
  E.MinTripsOverHead =
      std::clamp(std::ceil(E.Entry / ((Head - E.After) * TrustedShare)),
                 FewestTrips, MostTrips);
  E.TripsPerWait = std::clamp(
      std::ceil((Head - E.Before * TrustedShare) / E.Gain), 0.0, 1024.0);
  E.LeanBefore = LeanBefore.Slots;
  // A call may make room, as `push_back` does, and data may change its type.
  E.IsPatient = C.Facts.hasCalls() || !P.SideExits.empty();
  return E;
}

unsigned froe::shortestLoop(ArrayRef<Plan> Versions, bool AreRegions) {
  const Plan &First = Versions.front();
  double Trips = First.MinTrips, Tests = 0;
  // If the guesses are wrong, every version is tried in vain.
  for (const Plan &P : Versions)
    Tests += P.Cost.Tests;
  if (First.Cost.GuessesBorders)
    Tests *= WrongBorderShare;
  // An attempt that cannot tell how long to wait is repeated a few times.
  constexpr double BlindAttempts = 5;
  bool IsWitnessed =
      std::ranges::count(First.Loads, EntryLoad::Witnessed, &EntryLoad::Safety);
  bool IsBlind = IsWitnessed || any_of(First.Windows, [](const Window &W) {
                   return W.Transient && !W.IsForeseeable;
                 });
  // Each region is entered once, and has its share of the iterations.
  double Entries = 0, Gains = 0;
  for (const Plan &P : Versions) {
    Entries += P.Cost.Entry;
    Gains += P.Cost.Gain;
  }
  if (First.Cost.IsGuessed && AreRegions)
    Trips = std::max(Trips, Entries * Versions.size() / Gains);
  else if (First.Cost.IsGuessed)
    Trips = std::max(
        Trips, Tests * (IsBlind && !First.Cost.IsPatient ? BlindAttempts : 1) /
                   (WastedShare * First.Cost.LeanBefore));
  return unsigned(std::min(Trips, MostTrips)) +
         std::ranges::max_element(Versions, {}, &Plan::Warmup)->Warmup;
}
