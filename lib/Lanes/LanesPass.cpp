//===- LanesPass.cpp - Runs iterations of outer loops together ------------===//
//
// No compiler may reorder the sum in
//
//     for (i = 0; i < n; i++) {
//       float sum = 0;
//       for (k = 0; k < count; k++) sum += taps[k] * x[i + k];
//       y[i] = sum;
//     }
//
// but 32 such sums can be computed at once, each in its own order:
//
//     if (y misses x and taps)
//       for (; i + 32 <= n; i += 32) {
//         float32 sums = 0;
//         for (k = 0; k < count; k++) sums += taps[k] * x[i + k ...];
//         y[i ...] = sums;
//       }
//     the original loop, from i on;
//
// The invariant: a group starts only once it is certain that the original would
// run all of its iterations to their ends, and in any interleaving that keeps
// each one's own order. So it touches only what the original does, and a check
// that fails does so in unchanged code.
//
// Refused are nests with calls, atomics or a long `switch`; an exit that
// depends on what the nest computes; a value that passes from one iteration's
// inner loop to the next's; and stores that may meet other iterations'
// accesses.
//
//===----------------------------------------------------------------------===//

#include "Lanes/LanesPass.h"

#include "Lanes/Cost.h"
#include "Lanes/Emit/Groups.h"
#include "Lanes/Remarks.h"
#include "Lanes/Solve/Solve.h"
#include "Lanes/Switches.h"
#include "Support/Compat.h"
#include "Support/Options.h"
#include "Utils/Marks.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

#include <variant>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;
using namespace froe::lanes;

static constexpr double EntrySlots = 60;
/// An outer loop's tests fail more often, so it has to be clearly better.
static constexpr double OuterHandicap = 1.1;

namespace {

/// Plans for loops that are apart, and the slots that they save in one run of
/// the loop that holds them.
struct Choice {
  std::vector<Plan> Plans = {};
  double Saving = 0;
  /// The loops that wait for a steady copy.
  SmallVector<Loop *, 1> Waiting = {};
  SmallVector<std::pair<const Loop *, Refusal>, 1> Refusals = {};
};

class LoopPicker {
public:
  LoopPicker(Function &F, FunctionAnalysisManager &AM, LaneRounds::Stage Stage)
      : AM(AM), Stage(Stage), A(analysesOf(F, AM)) {}
  Choice choose(Loop &L);

private:
  bool isDue(Loop &L) const;
  std::variant<Plan, Refusal> solve(Loop &L, bool MayWait) const;

  FunctionAnalysisManager &AM;
  LaneRounds::Stage Stage;
  Analyses A;
};

} // namespace

/// Whether \p I updates one element on every iteration of \p Inner, as in
/// `c[i][j] += x`. The pointer to the row may be loaded anew each time.
static bool addsToCell(const Instruction &I, const Loop &Inner) {
  auto *Store = dyn_cast<StoreInst>(&I);
  auto *Sum =
      Store ? dyn_cast<FPMathOperator>(Store->getValueOperand()) : nullptr;
  if (!Sum || none_of(Sum->operand_values(), [&](const Value *V) {
        return getLoadStorePointerOperand(V) == Store->getPointerOperand();
      }))
    return false;
  auto *Element = dyn_cast<GetElementPtrInst>(Store->getPointerOperand());
  return !Element || all_of(Element->indices(), [&](Value *Index) {
    return Inner.isLoopInvariant(Index);
  });
}

/// Whether an inner loop of \p L carries a float, which LLVM leaves scalar.
static bool hasOrderedSum(const Loop &L) {
  return any_of(L, [](const Loop *Inner) {
    auto IsSum = [&](const Instruction &I) {
      return (isa<PHINode>(I) && I.getParent() == Inner->getHeader() &&
              I.getType()->isFloatingPointTy()) ||
             addsToCell(I, *Inner);
    };
    return Inner->isInnermost() && any_of(Inner->blocks(), [&](BasicBlock *BB) {
             return any_of(*BB, IsSum);
           });
  });
}

