//===- Reroll.cpp - Channels that are treated alike -----------------------===//
//
//     for (p = 0; p < n; p++)
//       out[p].r = f(in[p].r), out[p].g = f(in[p].g), out[p].b = f(in[p].b);
//
// needs shuffles to vectorize, and `for (k = 0; k < 3*n; k++) out[k] =
// f(in[k])` does not. The invariant: accesses change their order only within
// one pixel, and the new loop runs only if no channel is stored where another
// is loaded.
//
// Refused are loops with branches, other effects, carried values or results,
// and channels that differ in any operation or constant.
//
//===----------------------------------------------------------------------===//

#include "Analysis/LoopFacts.h"
#include "Small/Small.h"
#include "Support/Compat.h"
#include "Support/Options.h"
#include "Utils/Cloning.h"
#include "Utils/Marks.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace froe;

static constexpr size_t MaxChannels = 4;

namespace {

struct RerollPlan {
  Loop *L;
  unsigned Channels;
  const SCEV *Again;
  /// The instructions of the first channel, each with its like in the others.
  MapVector<Instruction *, SmallVector<Instruction *, 3>> Likes = {};
  /// Where its loads start, and last of all its store.
  MapVector<Instruction *, const SCEV *> Starts = {};
};

/// Compares one channel with the first.
struct Likeness {
  bool operator()(Value *First, Value *Other);

  RerollPlan &P;
  ScalarEvolution &SE;
  int64_t Channel;
  MapVector<Instruction *, Instruction *> Pairs = {};
};

} // namespace

static int64_t bytesOf(const Instruction &Access) {
  return Access.getDataLayout().getTypeStoreSize(getLoadStoreType(&Access));
}

/// The first address of \p Access, if it steps over all the channels.
static const SCEV *startOf(Instruction &Access, const RerollPlan &P,
                           ScalarEvolution &SE) {
  Value *Pointer = getLoadStorePointerOperand(&Access);
  auto *Address = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Pointer));
  bool Steps = Address && Address->getLoop() == P.L &&
               !getLoadStoreAddressSpace(&Access) &&
               Address->getStepRecurrence(SE) ==
                   SE.getConstant(APInt(64, P.Channels * bytesOf(Access)));
  return Steps ? Address->getStart() : nullptr;
}

bool Likeness::operator()(Value *First, Value *Other) {
  if (P.L->isLoopInvariant(First) || P.L->isLoopInvariant(Other))
    return First == Other;
  auto *I = cast<Instruction>(First), *Like = cast<Instruction>(Other);
  if (auto [At, IsNew] = Pairs.try_emplace(I, Like); !IsNew)
    return At->second == Like;
  if (isa<PHINode, FreezeInst>(I) ||
      !I->isSameOperationAs(Like, Instruction::CompareIgnoringAlignment))
    return false;
  if (!isa<LoadInst, StoreInst>(I))
    return std::ranges::equal(I->operand_values(), Like->operand_values(),
                              std::ref(*this));
  const SCEV *Start = startOf(*I, P, SE), *Later = startOf(*Like, P, SE);
  if (!Start || !Later ||
      SE.getMinusSCEV(Later, Start) !=
          SE.getConstant(APInt(64, Channel * bytesOf(*I))) ||
      (isa<StoreInst>(I) && !(*this)(I->getOperand(0), Like->getOperand(0))))
    return false;
  P.Starts[I] = Start;
  return true;
}

static std::optional<RerollPlan> planReroll(Loop &L, const Analyses &A) {
  if (L.getNumBlocks() != 1 || !L.isLoopSimplifyForm() || !mayClone(L) ||
      !L.getExitBlock() || !isa<BrInst>(L.getHeader()->getTerminator()) ||
      !L.getExitBlock()->phis().empty() ||
      hasVectorizeTransformation(&L) != TM_Unspecified)
    return std::nullopt;
  SmallVector<Instruction *, MaxChannels> Stores;
  for (Instruction &I : *L.getHeader())
    if (I.isVolatile() || I.isAtomic() ||
        (!isa<LoadInst, StoreInst>(I) &&
         (I.mayHaveSideEffects() || I.mayReadFromMemory())))
      return std::nullopt;
    else if (isa<LoadInst, StoreInst>(I) &&
             getLoadStoreType(&I)->isScalableTy())
      return std::nullopt;
    else if (isa<StoreInst>(I))
      Stores.push_back(&I);
  if (Stores.size() < 2 || Stores.size() > MaxChannels)
    return std::nullopt;
  RerollPlan P{&L, unsigned(Stores.size()), A.SE.getBackedgeTakenCount(&L)};
  if (isa<SCEVCouldNotCompute>(P.Again) ||
      A.SE.getTypeSizeInBits(P.Again->getType()) > 64 ||
      !all_of(Stores, [&](Instruction *I) { return startOf(*I, P, A.SE); }))
    return std::nullopt;
  auto OffsetOf = [&](Instruction *Store) {
    std::optional<APInt> Offset = A.SE.computeConstantDifference(
        startOf(*Store, P, A.SE), startOf(*Stores[0], P, A.SE));
    return Offset ? Offset->getSExtValue() : 0;
  };
  SmallVector<Instruction *, MaxChannels> Ordered = Stores;
  std::ranges::sort(Ordered, {}, OffsetOf);
  for (unsigned Channel : seq(1u, P.Channels)) {
    Likeness Alike{P, A.SE, Channel};
    if (!Alike(Ordered[0], Ordered[Channel]))
      return std::nullopt;
    for (auto [First, Like] : Alike.Pairs)
      P.Likes[First].push_back(Like);
  }
  return isVectorizable(L, A) ? std::optional(std::move(P)) : std::nullopt;
}

