//===- Cost.cpp - Which groups pay, and how much --------------------------===//

#include "Lanes/Cost.h"

#include "Lanes/Widener.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"

#include <numeric>

using namespace llvm;
using namespace froe;
using namespace froe::lanes;

/// The gain that repays a copy, and the gain that repays a larger group.
static constexpr double LeastGain = 1.35, LeastShortGain = 3, LeastStep = 1.08;
static constexpr unsigned MaxVectors = 4, MaxWidth = 64, MaxJam = 8,
                          MaxRows = 4;

/// Whether an idle lane could make a call. Even an intrinsic such as `llvm.log`
/// may set `errno`.
static bool hasUnmaskableCall(const Nest &N, const Loop &Own, bool IsMasked) {
  const Region &Body = N.Regions.find(&Own)->second;
  return any_of(Body.Nodes, [&](const Region::Node &Node) {
    bool MayBeIdle = IsMasked || Body.IsDivergent || Node.IsVarying;
    if (Node.Inner)
      return hasUnmaskableCall(N, *Node.Inner, MayBeIdle);
    return any_of(*Node.Block, [&](Instruction &I) {
      return N.Work.contains(&I) && N.isVarying(&I) &&
             !isa<LoadInst, StoreInst, PHINode>(I) && !Widener::canWiden(I) &&
             !isSquareRootCall(I) && MayBeIdle;
    });
  });
}

std::pair<Shape, double> Model::fastest(Shape Like, unsigned Least) {
  std::pair<Shape, double> Best{Like, Impossible};
  std::optional<int64_t> Count = countOf(N, *N.L);
  // A count that only has a limit is seldom at it.
  unsigned Most = A.SE.getSmallConstantMaxTripCount(N.L);
  auto Try = [&](Mode M, unsigned Width) {
    if ((Count ? *Count < Width : Most && Most < 2 * Width) ||
        (N.Period > 1 &&
         Width > std::max(MaxVectors * lanesPerRegister(), N.Period)))
      return;
    Shape Own{M, Width, Like.Around, Like.Rows};
    double Time = timeOf(Own);
    if (Count && M == Mode::Vector)
      Time *= double(alignTo(*Count, Width)) / *Count;
    // More vectors hide more latency than the model knows of.
    bool IsWider =
        M == Mode::Vector && N.Tiled.empty() && !N.hasVaryingBranches();
    if (Time * (IsWider ? 1.01 : LeastStep) < Best.second)
      Best = {Own, Time};
  };
  if (RegisterBits && !N.NeedsJam && !hasUnmaskableCall(N, *N.L, false) &&
      !N.L->getHeader()->getParent()->hasFnAttribute(
          Attribute::NoImplicitFloat))
    for (unsigned Width = Least;
         Width <=
         std::clamp(MaxVectors * lanesPerRegister(), MinWidth, MaxWidth);
         Width *= 2)
      Try(Mode::Vector, std::lcm(Width, N.Period));
  if (!N.hasVaryingBranches() && Short.empty() && !N.L->isInnermost())
    for (unsigned Width = 2; Width <= MaxJam; ++Width)
      if (isPowerOf2_32(Width) || Count == Width)
        Try(Mode::Jam, Width);
  return Best;
}

static unsigned sizeOf(const Plan &P) {
  constexpr unsigned PerTest = 12, PerLoop = 8;
  const Nest &N = P.N;
  unsigned Size =
      PerTest * (N.Bounds.size() + N.Gaps.size()) + N.Scouted.size();
  for (unsigned Width : P.Widths) {
    Size += PerLoop * N.Regions.size();
    for (const Instruction *I : N.Work) {
      bool IsAccess = isa<LoadInst, StoreInst>(I);
      bool IsWide =
          P.M == Mode::Vector &&
          (!IsAccess || N.constantStrideOf(N.accessOf(*I).Address.Sum));
      Size += (N.isVarying(I) && !IsWide ? Width : 1) * (IsAccess ? 3 : 1) *
              (N.hasVaryingBranches() ? 2 : 1);
    }
  }
  return Size;
}

/// The innermost loop that has all the work of the lanes, if it writes down
/// columns that lie side by side, and keeps nothing in registers.
static const Loop *findInterchange(const Nest &N, const LoopInfo &LI) {
  const auto *Store =
      find_if(N.Memory.accesses(), std::mem_fn(&Access::IsStore));
  if (Store == N.Memory.accesses().end() || N.hasVaryingBranches() ||
      !N.Cells.empty() || !N.exit()->phis().empty())
    return nullptr;
  const Loop *Inner = LI.getLoopFor(Store->Inst->getParent());
  auto Extent = N.Extents.find(N.counterOf(*Inner));
  auto Fits = [&](const Instruction *I) {
    if (!Inner->contains(I))
      return !N.isVarying(I) &&
             none_of(I->operand_values(), [&](const Value *V) {
               return isa<Instruction>(V) &&
                      Inner->contains(cast<Instruction>(V));
             });
    if (!N.isVarying(I))
      return !isa<PHINode>(I);
    if (!isa<LoadInst, StoreInst>(I))
      return Widener::canWiden(*I);
    const Access &A = N.accessOf(*I);
    return N.constantStrideOf(A.Address.Sum) == int64_t(A.Size);
  };
  return Inner->isInnermost() && N.isStraight(*Inner) &&
                 Extent != N.Extents.end() && !N.isVarying(Extent->second) &&
                 all_of(N.Work, Fits)
             ? Inner
             : nullptr;
}