/// The same, at any depth.
static bool holdsOrderedSum(const Loop &L) {
  return hasOrderedSum(L) ||
         any_of(L, [](const Loop *Inner) { return holdsOrderedSum(*Inner); });
}

/// Whether \p Why is a call that a steady copy may do without, such as the one
/// that grows a vector.
static bool isRareCall(const Refusal &Why, const Loop &L, const Analyses &A) {
  return isa_and_nonnull<CallBase>(Why.At) && L.getLoopLatch() &&
         A.LI.getLoopFor(Why.At->getParent()) == &L &&
         !A.DT.dominates(Why.At->getParent(), L.getLoopLatch());
}

/// Whether \p L runs over the pixels of a row, around a plain loop whose count
/// is loaded again after each store. Once it is not, that loop can be
/// specialized.
static bool reloadsChannels(const Loop &L) {
  if (!options().Small || L.isOutermost() || L.getSubLoops().size() != 1)
    return false;
  const Loop &Inner = **L.begin();
  ICmpInst *Again = Inner.getLatchCmpInst();
  auto IsReloaded = [&](Value *Bound) {
    Value *Address;
    return match(Bound, m_ZExtOrSExtOrSelf(m_Load(m_Value(Address)))) &&
           !Inner.isLoopInvariant(Bound) && L.isLoopInvariant(Address);
  };
  return Inner.getNumBlocks() == 1 && Again &&
         any_of(Again->operand_values(), IsReloaded) &&
         count_if(*Inner.getHeader(), [](Instruction &I) {
           return isa<ICmpInst, MinMaxIntrinsic>(I);
         }) == 1;
}

/// Whether the nest chooses its way or its addresses by a counter for which
/// \p Counts holds.
static bool hasBorder(const Nest &N, const LoopFacts &Facts,
                      function_ref<bool(SymbolId)> Counts) {
  auto Moves = [&](Value *V) {
    auto At = N.Closed.find(V);
    return At != N.Closed.end() && At->second.Sum.mentions(Counts);
  };
  auto IsTest = [&](User *U) {
    auto *Branch = dyn_cast<BrInst>(U);
    const Loop *Own = Facts.A.LI.getLoopFor(cast<Instruction>(U)->getParent());
    return !Branch ||
           (Own && Own != N.L && !Own->isLoopExiting(Branch->getParent()));
  };
  auto IsBorder = [&](Instruction &I) {
    auto *Compare = dyn_cast<ICmpInst>(&I);
    bool Chooses =
        Compare
            ? Compare->isRelational() && any_of(I.users(), IsTest)
            : isa<MinMaxIntrinsic, SaturatingInst>(I) ||
                  (isa<IntrinsicInst>(I) &&
                   cast<IntrinsicInst>(I).getIntrinsicID() == Intrinsic::abs) ||
                  I.isIntDivRem();
    return Chooses && Facts.directs(&I) && any_of(I.operand_values(), Moves);
  };
  return any_of(N.Blocks,
                [&](BasicBlock *BB) { return any_of(*BB, IsBorder); });
}

/// Whether a steady copy would have much less in the way of lanes: no borders
/// that differ by lane, or no bounds and pointers that are loaded again.
static bool wantsSteadyCopy(const Nest &N, const LoopFacts &Facts,
                            bool IsRefused) {
  // An inner loop that writes a row, or a total of all lanes, is split by
  // itself.
  auto IsOwnWork = [&](const Access &A) {
    return A.IsStore && shareInnerLoop(N, *A.Inst, *A.Inst) &&
           (N.movesIn(A.Address.Sum,
                      *Facts.A.LI.getLoopFor(A.Inst->getParent())) ||
            N.Symbols->isFixed(A.Address.Sum));
  };
  if (hasBorder(N, Facts, [&](SymbolId Id) { return Id == N.Lane; }))
    return none_of(N.Memory.accesses(), IsOwnWork);
  return IsRefused && hasOrderedSum(*N.L) &&
         any_of(N.Memory.accesses(), [&](const Access &A) {
           return !A.IsStore && N.Symbols->isFixed(A.Address.Sum) &&
                  Facts.directs(A.Inst);
         });
}