/// Whether no channel is stored where another of the same pixel is loaded.
static Value *areChannelsApart(const RerollPlan &P, IRBuilderBase &B,
                               Value *Total,
                               const DenseMap<Instruction *, Value *> &Firsts) {
  Instruction *Store = P.Starts.back().first;
  auto AddressOf = [&](Instruction *I) {
    return B.CreatePtrToInt(Firsts.at(I), B.getInt64Ty());
  };
  Value *All = B.getTrue();
  for (Instruction *Load : drop_end(make_first_range(P.Starts))) {
    Value *Ahead = B.CreateSub(AddressOf(Store), AddressOf(Load));
    // Streams of one size keep their distance, so one pixel stands for all.
    bool KeepPace = bytesOf(*Load) == bytesOf(*Store);
    auto LengthOf = [&](Instruction *I) {
      return B.CreateMul(KeepPace ? B.getInt64(P.Channels) : Total,
                         B.getInt64(bytesOf(*I)));
    };
    Value *Apart =
        B.CreateAnd(B.CreateICmpUGE(Ahead, LengthOf(Load)),
                    B.CreateICmpUGE(B.CreateNeg(Ahead), LengthOf(Store)));
    All = B.CreateAnd(All, KeepPace ? B.CreateOr(Apart, B.CreateIsNull(Ahead))
                                    : Apart);
  }
  return All;
}

static void reroll(const RerollPlan &P, SCEVExpander &Code) {
  BasicBlock *Old = P.L->getHeader(), *Before = P.L->getLoopPreheader();
  IRBuilder<> B(Before->getTerminator());
  DenseMap<Instruction *, Value *> Firsts;
  for (auto [Access, Start] : P.Starts)
    Firsts[Access] =
        Code.expandCodeFor(Start, nullptr, Before->getTerminator());
  Value *Pixels =
      B.CreateAdd(B.CreateZExt(Code.expandCodeFor(P.Again, nullptr,
                                                  Before->getTerminator()),
                               B.getInt64Ty()),
                  B.getInt64(1));
  Value *Total = B.CreateMul(Pixels, B.getInt64(P.Channels));
  BasicBlock *New = BasicBlock::Create(B.getContext(), "froe.elements",
                                       Old->getParent(), Old);
  B.CreateCondBr(B.CreateFreeze(areChannelsApart(P, B, Total, Firsts)), New,
                 Old);
  Before->getTerminator()->eraseFromParent();

  B.SetInsertPoint(New);
  PHINode *Element = B.CreatePHI(B.getInt64Ty(), 2, "froe.element");
  DenseMap<Value *, Value *> Copies;
  for (Instruction &I : *Old) {
    if (!P.Likes.contains(&I))
      continue;
    B.SetCurrentDebugLocation(I.getDebugLoc());
    Instruction *Own = I.clone();
    Own->dropUBImplyingAttrsAndUnknownMetadata();
    for (Instruction *Like : P.Likes.lookup(&I))
      Own->andIRFlags(Like);
    for (Use &U : Own->operands())
      if (Value *Copy = Copies.lookup(U))
        U.set(Copy);
    if (Value *First = Firsts.lookup(&I)) {
      Own->setOperand(
          isa<StoreInst>(I),
          B.CreatePtrAdd(First, B.CreateMul(Element, B.getInt64(bytesOf(I))),
                         "", GEPNoWrapFlags::inBounds()));
      setAlignment(*Own,
                   commonAlignment(getLoadStoreAlignment(&I), bytesOf(I)));
    }
    Copies[&I] = B.Insert(Own, I.getName());
  }
  Value *Next = B.CreateNUWAdd(Element, B.getInt64(1));
  Element->addIncoming(B.getInt64(0), Before);
  Element->addIncoming(Next, New);
  markLoop(
      *B.CreateCondBr(B.CreateICmpNE(Next, Total), New, P.L->getExitBlock()),
      P.L->getLoopID(), {PieceMark});
  // What overlaps so closely would not vectorize anyway.
  markLoop(*Old->getTerminator(), P.L->getLoopID(),
           {PieceMark, "llvm.loop.disable_nonforced"});
}

bool froe::rerollChannels(Function &F, FunctionAnalysisManager &AM) {
  if (!options().Small || F.getDataLayout().getIndexSizeInBits(0) != 64)
    return false;
  Analyses A = analysesOf(F, AM);
  SCEVExpander Code = scevExpander(A.SE);
  // Each rewrite outdates the analyses, so the caller asks again for the next.
  for (Loop *L : A.LI.getLoopsInPreorder()) {
    std::optional<RerollPlan> P = planReroll(*L, A);
    auto IsSafe = [&](const SCEV *S) {
      return Code.isSafeToExpandAt(S, L->getLoopPreheader()->getTerminator());
    };
    if (!P || !IsSafe(P->Again) ||
        !all_of(make_second_range(P->Starts), IsSafe) || isCold(*L, AM) ||
        !shouldTransform())
      continue;
    AM.getResult<OptimizationRemarkEmitterAnalysis>(F).emit([&] {
      return OptimizationRemark("froe", "Rerolled", L->getStartLoc(),
                                L->getHeader())
             << "runs its " << ore::NV("Channels", P->Channels)
             << " like channels as one row of elements";
    });
    reroll(*P, Code);
    return true;
  }
  return false;
}
