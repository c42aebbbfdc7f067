//===- RegionsPass.cpp - Cuts loops where their conditions turn -----------===//
//
//     for (j = 0; j < n; j++)             for (j = 0; j < min(i, n); j++) A;
//       if (j < i) A;             =>      if (j < n) B, j++;
//       else if (j == i) B;               for (; j < n; j++) C;
//       else C;
//
// A steady loop finds its run of iterations by trying, which takes an entry for
// each attempt. Where the conditions depend on the counter alone, the places at
// which they turn can be computed once.
//
// Refused: a loop that has calls or much other work, or no count; one that
// leaves a value behind that it does not carry; one that would stay scalar and
// keep most of its work; and a filter's taps, if the loop around them gets a
// steady state.
//
//===----------------------------------------------------------------------===//

#include "Regions/RegionsPass.h"

#include "Regions/Plan.h"
#include "Remarks/Removals.h"
#include "Steady/Predict/Regions.h"
#include "Support/Compat.h"
#include "Support/Options.h"
#include "Utils/Cloning.h"
#include "Utils/Marks.h"
#include "Utils/TripCount.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/IVDescriptors.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace froe;
using regions::Region;

/// Beside more instructions than this, a branch that is predicted costs
/// nothing.
static constexpr unsigned MaxBodySize = 150;

static bool hasPlainShape(Loop &L, const Analyses &A) {
  if (!L.isInnermost() || !L.isLoopSimplifyForm() || !L.isRotatedForm() ||
      !isa<BrInst>(L.getLoopLatch()->getTerminator()) ||
      L.getHeader()->isEHPad() || sizeOf(L) > MaxBodySize || !mayClone(L))
    return false;
  LoopBlocksRPO Order(&L);
  Order.perform(&A.LI);
  return !containsIrreducibleCFG<const BasicBlock *>(Order, A.LI);
}

/// The last iteration may be skipped, so nothing else of it is known.
static bool leavesOnlyItsState(const Loop &L) {
  BasicBlock *Latch = L.getLoopLatch();
  auto IsState = [&](PHINode &Result) {
    Value *Final = Result.getIncomingValueForBlock(Latch);
    return L.isLoopInvariant(Final) ||
           any_of(L.getHeader()->phis(), [&](PHINode &Phi) {
             return Phi.getIncomingValueForBlock(Latch) == Final;
           });
  };
  return all_of(successors(Latch), [&](BasicBlock *To) {
    return L.contains(To) || all_of(To->phis(), IsState);
  });
}

/// Each region pays for a vector loop's start and remainder. Masks let stock
/// do with one of each.
static unsigned fewestTrips(const regions::Cuts &P, const LoopFacts &Facts) {
  constexpr unsigned SetUp = 12, PerScalarLoop = 4, VectorsPerLoop = 3;
  if (options().MinTrips)
    return std::min<uint64_t>(options().MinTrips, P.MaxTrips);
  unsigned Loops = count_if(
      P.Regions, [](const Region &R) { return !R.IsIdle && !R.IsSingle; });
  uint64_t Widest = 8;
  bool Gathers = false;
  for (BasicBlock *BB : Facts.blocks())
    for (Instruction &I : *BB) {
      Gathers |=
          clampsIndex(I, Facts) || (isa<SelectInst>(I) && Facts.addresses(&I));
      if (isa<LoadInst, StoreInst>(I))
        Widest = std::max<uint64_t>(
            Widest, getLoadStoreType(&I)->getScalarSizeInBits());
    }
  unsigned Lanes = Facts.A.TTI.getRegisterBitWidth(
                       TargetTransformInfo::RGK_FixedWidthVector) /
                   Widest;
  bool HasMasks = !Gathers && isVectorizable(Facts.L, Facts.A);
  return std::max(SetUp + PerScalarLoop * Loops,
                  HasMasks ? VectorsPerLoop * Lanes * Loops : 0);
}

/// Whether the regions save only branches that are predicted, because a running
/// sum keeps them scalar.
static bool savesLittle(const regions::Cuts &P, const Analyses &A) {
  Loop &L = *P.L;
  auto IsRunning = [&](PHINode &Phi) {
    auto *Next = dyn_cast<BinaryOperator>(
        Phi.getIncomingValueForBlock(L.getLoopLatch()));
    RecurrenceDescriptor Reduction;
    return Next && !P.Steps.contains(&Phi) &&
           !RecurrenceDescriptor::isReductionPHI(&Phi, &L, Reduction, nullptr,
                                                 nullptr, &A.DT, &A.SE) &&
           !RecurrenceDescriptor::isFixedOrderRecurrence(&Phi, &L, &A.DT);
  };
  return any_of(L.getHeader()->phis(), IsRunning) &&
         all_of(P.Regions, [&](const Region &R) {
           return !R.IsIdle && (R.IsSingle || 3 * R.Size > 2 * sizeOf(L));
         });
}