std::variant<Plan, Refusal> LoopPicker::solve(Loop &L, bool MayWait) const {
  if (std::optional<Refusal> Why = checkStructure(L, A.LI))
    return MayWait && isRareCall(*Why, L, A) && hasOrderedSum(L)
               ? Refusal{Refusal::NotYet}
               : *Why;
  LoopFacts Facts(L, A);
  Plan P{Nest(L, A.LI)};
  P.SizeBefore = Facts.size();
  P.N.DeclaresAliasScopes = Facts.declaresAliasScopes();
  std::optional<Refusal> Why = findForms(P.N, Facts);
  if (!Why)
    Why = findShapes(P.N, Facts);
  if (!Why)
    Why = separateLanes(P.N, Facts);
  bool MayBeMended =
      !Why ||
      is_contained({Refusal::Uncounted, Refusal::DataExit, Refusal::Dependence},
                   Why->Why);
  if (MayWait && MayBeMended &&
      (reloadsChannels(L) || wantsSteadyCopy(P.N, Facts, Why.has_value())))
    return Refusal{Refusal::NotYet};
  if (Why)
    return *Why;
  // Inner loops gain more by losing their borders, unless they must stay
  // scalar.
  auto CountsInside = [&](SymbolId Id) {
    return Id != P.N.Lane && (*P.N.Symbols)[Id].K == Symbol::Counter;
  };
  if (Stage == LaneRounds::BeforeSteady && !options().Force &&
      !holdsOrderedSum(L) && hasBorder(P.N, Facts, CountsInside))
    return Refusal{Refusal::Unprofitable};
  // LLVM vectorizes arithmetic on a phase by itself.
  if (L.isInnermost() && none_of(P.N.Repeating, IsaPred<LoadInst>))
    return Refusal{Refusal::Unprofitable};
  return P;
}

/// Whether \p L has an index such as `i & 3`.
static bool hasShortPeriod(Loop &L, const Analyses &A) {
  auto IsPhase = [&](Instruction &I) {
    return shortPeriodOf(I) && I.getType()->isIntegerTy() &&
           A.SE.hasComputableLoopEvolution(A.SE.getSCEV(I.getOperand(0)), &L);
  };
  return any_of(L.blocks(),
                [&](BasicBlock *BB) { return any_of(*BB, IsPhase); });
}

bool LoopPicker::isDue(Loop &L) const {
  bool IsPiece = hasPieces(L);
  if (Stage == LaneRounds::Periods)
    return L.isInnermost() &&
           (!IsPiece || findOptionMDForLoop(&L, SteadyLoopMark)) &&
           hasShortPeriod(L, A);
  // After the steady loops, only what has waited for them is tried again.
  return !L.isInnermost() &&
         (Stage == LaneRounds::AfterSteady
              ? findOptionMDForLoop(&L, WantsLanesMark) != nullptr
              : !IsPiece);
}

