//===- SteadyPass.cpp - Gives a function's loops a steady state -----------===//
//
// In a nest, the loop to split is the innermost one that runs long. For
//
//     for y: for x: for dy in -2..2: for dx in -2..2: if (x + dx >= 0) ...
//
// that is x. Conditions on y are invariant there, and conditions on dx are
// tested at both ends of its range. Where inner loops have only checks to lose,
// their tests are lifted to the loop around them in the same way.
//
//===----------------------------------------------------------------------===//

#include "Steady/SteadyPass.h"

#include "Analysis/TimeShares.h"
#include "Steady/Emit/Bypass.h"
#include "Steady/Emit/Pieces.h"
#include "Steady/Predict/Bypass.h"
#include "Steady/Remarks.h"
#include "Support/Options.h"
#include "Utils/Cloning.h"
#include "Utils/Marks.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace froe;

static constexpr unsigned ShortTrips = 16, MaxInnerDepth = 3;
static constexpr double ModestGain = 1.5;

namespace {

class LoopPicker {
public:
  LoopPicker(Function &F, FunctionAnalysisManager &AM, Rounds &R);
  void planAll();
  void addBypasses(Loop &L);
  bool isTaps(Loop &Inner) const;

  std::vector<LoopPlan> Plans;
  std::vector<Bypass> Bypasses;

private:
  bool hasFewTrips(const Loop &L) const;
  bool isShortPartOf(const Loop &Inner, const Loop &Outer) const;
  bool mayBeTaps(const LoopPlan &Own) const;
  unsigned budget() const { return std::min(R.Budget, options().Growth); }
  bool hasOnlyShortParts(const Loop &L) const;
  bool plan(Loop &L, bool IsEager);
  void lift(Loop &L, size_t First);
  void visit(Loop &L);
  void force(Loop &L);

  FunctionAnalysisManager &AM;
  Rounds &R;
  Analyses A;
  TimeShares Shares;
  OptimizationRemarkEmitter &ORE;
};

} // namespace

LoopPicker::LoopPicker(Function &F, FunctionAnalysisManager &AM, Rounds &R)
    : AM(AM), R(R), A(analysesOf(F, AM)), Shares(F, AM),
      ORE(AM.getResult<OptimizationRemarkEmitterAnalysis>(F)) {}

bool LoopPicker::hasFewTrips(const Loop &L) const {
  unsigned Most = A.SE.getSmallConstantMaxTripCount(&L);
  return Most && Most <= ShortTrips;
}

/// Whether a walk over \p Outer can follow \p Inner to its end.
static bool endsAtLatch(const Loop &Inner, const Loop &Outer) {
  SmallVector<Loop::Edge> Exits;
  Inner.getExitEdges(Exits);
  auto IsBreak = [&](const Loop::Edge &Exit) {
    return Exit.first != Inner.getLoopLatch() && Outer.contains(Exit.second);
  };
  return !isPiece(Inner) && Inner.isLoopSimplifyForm() &&
         Inner.isRotatedForm() && none_of(Exits, IsBreak);
}

/// The loops over a filter's taps: they are short, or at least store nothing
/// but a sum that some taps skip.
bool LoopPicker::isShortPartOf(const Loop &Inner, const Loop &Outer) const {
  auto Stores = [&](BasicBlock *BB) {
    bool IsSkipped = !A.DT.dominates(BB, Inner.getLoopLatch());
    return any_of(*BB, [&](Instruction &I) {
      return isa<StoreInst>(I) &&
             !(IsSkipped && Inner.isLoopInvariant(getPointerOperand(&I)));
    });
  };
  return Inner.getLoopDepth() <= Outer.getLoopDepth() + MaxInnerDepth &&
         all_of(Inner, [&](Loop *L) { return isShortPartOf(*L, Outer); }) &&
         endsAtLatch(Inner, Outer) &&
         (hasFewTrips(Inner) || none_of(Inner.blocks(), Stores));
}

