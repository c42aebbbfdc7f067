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
// Refused are nests with calls, atomics or a `switch`; an exit that depends on
// what the nest computes; a value that passes from one iteration's inner loop
// to the next's; and stores that may meet other iterations' accesses.
//
//===----------------------------------------------------------------------===//

#include "Lanes/LanesPass.h"

#include "Lanes/Cost.h"
#include "Lanes/Emit/Groups.h"
#include "Lanes/Remarks.h"
#include "Lanes/Solve/Solve.h"
#include "Support/Options.h"
#include "Utils/Cloning.h"
#include "Utils/Marks.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace froe;
using namespace froe::lanes;

static constexpr unsigned MaxDepth = 6, MaxBlocks = 96, MaxAccesses = 96;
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
      : AM(AM), Stage(Stage), A{AM.getResult<LoopAnalysis>(F),
                                AM.getResult<DominatorTreeAnalysis>(F),
                                AM.getResult<ScalarEvolutionAnalysis>(F),
                                AM.getResult<AAManager>(F),
                                AM.getResult<TargetLibraryAnalysis>(F),
                                AM.getResult<TargetIRAnalysis>(F),
                                AM.getResult<BranchProbabilityAnalysis>(F),
                                AM.getResult<LoopAccessAnalysis>(F)} {}
  Choice choose(Loop &L);

private:
  std::optional<Refusal> checkStructure(Loop &L) const;
  std::variant<Plan, Refusal> solve(Loop &L, bool MayWait) const;

  FunctionAnalysisManager &AM;
  LaneRounds::Stage Stage;
  Analyses A;
};

} // namespace

std::optional<Refusal> LoopPicker::checkStructure(Loop &L) const {
  if (L.getNumBlocks() > MaxBlocks)
    return Refusal{Refusal::TooLarge};
  unsigned Accesses = 0;
  for (BasicBlock *BB : L.blocks()) {
    for (Instruction &I : *BB) {
      Accesses += isa<LoadInst, StoreInst>(I);
      if (isa<InvokeInst>(I) ||
          (isa<CallInst>(I) && !isa<IntrinsicInst>(I) && I.mayReadFromMemory()))
        return Refusal{Refusal::Unsupported, &I};
    }
    auto *Branch = dyn_cast<BranchInst>(BB->getTerminator());
    if (!Branch || (Branch->isConditional() && all_equal(successors(BB))))
      return Refusal{Refusal::Irregular};
  }
  if (Accesses > MaxAccesses)
    return Refusal{Refusal::TooLarge};
  LoopBlocksRPO Order(&L);
  Order.perform(&A.LI);
  if (!mayClone(L) || containsIrreducibleCFG<const BasicBlock *>(Order, A.LI) ||
      any_of(L.getLoopsInPreorder(), [&](Loop *Own) {
        return !Own->isLoopSimplifyForm() ||
               A.LI.getLoopFor(Own->getLoopLatch()) != Own ||
               Own->getLoopDepth() >= L.getLoopDepth() + MaxDepth;
      }))
    return Refusal{Refusal::Irregular};
  // LLVM would reorder a sum as it was asked to, or warn that it cannot.
  for (Loop *Own : L.getLoopsInPreorder())
    if (hasUnrollAndJamTransformation(Own) == TM_ForcedByUser ||
        (Own != &L && (hasVectorizeTransformation(Own) & TM_Enable ||
                       hasDistributeTransformation(Own) == TM_ForcedByUser)))
      return Refusal{Refusal::Pragma};
  return std::nullopt;
}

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

/// Whether \p Why is a call that a steady copy may do without, such as the one
/// that grows a vector.
static bool isRareCall(const Refusal &Why, const Loop &L, const Analyses &A) {
  return isa_and_nonnull<CallBase>(Why.At) && L.getLoopLatch() &&
         A.LI.getLoopFor(Why.At->getParent()) == &L &&
         !A.DT.dominates(Why.At->getParent(), L.getLoopLatch());
}

/// Whether a steady copy would have much less in the way of lanes: no borders
/// that differ by lane, or no bounds and pointers that are loaded again.
static bool wantsSteadyCopy(const Nest &N, const LoopFacts &Facts,
                            bool IsRefused) {
  auto MovesByLane = [&](Value *V) {
    return N.Closed.contains(V) && N.isVarying(V);
  };
  auto IsBorder = [&](Instruction &I) {
    auto *Compare = dyn_cast<ICmpInst>(&I);
    auto IsTest = [&](User *U) {
      auto *Branch = dyn_cast<BranchInst>(U);
      const Loop *Own =
          Facts.A.LI.getLoopFor(cast<Instruction>(U)->getParent());
      return !Branch ||
             (Own && Own != N.L && !Own->isLoopExiting(Branch->getParent()));
    };
    bool Chooses =
        Compare ? Compare->isRelational() && any_of(I.users(), IsTest)
                : isa<MinMaxIntrinsic, SaturatingInst>(I) || I.isIntDivRem();
    return Chooses && Facts.directs(&I) &&
           any_of(I.operand_values(), MovesByLane);
  };
  if (any_of(N.Blocks, [&](BasicBlock *BB) { return any_of(*BB, IsBorder); }))
    return none_of(N.Memory.accesses(), [&](const Access &A) {
      return A.IsStore &&
             N.movesIn(A.Address.Sum,
                       *Facts.A.LI.getLoopFor(A.Inst->getParent())) &&
             shareInnerLoop(N, *A.Inst, *A.Inst);
    });
  return IsRefused && hasOrderedSum(*N.L) &&
         any_of(N.Memory.accesses(), [&](const Access &A) {
           return !A.IsStore && N.Symbols->isFixed(A.Address.Sum) &&
                  Facts.directs(A.Inst);
         });
}

std::variant<Plan, Refusal> LoopPicker::solve(Loop &L, bool MayWait) const {
  if (std::optional<Refusal> Why = checkStructure(L))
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
  if (MayWait && MayBeMended && wantsSteadyCopy(P.N, Facts, Why.has_value()))
    return Refusal{Refusal::NotYet};
  if (Why)
    return *Why;
  return P;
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
  // After the steady loops, only what has waited for them is tried again.
  bool IsDue = Stage == LaneRounds::AfterSteady
                   ? findOptionMDForLoop(&L, WantsLanesMark) != nullptr
                   : !findOptionMDForLoop(&L, PieceMark);
  if (L.isInnermost() || !IsDue || !Inside.Waiting.empty() ||
      findOptionMDForLoop(&L, NoLanesMark) ||
      hasVectorizeTransformation(&L) == TM_SuppressedByUser ||
      getOptionalElementCountLoopAttribute(&L) == ElementCount::getFixed(1))
    return Inside;
  std::variant<Plan, Refusal> Outcome =
      solve(L, Stage == LaneRounds::BeforeSteady && Inside.Plans.empty());
  auto Refuse = [&](Refusal Why) {
    if (Why.Why == Refusal::NotYet)
      return Choice{.Waiting = {&L}};
    if (Inside.Plans.empty() &&
        any_of(L.getLoopsInPreorder(),
               [](const Loop *Own) { return hasOrderedSum(*Own); }))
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

bool froe::addLanes(Function &F, FunctionAnalysisManager &AM, LaneRounds &R) {
  bool IsFirst = !std::exchange(R.WantsAnother, false);
  LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
  if (!options().Lanes || F.hasFnAttribute(Attribute::StrictFP) ||
      F.getDataLayout().getPointerSizeInBits() != 64 ||
      all_of(LI, std::mem_fn(&Loop::isInnermost)))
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
      if (IsFirst)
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