Choice LoopPicker::choose(Loop &L) {
  Choice Inside;
  for (Loop *Inner : L) {
    Choice Own = choose(*Inner);
    append_range(Inside.Plans,
                 map_range(Own.Plans, [](Plan &P) { return std::move(P); }));
    append_range(Inside.Refusals, Own.Refusals);
    append_range(Inside.Waiting, Own.Waiting);
    Inside.Saving += Own.Saving;
  }
  if (!isDue(L) || !Inside.Waiting.empty() ||
      findOptionMDForLoop(&L, NoLanesMark) ||
      hasVectorizeTransformation(&L) == TM_SuppressedByUser ||
      getOptionalElementCountLoopAttribute(&L) == ElementCount::getFixed(1))
    return Inside;
  std::variant<Plan, Refusal> Outcome =
      solve(L, Stage == LaneRounds::BeforeSteady && Inside.Plans.empty());
  auto Refuse = [&](Refusal Why) {
    if (Why.Why == Refusal::NotYet)
      return Choice{.Waiting = {&L}};
    if (Inside.Plans.empty() && holdsOrderedSum(L))
      Inside.Refusals.push_back({&L, Why});
    return std::move(Inside);
  };
  if (auto *Why = std::get_if<Refusal>(&Outcome)) {
    Inside.Saving *= 64;
    return Refuse(*Why);
  }
  Plan &P = std::get<Plan>(Outcome);
  double Trips = likelyTrips(P.N, L);
  Inside.Saving *= Trips;
  bool Pays = chooseGroups(P, A, options().Force && Inside.Plans.empty());
  // What is left of the time, with the inner loops' plans and with this one.
  double Otherwise = Trips * P.Before - Inside.Saving;
  double Time = Trips * P.After + EntrySlots;
  if (Pays && Inside.Plans.empty())
    Pays = Time < Otherwise || options().Force;
  else
    Pays &= Time * OuterHandicap < Otherwise;
  if (!Pays)
    for (const Plan &Inner : Inside.Plans)
      if (!Inner.IsBlocking)
        if (std::optional<double> Share = chooseBlocking(P, Inner, A)) {
          Time = Otherwise * *Share;
          Pays = true;
          break;
        }
  if (!Pays || isCold(L, AM))
    return Refuse({Refusal::Unprofitable});
  if (P.SizeAdded > options().Growth)
    return Refuse({Refusal::TooLarge});
  Choice Own;
  Own.Saving = Trips * P.Before - Time;
  Own.Plans.push_back(std::move(P));
  return Own;
}

static bool allowsLanes(const Function &F) {
  return !F.hasFnAttribute(Attribute::StrictFP) &&
         F.getDataLayout().getPointerSizeInBits() == 64;
}

bool froe::lowerSwitchesForLanes(Function &F, FunctionAnalysisManager &AM) {
  if (!options().Lanes || !allowsLanes(F))
    return false;
  const LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
  SmallSetVector<SwitchInst *, 2> Found;
  for (Loop *L : LI.getLoopsInPreorder())
    if (hasOrderedSum(*L) && !findOptionMDForLoop(L, NoLanesMark) &&
        !findUnsupported(*L))
      insertRange(Found, findShortSwitches(*L, LI));
  if (Found.empty() || !shouldTransform())
    return false;
  for (SwitchInst *Switch : Found)
    lowerSwitch(*Switch);
  return true;
}

bool froe::addLanes(Function &F, FunctionAnalysisManager &AM, LaneRounds &R) {
  bool IsFirst = !std::exchange(R.WantsAnother, false);
  LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
  bool ForPeriods = R.Now == LaneRounds::Periods;
  if (!(ForPeriods ? options().Small : options().Lanes) || !allowsLanes(F) ||
      (!ForPeriods && all_of(LI, std::mem_fn(&Loop::isInnermost))))
    return false;
  auto &ORE = AM.getResult<OptimizationRemarkEmitterAnalysis>(F);
  LoopPicker Picker(F, AM, R.Now);
  std::vector<Plan> All;
  for (Loop *L : reverse(LI)) {
    Choice Chosen = Picker.choose(*L);
    for (Plan &P : Chosen.Plans)
      if (P.SizeAdded > R.Budget) {
        Chosen.Refusals.push_back({P.N.L, {Refusal::TooLarge}});
      } else if (shouldTransform()) {
        R.Budget -= P.SizeAdded;
        R.WantsAnother |= P.IsBlocking;
        remarkOnPlan(ORE, P);
        All.push_back(std::move(P));
      }
    for (Loop *Own : Chosen.Waiting) {
      markLoop(*Own->getLoopLatch()->getTerminator(), Own->getLoopID(),
               {WantsLanesMark});
      R.WaitsForSteady = true;
    }
    for (auto [Refused, Why] : Chosen.Refusals)
      if (IsFirst && !ForPeriods)
        remarkOnRefusal(ORE, *Refused, Why);
  }
  if (All.empty())
    return false;
  std::vector<AllocaInst *> Temporaries;
  for (const Plan &P : All)
    buildGroups(P, Temporaries);
  DominatorTree DT(F);
  PromoteMemToReg(Temporaries, DT);
  return true;
}