/// A core overlaps the ends of short loops, so lanes have less latency to hide
/// there, and fewer iterations to spread their overhead on. Makes the entry
/// turn away the counts that would lose.
static void requireLongLoops(Plan &P, Model &Times) {
  Nest &N = P.N;
  for (const Loop *Inner : make_first_range(N.Regions)) {
    auto Extent = N.Extents.find(N.counterOf(*Inner));
    if (Inner->isInnermost() && Extent != N.Extents.end() &&
        !Extent->second.isConstant() && N.Symbols->isFixed(Extent->second))
      Times.Short.insert(Inner);
  }
  auto Loses = [&](double Trips) {
    Times.ShortTrips = Trips;
    return Times.timeOf({P.M, P.Widths.front()}) * LeastGain >
           Times.timeOf({Mode::Jam, 1});
  };
  int64_t Least = LongTrips;
  while (Least > 1 && !Loses(Least))
    Least /= 2;
  if (Loses(Least))
    for (const Loop *Inner : Times.Short)
      N.Bounds.push_back({N.Extents.at(N.counterOf(*Inner)), 2 * Least - 1,
                          INT32_MAX, nullptr});
}

bool lanes::chooseGroups(Plan &P, const Analyses &A, bool IsEager) {
  Nest &N = P.N;
  Model Times(N, A);
  auto Choose = [&](unsigned Least) {
    P.Before = Times.timeOf({Mode::Jam, 1});
    auto [Best, Time] = Times.fastest({}, Least);
    P.M = Best.M;
    P.Widths = {Best.Width};
    P.After = Time;
    return P.After * LeastGain < P.Before;
  };
  // LLVM knows instructions for a long sum of integers that lanes cannot use.
  // A short one never gets to its vector loop.
  auto IsSum = [&](const Loop *Inner) {
    return !countOf(N, *Inner) && N.Extents.contains(N.counterOf(*Inner)) &&
           N.Symbols->isFixed(N.Extents.at(N.counterOf(*Inner))) &&
           none_of(N.Memory.accesses(), [&](const Access &Own) {
             return Own.IsStore && Inner->contains(Own.Inst) && !N.cellOf(Own);
           });
  };
  bool Pays = false;
  if (!Times.Vectorized.empty() && all_of(Times.Vectorized, IsSum)) {
    Times.Short = Times.Vectorized;
    Pays = Choose(MinWidth) && P.After * LeastShortGain < P.Before;
    if (!Pays)
      Times.Short.clear();
    for (const Loop *Inner : Times.Short)
      N.Bounds.push_back({N.Extents.at(N.counterOf(*Inner)), -LongTrips,
                          LongTrips - 2, nullptr});
  }
  Pays = Pays || Choose(MinWidth);
  if (!Pays && IsEager)
    Choose(/*Least=*/2);
  if (!Pays && (!IsEager || P.After >= Impossible))
    return false;
  if (!IsEager && Times.Short.empty())
    requireLongLoops(P, Times);
  unsigned Narrow = std::lcm(
      IsEager ? 2 : std::max(MinWidth, Times.lanesPerRegister()), N.Period);
  std::optional<int64_t> Count = countOf(N, *N.L);
  if ((P.M == Mode::Vector || IsEager) && Narrow < P.Widths.front() &&
      (!Count || *Count % P.Widths.front()))
    P.Widths.push_back(Narrow);
  if (P.M == Mode::Vector && P.Widths.front() > Narrow && !N.L->isInnermost())
    P.Interchanged = findInterchange(N, A.LI);
  P.MaskBits = Times.widestBits();
  P.SizeAdded = sizeOf(P);
  return true;
}

std::optional<double> lanes::chooseBlocking(Plan &Rows, const Plan &Inner,
                                            const Analyses &A) {
  if (Rows.N.hasVaryingBranches() || Inner.N.hasVaryingBranches())
    return std::nullopt;
  Model Times(Inner.N, A);
  double Alone = Times.fastest({}).second, Best = Alone / LeastStep;
  Rows.Widths.clear();
  for (unsigned Count = 2;
       Count <= std::min<double>(MaxRows, likelyTrips(Rows.N, *Rows.N.L));
       Count *= 2)
    if (double Time = Times.fastest({Mode::Jam, 1, &Rows.N, Count}).second;
        Time * LeastStep < Best) {
      Best = Time;
      Rows.Widths = {Count};
    }
  if (Rows.Widths.empty())
    return std::nullopt;
  Rows.M = Mode::Jam;
  Rows.IsBlocking = true;
  Rows.SizeAdded = sizeOf(Rows);
  return Best / Alone;
}
