//===- Trips.cpp - How long a steady run is likely to be ------------------===//

#include "Steady/Predict/Trips.h"

#include "Steady/Predict/Throughput.h"

#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

#include <cmath>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

static constexpr unsigned SeveralContinues = 2;

/// An inner loop of unknown length is taken for a filter's taps only if it
/// reads a window that slides along with this loop.
static bool hasLongInnerLoops(const Candidate &C) {
  SymbolId Iteration = C.P.Memory.counterOf(C.Facts.L);
  auto IsOpen = [&](SymbolId Id) {
    auto Extent = C.P.Extents.find(Id);
    return Extent != C.P.Extents.end() && !Extent->second.isConstant();
  };
  auto Slides = [&](const Access &A) {
    Polynomial Step = A.Address.Sum.coefficient(Iteration);
    return A.Address.Sum.mentions(IsOpen) && !Step.isZero() &&
           Step.isConstant();
  };
  return !C.Rules.Lifted && any_of(make_first_range(C.P.Extents), IsOpen) &&
         none_of(C.P.Memory.inMemory(), Slides);
}

/// A window that is 64 wide lets a counter take 64 steps.
static double limitByWindows(const Candidate &C, double Trips) {
  SymbolId Iteration = C.P.Memory.counterOf(C.Facts.L);
  for (const Window &W : C.P.Windows)
    if (Polynomial Step = W.Subject.coefficient(Iteration);
        Step.isConstant() && !Step.isZero())
      Trips = std::min(
          Trips, (W.Allowed.getUpper() - W.Allowed.getLower()).roundToDouble() /
                     std::abs(double(Step.offset())));
  for (auto &[Period, Speed] : C.P.Laps)
    if (Period.isConstant())
      Trips = std::min(Trips, double(Period.offset()) / double(Speed));
  return Trips;
}

/// After how many iterations \p Shift has emptied or filled a bit buffer, as in
/// `mask >>= 1` and `for (; used >= 8; used -= 8) bits = bits << 8 | next()`.
static std::optional<double> bitBufferTrips(Instruction &Shift,
                                            const Candidate &C) {
  const Loop &L = C.Facts.L;
  uint64_t By;
  if (!match(Shift.getOperand(1), m_ConstantInt(By)) || !By)
    return std::nullopt;
  auto *Phi = dyn_cast<PHINode>(Shift.getOperand(0));
  auto *Load = dyn_cast<LoadInst>(Shift.getOperand(0));
  bool IsCarried = Phi && Phi->getParent() == L.getHeader();
  if (!IsCarried && !(Load && L.isLoopInvariant(Load->getPointerOperand())))
    return std::nullopt;
  // A hash shifts its state too, but counts elements rather than bits.
  auto CountsBits = [&](const Window &W) {
    Polynomial Step = W.Subject.coefficient(C.P.Memory.counterOf(L));
    return W.Closing && By > 1 && Step.isConstant() &&
           (uint64_t(Step.offset()) == By || uint64_t(Step.offset()) == -By);
  };
  if (!(IsCarried &&
        Phi->getIncomingValueForBlock(L.getLoopLatch()) == &Shift) &&
      none_of(C.P.Windows, CountsBits))
    return std::nullopt;
  return double(Shift.getType()->getScalarSizeInBits()) / double(By);
}

/// A loop that shifts its way through a word ends, on average, halfway.
static double limitByShifts(const Candidate &C, double Trips) {
  SymbolId Iteration = C.P.Memory.counterOf(C.Facts.L);
  for (BasicBlock *BB : C.P.Blocks)
    for (Instruction &I : *BB) {
      if (!I.isShift() || C.P.Repeats)
        continue;
      if (C.P.Forms.lookup(I.getOperand(1)).Sum.mentions(Iteration))
        Trips = std::min(Trips, I.getType()->getScalarSizeInBits() / 2.0);
      else if (std::optional<double> Most = bitBufferTrips(I, C))
        Trips = std::min(Trips, *Most / 2);
    }
  return Trips;
}

/// A run ends where a counter next takes a rare path, as in a bit writer's
/// `if (bits % 8 == 0) grow()`.
static double limitByPeriods(const Candidate &C, double Trips) {
  SymbolId Iteration = C.P.Memory.counterOf(C.Facts.L);
  for (BasicBlock *From : make_first_range(C.P.SideExits)) {
    Value *Counter;
    uint64_t Mask;
    MatchedPredicate Predicate;
    if (!match(
            From->getTerminator(),
            m_Br(m_ICmp(Predicate, m_And(m_Value(Counter), m_ConstantInt(Mask)),
                        m_Zero()),
                 m_BasicBlock(), m_BasicBlock())))
      continue;
    Polynomial Step = C.P.Forms.lookup(Counter).Sum.coefficient(Iteration);
    if (isMask_64(Mask) && Step.isConstant() && Step.offset() % 2)
      Trips = std::min(Trips, double(Mask));
  }
  return Trips;
}

/// An exit on data ends a search. Unless weights or a failing call show it to
/// be rare, LLVM takes that for one iteration in 32; in text it is sooner.
static double limitByExits(const Candidate &C, double Trips) {
  const Loop &L = C.Facts.L;
  auto Frequency = frequenciesOf(C.Facts, C.P);
  double Leaves = 0;
  unsigned Continues = 0;
  for (BasicBlock *BB : C.P.Blocks)
    for (BasicBlock *To : successors(BB))
      if (!L.contains(To) && C.P.Edges.contains({BB, To}) && !To->isEHPad()) {
        Leaves += Frequency.lookup(BB) *
                  C.Facts.A.BPI.getEdgeProbability(BB, To).getNumerator() /
                  BranchProbability::getDenominator();
        Continues += BB != L.getLoopLatch() && !L.isOutermost() &&
                     L.getParentLoop()->contains(To);
      }
  // LLVM makes an inner loop of one `continue` among several. The others are
  // its exits, and as likely as going on, whatever the count.
  bool IsCounted = C.P.Closes || C.P.End || !C.P.SideExits.empty();
  return IsCounted && Continues < SeveralContinues
             ? Trips
             : std::min(Trips, 0.25 / std::max(Leaves, 1 / Trips));
}

double froe::likelyTrips(const Candidate &C) {
  if (hasLongInnerLoops(C))
    return 0;
  Loop &L = C.Facts.L;
  double Trips = DefaultTrips;
  if (L.getHeader()->getParent()->hasProfileData())
    Trips = getLoopEstimatedTripCount(&L).value_or(DefaultTrips);
  if (unsigned Most = C.Facts.A.SE.getSmallConstantMaxTripCount(&L))
    Trips = std::min<double>(Trips, Most);
  for (auto Limit :
       {limitByWindows, limitByShifts, limitByPeriods, limitByExits})
    Trips = Limit(C, Trips);
  return Trips;
}