/// Whether the loop around has taken this one for a few taps, or it is a sum
/// with borders, as a filter's is.
bool LoopPicker::mayBeTaps(const LoopPlan &Own) const {
  Loop *Around = Own.L->getParentLoop();
  if (!Around)
    return false;
  return isPiece(*Around) ||
         (Own.L->isInnermost() && Own.Versions.front().Cost.IsGuessed &&
          isShortPartOf(*Own.L, *Around));
}

/// Whether \p Own loses no check and has only a modest gain, or stays scalar
/// and is not inside a loop that counts its rounds.
static bool gainsLittle(const LoopPlan &Own, ScalarEvolution &SE) {
  auto IsModest = [](const Plan &P) {
    return P.Cost.Before < ModestGain * P.Cost.After &&
           !std::ranges::count(P.Removed, Removal::Check, &Removal::K);
  };
  if (all_of(Own.Versions, IsModest))
    return true;
  const Loop *Around = Own.L->getParentLoop();
  return all_of(Own.Versions,
                [](const Plan &P) { return P.Cost.LanesAfter == 1; }) &&
         (!Around || isa<SCEVCouldNotCompute>(
                         SE.getSymbolicMaxBackedgeTakenCount(Around)));
}

bool LoopPicker::plan(Loop &L, bool IsEager) {
  std::variant<LoopPlan, Refusal> Outcome = planLoop(L, A, budget(), IsEager);
  if (std::holds_alternative<LoopPlan>(Outcome) && isCold(L, AM))
    Outcome = Refusal{Refusal::Cold};
  if (auto *Own = std::get_if<LoopPlan>(&Outcome);
      Own && !IsEager && gainsLittle(*Own, A.SE) && Shares.isMinor(L))
    Outcome = Refusal{Refusal::Minor};
  if (auto *Why = std::get_if<Refusal>(&Outcome)) {
    if (R.IsFirst && L.isInnermost() && IsEager == options().Force)
      remarkOnRefusal(ORE, L, *Why);
    return false;
  }
  // In case these are a few taps, no pixel may pay for a test.
  LoopPlan &Own = std::get<LoopPlan>(Outcome);
  if (!IsEager && mayBeTaps(Own) && !findBypass(*L.getParentLoop(), &Own, A))
    return false;
  Plans.push_back(std::move(Own));
  R.Budget -= Plans.back().SizeAdded;
  return true;
}

/// Trades the plans from \p First on, those of the loops in \p L, for one.
void LoopPicker::lift(Loop &L, size_t First) {
  auto IsPlain = [&](Loop *Inner) {
    return Inner->isInnermost() && endsAtLatch(*Inner, L);
  };
  if (Plans.size() == First || isPiece(L) || !all_of(L, IsPlain))
    return;
  std::optional<LoopPlan> Lifted =
      liftPlans(L, ArrayRef(Plans).drop_front(First), A, budget());
  if (!Lifted)
    return;
  for (; Plans.size() > First; Plans.pop_back())
    R.Budget += Plans.back().SizeAdded;
  R.Budget -= Lifted->SizeAdded;
  Plans.push_back(std::move(*Lifted));
}

bool LoopPicker::hasOnlyShortParts(const Loop &L) const {
  return all_of(L, [&](Loop *Inner) { return isShortPartOf(*Inner, L); });
}

/// Plans the loops in \p L that have no plan because none would pay. All others
/// keep theirs, so that a test under -froe-force checks the code that ships.
void LoopPicker::force(Loop &L) {
  if (any_of(Plans, [&](const LoopPlan &Own) { return Own.L == &L; }))
    return;
  bool HoldsPlan =
      any_of(Plans, [&](const LoopPlan &Own) { return L.contains(Own.L); });
  if (HoldsPlan || isPiece(L) || !hasOnlyShortParts(L) ||
      !plan(L, /*IsEager=*/true))
    for (Loop *Inner : L)
      force(*Inner);
}