static std::optional<regions::Cuts> planRegions(Loop &L, const Analyses &A) {
  if (!mayRunLong(L) || !hasPlainShape(L, A) || !leavesOnlyItsState(L) ||
      !canExpandLast(L, A.SE.getExitCount(&L, L.getLoopLatch()), A.SE))
    return std::nullopt;
  LoopFacts Facts(L, A);
  if (Facts.hasCalls())
    return std::nullopt;
  // The taps of a wide filter would need an entry for each pixel.
  bool IsFilter = !L.isOutermost() && none_of(L.blocks(), [](BasicBlock *BB) {
    return any_of(*BB, std::mem_fn(&Instruction::mayWriteToMemory));
  });
  std::optional<regions::Cuts> P =
      regions::findRegions(Facts, /*AtClamps=*/IsFilter);
  if (!P || (!options().Force && savesLittle(*P, A)))
    return std::nullopt;
  // What a steady loop or lanes have left over is cut only to skip some of it.
  if (IsFilter && hasPieces(*L.getParentLoop()) &&
      none_of(P->Regions, std::mem_fn(&Region::IsIdle)))
    return std::nullopt;
  P->Marks = findFalseMarks(Facts);
  P->MinTrips = fewestTrips(*P, Facts);
  unsigned Most = A.SE.getSmallConstantMaxTripCount(&L);
  return Most && Most < P->MinTrips ? std::nullopt : std::move(P);
}

static void remarkOnRegions(FunctionAnalysisManager &AM,
                            const regions::Cuts &P) {
  SmallSetVector<Instruction *, 8> Decided;
  for (const Region &R : P.Regions)
    for (const regions::Substitute &S : R.Substitutes)
      Decided.insert(S.Of);
  size_t Idle = count_if(P.Regions, std::mem_fn(&Region::IsIdle));
  std::string Message =
      "loop cut into " + utostr(P.Regions.size()) + " regions";
  if (Idle)
    Message += ", skipping " + utostr(Idle) + " where it does nothing";
  remarkOnRemoval(AM, "Regions", Message, "branch", Decided.getArrayRef());
}

/// LLVM hoists the bounds of the regions out of the loops around them, where a
/// nest of short rows would pay for them. Returns the nest that
/// should then run in a copy instead, if any, and whether its rows are short.
static std::pair<Loop *, Value *>
testShortNest(const regions::Cuts &P, ScalarEvolution &SE, unsigned &Budget) {
  const SCEV *Last = SE.getExitCount(P.L, P.L->getLoopLatch());
  SCEVExpander Code = scevExpander(SE);
  Loop *Nest = nullptr;
  for (Loop *Around = P.L->getParentLoop();
       Around && !isa<SCEVConstant>(Last) && Around->isLoopSimplifyForm() &&
       SE.isLoopInvariant(Last, Around) &&
       Code.isSafeToExpandAt(Last,
                             Around->getLoopPreheader()->getTerminator()) &&
       isa<BrInst>(Around->getLoopPreheader()->getTerminator()) &&
       !hasPieces(*Around) &&
       sizeOf(*Around) <= std::min(Budget, 2 * MaxBodySize) &&
       mayClone(*Around) && Around->getSubLoops().size() == 1;
       Around = Around->getParentLoop())
    Nest = Around;
  if (!Nest || options().MinTrips)
    return {};
  Budget -= sizeOf(*Nest);
  BasicBlock *Before = Nest->getLoopPreheader();
  IRBuilder<> B(Before->getTerminator());
  Value *Known = B.CreateFreeze(
      Code.expandCodeFor(Last, nullptr, Before->getTerminator()));
  Value *IsShort = B.CreateICmpULT(B.CreateZExtOrTrunc(Known, B.getInt64Ty()),
                                   B.getInt64(P.MinTrips - 1));
  return {Nest, IsShort};
}

bool froe::cutIntoRegions(Function &F, FunctionAnalysisManager &AM, Rounds &R) {
  if (!options().Range || !options().Regions)
    return false;
  Analyses A = analysesOf(F, AM);
  std::vector<regions::Cuts> Plans;
  for (Loop *L : A.LI.getLoopsInPreorder()) {
    std::optional<regions::Cuts> P = planRegions(*L, A);
    if (!P)
      continue;
    unsigned Size = 0;
    for (const Region &Own : P->Regions)
      Size += Own.IsIdle ? 0 : Own.Size;
    if (Size > std::min(R.Budget, options().Growth) || isCold(*L, AM) ||
        isTaps(*L, AM, R) || !shouldTransform())
      continue;
    R.Budget -= Size;
    remarkOnRegions(AM, *P);
    Plans.push_back(std::move(*P));
  }
  if (Plans.empty())
    return false;
  SmallVector<Value *> Lasts;
  for (const regions::Cuts &P : Plans)
    Lasts.push_back(
        expandLast(*P.L, A.SE.getExitCount(P.L, P.L->getLoopLatch()), A.SE));
  // SCEV is right only until the first copy is made.
  SmallVector<std::pair<Loop *, Value *>> Bypasses;
  for (const regions::Cuts &P : Plans)
    Bypasses.push_back(testShortNest(P, A.SE, R.Budget));
  for (auto [Nest, IsShort] : Bypasses)
    if (Nest)
      bypassIfShort(*Nest, IsShort);
  std::vector<AllocaInst *> Temporaries;
  for (auto [P, Last] : zip_equal(Plans, Lasts)) {
    restoreLCSSA(*P.L);
    buildRegions(P, Last, Temporaries);
  }
  DominatorTree DT(F);
  PromoteMemToReg(Temporaries, DT);
  return true;
}