void LoopPicker::visit(Loop &L) {
  if (R.IsFirst && findOptionMDForLoop(&L, WantsLanesMark) && !isPiece(L) &&
      !isCold(L, AM)) {
    if (std::optional<LoopPlan> Own = planForLanes(L, A, budget())) {
      R.Budget -= Own->SizeAdded;
      return Plans.push_back(std::move(*Own));
    }
    // It may yet get lanes as it is. Otherwise the next round comes back.
    R.HasWaited = true;
    return;
  }
  if (!isPiece(L) && !hasFewTrips(L) && hasOnlyShortParts(L) &&
      plan(L, /*IsEager=*/false))
    return;
  size_t First = Plans.size();
  for (Loop *Inner : L)
    visit(*Inner);
  lift(L, First);
}

bool LoopPicker::isTaps(Loop &Inner) const {
  for (Loop *L = Inner.getParentLoop(); L; L = L->getParentLoop())
    if ((R.IsFirst && findOptionMDForLoop(L, WantsLanesMark)) ||
        (!isPiece(*L) && !hasFewTrips(*L) && hasOnlyShortParts(*L) &&
         std::holds_alternative<LoopPlan>(
             planLoop(*L, A, budget(), /*IsEager=*/false))))
      return true;
  return false;
}

bool froe::isTaps(Loop &Inner, FunctionAnalysisManager &AM, Rounds &R) {
  return LoopPicker(*Inner.getHeader()->getParent(), AM, R).isTaps(Inner);
}

void LoopPicker::planAll() {
  for (Loop *L : reverse(A.LI))
    visit(*L);
  if (options().Force)
    for (Loop *L : reverse(A.LI))
      force(*L);
  for_each(Plans, checkInvariants);
}

/// Gives the outermost nests that allow it an untouched copy for short loops.
void LoopPicker::addBypasses(Loop &L) {
  SmallVector<LoopPlan *> Inside;
  for (LoopPlan &Own : Plans)
    if (L.contains(Own.L))
      Inside.push_back(&Own);
  if (Inside.empty())
    return;
  unsigned Size = sizeOf(L);
  auto IsPiece = [](const Loop *Inner) { return isPiece(*Inner); };
  std::optional<Bypass> Found;
  if (Size + Inside.front()->SizeAdded <= options().Growth &&
      Size <= R.Budget &&
      none_of(drop_begin(L.getLoopsInPreorder()), IsPiece) && mayClone(L))
    Found = findBypass(
        L, SmallVector<const LoopPlan *>(Inside.begin(), Inside.end()), A);
  if (!Found) {
    for (Loop *Inner : L)
      addBypasses(*Inner);
    return;
  }
  R.Budget -= Size;
  Inside.front()->SizeAdded += Size;
  Inside.front()->IsBypassed = Inside.size() == 1;
  Bypasses.push_back(std::move(*Found));
}

void froe::printPlans(Function &F, FunctionAnalysisManager &AM, Rounds &R) {
  LoopPicker Picker(F, AM, R);
  Picker.planAll();
  for (const LoopPlan &Plans : Picker.Plans)
    print(errs(), Plans);
}

bool froe::addSteadyLoops(Function &F, FunctionAnalysisManager &AM, Rounds &R) {
  LoopPicker Picker(F, AM, R);
  Picker.planAll();
  std::vector<LoopPlan> &All = Picker.Plans;
  R.IsFirst = false;
  R.WantsAnother = std::exchange(R.HasWaited, false);
  erase_if(All, [](const LoopPlan &) { return !shouldTransform(); });
  if (All.empty())
    return false;
  for (Loop *L : reverse(AM.getResult<LoopAnalysis>(F)))
    Picker.addBypasses(*L);
  for (const LoopPlan &Plans : All) {
    remarkOnPlan(AM.getResult<OptimizationRemarkEmitterAnalysis>(F), Plans);
    R.WantsAnother |= !Plans.L->isInnermost() && !Plans.IsLifted;
  }

  for_each(Picker.Bypasses, buildBypass);
  std::vector<AllocaInst *> Temporaries;
  for (const LoopPlan &Plans : All) {
    restoreLCSSA(*Plans.L);
    buildPieces(Plans, Temporaries);
  }
  DominatorTree DT(F);
  PromoteMemToReg(Temporaries, DT);
  return true;
}
