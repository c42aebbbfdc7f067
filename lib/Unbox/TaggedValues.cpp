//===- TaggedValues.cpp - Keeps tagged and rotated values unboxed ---------===//
//
//     loop: s = phi(s0, b)               loop: u = phi(decode(s0), y)
//           u = decode(s)                      y = u + h
//           y = u + h             =>           if (!fits(y)) leave
//           if (!fits(y)) leave
//           b = encode(y)
//
// This needs `decode(encode(y)) == y` for each y that fits, which is proved bit
// by bit. The same proof removes a decoding within one iteration, and the tests
// of a word that has just been encoded. An exit that wants s encodes u again.
//
// Invariant: u is decode(s) in every iteration. Decoding is pure, so that is so
// in the first even if s0 is no valid encoding.
//
// Refused: an encoding that loses bits of some value that passes its guards, or
// that involves a second variable, memory or a call.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Effects.h"
#include "Remarks/Removals.h"
#include "Support/Compat.h"
#include "Support/Options.h"
#include "Unbox/Encodings.h"
#include "Unbox/Unbox.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

static constexpr unsigned MaxSliceSize = 256;

namespace {

struct UnboxedPhiPlan {
  Loop *L;
  PHINode *Boxed;
  /// What the latch encodes.
  Value *Plain;
  /// Functions of Boxed, each with what the latch knows it will be next: Plain,
  /// or for a test a constant.
  SmallMapVector<Instruction *, Value *, 4> Foreseen = {};
};

/// A value in a loop that equals its own root, or a constant.
using Cancellation = std::pair<Instruction *, Value *>;

} // namespace

static unsigned widthOf(const Value *V) {
  return V->getType()->getScalarSizeInBits();
}

/// \p V and what it is computed from, down to its root or to \p Stop.
static SmallSetVector<Value *, 16> stepsOf(const Encodings &All, Value *V,
                                           Value *Stop = nullptr) {
  SmallSetVector<Value *, 16> Steps;
  Steps.insert(V);
  for (unsigned N = 0; N < Steps.size(); ++N)
    if (Steps[N] != Stop && All.rootOf(Steps[N]) != Steps[N])
      for (Value *Operand : All.operandsOf(*cast<Instruction>(Steps[N])))
        if (!isa<Constant>(Operand))
          Steps.insert(Operand);
  return Steps;
}

static size_t costOf(const Encodings &All, Value *V, Value *From) {
  return count_if(stepsOf(All, V, From), [&](Value *Step) {
    return Step != From && !isa<BitCastInst>(Step);
  });
}

static SmallVector<Cancellation>
findCancellations(const Encodings &All, Value *Root,
                  ArrayRef<Instruction *> Family, const LoopInfo &LI) {
  auto IsInLoop = [&](Instruction *I) { return LI.getLoopFor(I->getParent()); };
  // The result of a round trip is used for something other than encoding.
  auto MayEqualRoot = [&](Instruction *I) {
    return widthOf(I) == widthOf(Root) && IsInLoop(I) &&
           any_of(I->users(), [&](User *U) { return All.rootOf(U) != Root; }) &&
           costOf(All, I, Root) >= 2;
  };
  auto IsTest = [&](Instruction *I) { return isa<CmpInst>(I) && IsInLoop(I); };
  if (none_of(Family, IsTest) || none_of(Family, MayEqualRoot))
    return {};
  Prover Proofs(All, Root);
  SmallVector<Cancellation> Found;
  for (Instruction *I : Family) {
    if (!IsTest(I) && !MayEqualRoot(I))
      continue;
    Bdd::Node Given = Proofs.reaching(I->getParent());
    if (!IsTest(I) && Proofs.areEqual(I, Root, Given))
      Found.emplace_back(I, Root);
    else if (IsTest(I))
      if (std::optional<bool> Truth = Proofs.truthOf(I, Given))
        Found.emplace_back(I, ConstantInt::getBool(I->getContext(), *Truth));
  }
  return Found;
}

static bool cancelRoundTrips(const Encodings &All, const LoopInfo &LI,
                             FunctionAnalysisManager &AM) {
  SmallVector<Cancellation> Found;
  for (const auto &[Root, Family] : All.Families)
    append_range(Found, findCancellations(All, Root, Family, LI));
  SmallVector<WeakTrackingVH> Dead;
  for (auto [I, Same] : Found) {
    if (!shouldTransform())
      break;
    if (isa<Constant>(Same))
      remarkOnRemoval(AM, "Guard", "removed a check that earlier ones imply",
                      "check", I);
    else
      remarkOnRemoval(AM, "Unboxed", "a value is used without being boxed",
                      "unboxing", I);
    IRBuilder<> B(I->getParent(), I->getInsertionPointAfterDef().value());
    I->replaceAllUsesWith(B.CreateBitCast(Same, I->getType()));
    Dead.push_back(I);
  }
  bool Changed = !Dead.empty();
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Dead);
  return Changed;
}

/// What one iteration of \p Plan's loop computes the plain value from, short of
/// anything that is foreseen.
static SmallSetVector<Value *, 16> sliceOf(const UnboxedPhiPlan &Plan) {
  SmallSetVector<Value *, 16> Slice;
  Slice.insert(Plan.Plain);
  for (unsigned N = 0; N < Slice.size() && N < MaxSliceSize; ++N)
    if (auto *I = dyn_cast<Instruction>(Slice[N]);
        I && !Plan.Foreseen.contains(I) && Plan.L->contains(I) &&
        (!isa<PHINode>(I) || I->getParent() != Plan.L->getHeader()))
      insertRange(Slice, I->operand_values());
  return Slice;
}

/// The values that \p Encoded may be an encoding of, the plainest first.
static SmallVector<Value *> plainValuesOf(const Encodings &All,
                                          Value *Encoded) {
  SmallVector<Value *> Plain;
  auto Steps = stepsOf(All, Encoded);
  for (Value *Step : reverse(Steps))
    if (Step != Encoded && widthOf(Step) > 1 && costOf(All, Encoded, Step) &&
        (Step == All.rootOf(Encoded) || impliesPoison(Step, Encoded)))
      Plain.push_back(Step);
  return Plain;
}

static std::optional<UnboxedPhiPlan> planUnboxedPhi(const Encodings &All,
                                                    Loop &L, PHINode &Boxed) {
  Value *Encoded = Boxed.getIncomingValueForBlock(L.getLoopLatch());
  auto Family = All.Families.find(&Boxed);
  Value *Root = All.rootOf(Encoded);
  if (Family == All.Families.end() || Root == Encoded)
    return std::nullopt;
  std::optional<Prover> Proofs;
  BasicBlock *Latch = L.getLoopLatch();
  for (Value *Plain : plainValuesOf(All, Encoded)) {
    UnboxedPhiPlan Plan{&L, &Boxed, Plain};
    auto Slice = sliceOf(Plan);
    auto MayDecode = [&](Instruction *I) {
      return I != Plain && I->getType() == Plain->getType() &&
             Slice.contains(I);
    };
    if (none_of(Family->second, MayDecode) ||
        !All.DT.dominates(Plain, Latch->getTerminator()))
      continue;
    if (!Proofs)
      Proofs.emplace(All, Root);
    Bdd::Node Given = Proofs->reaching(Latch, L.getHeader());
    Value *Candidates[] = {Plain, ConstantInt::getTrue(Boxed.getContext()),
                           ConstantInt::getFalse(Boxed.getContext())};
    for (Instruction *I : Family->second)
      for (Value *Next : Candidates)
        if (I != Plain && I->getType() == Next->getType() && L.contains(I) &&
            Proofs->roundTrips(Next, Encoded, I, Given))
          Plan.Foreseen.insert({I, Next});
    // It pays if the word drops out of the recurrence.
    if (is_contained(make_second_range(Plan.Foreseen), Plain) &&
        !sliceOf(Plan).contains(&Boxed))
      return Plan;
  }
  return std::nullopt;
}

/// Computes \p V again without branches, from the values given in \p Copies.
static Value *recompute(const Encodings &All, IRBuilder<> &B, Value *V,
                        SmallDenseMap<Value *, Value *> &Copies) {
  if (Value *Known = isa<Constant>(V) ? V : Copies.lookup(V))
    return Known;
  auto &I = *cast<Instruction>(V);
  SmallVector<Value *, 3> In = All.operandsOf(I);
  for (Value *&Operand : In)
    Operand = recompute(All, B, Operand, Copies);
  if (isa<PHINode>(I))
    return Copies[V] = B.CreateSelect(In[0], In[1], In[2]);
  Instruction *Copy = I.clone();
  for (auto [N, Operand] : enumerate(In))
    Copy->setOperand(N, Operand);
  Copy->dropPoisonGeneratingAnnotations();
  Copy->dropUBImplyingAttrsAndMetadata();
  return Copies[V] = B.Insert(Copy);
}

/// If only the exits still need the boxed phi, they box the plain one instead.
static void boxAtExits(const Encodings &All, const UnboxedPhiPlan &Plan,
                       PHINode &Unboxed) {
  Loop &L = *Plan.L;
  Value *Encoded = Plan.Boxed->getIncomingValueForBlock(L.getLoopLatch());
  auto IsOtherInput = [&](Value *Step) {
    return Step != Plan.Plain && All.rootOf(Step) == Step;
  };
  auto IsInside = [&](User *U) { return L.contains(cast<Instruction>(U)); };
  if (any_of(stepsOf(All, Encoded, Plan.Plain), IsOtherInput) ||
      any_of(Plan.Boxed->users(), IsInside))
    return;
  // The word that entered the loop need not be what its value encodes to.
  BasicBlock *Before = L.getLoopPredecessor();
  IRBuilder<> B(&Unboxed);
  PHINode *IsFirst = B.CreatePHI(B.getInt1Ty(), 2, "froe.first");
  IsFirst->addIncoming(B.getTrue(), Before);
  IsFirst->addIncoming(B.getFalse(), L.getLoopLatch());
  // LICM sinks this to the exits.
  B.SetInsertPoint(L.getHeader()->getFirstInsertionPt());
  SmallDenseMap<Value *, Value *> Copies = {{Plan.Plain, &Unboxed}};
  Value *Again =
      B.CreateSelect(IsFirst, Plan.Boxed->getIncomingValueForBlock(Before),
                     recompute(All, B, Encoded, Copies));
  Plan.Boxed->replaceAllUsesWith(Again);
}

static void apply(const Encodings &All, const UnboxedPhiPlan &Plan) {
  BasicBlock *Before = Plan.L->getLoopPredecessor();
  IRBuilder<> B(Before->getTerminator());
  SmallDenseMap<Value *, Value *> Copies = {
      {Plan.Boxed, Plan.Boxed->getIncomingValueForBlock(Before)}};
  SmallVector<PHINode *> Phis;
  PHINode *Unboxed = nullptr;
  for (auto [I, Next] : Plan.Foreseen) {
    PHINode *Phi = Phis.emplace_back(PHINode::Create(
        I->getType(), 2, "froe.unboxed", Plan.Boxed->getIterator()));
    Phi->addIncoming(recompute(All, B, I, Copies), Before);
    Phi->addIncoming(Next, Plan.L->getLoopLatch());
    if (Next == Plan.Plain)
      Unboxed = Phi;
  }
  SmallVector<WeakTrackingVH> Dead;
  for (auto [I, Phi] : zip_equal(make_first_range(Plan.Foreseen), Phis)) {
    I->replaceAllUsesWith(Phi);
    Dead.push_back(I);
  }
  WeakVH Boxed(Plan.Boxed), Kept(Unboxed);
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Dead);
  if (Boxed && Kept)
    boxAtExits(All, Plan, *Unboxed);
}

bool froe::unboxTaggedValues(Function &F, FunctionAnalysisManager &AM) {
  auto &LI = AM.getResult<LoopAnalysis>(F);
  if (!options().Carried || LI.empty())
    return false;
  auto &DT = AM.getResult<DominatorTreeAnalysis>(F);
  bool WithFloats = !usesX87(F, AM.getResult<TargetIRAnalysis>(F));
  std::optional<Encodings> All(std::in_place, F, DT, WithFloats);
  bool Changed = cancelRoundTrips(*All, LI, AM);
  if (Changed)
    All.emplace(F, DT, WithFloats);
  for (Loop *L : LI.getLoopsInPreorder()) {
    if (!L->getLoopPredecessor() || !L->getLoopLatch() ||
        !isa<BrInst>(L->getLoopPredecessor()->getTerminator()) ||
        !L->getHeader()->hasNPredecessors(2))
      continue;
    for (WeakVH &Phi :
         to_vector_of<WeakVH>(make_pointer_range(L->getHeader()->phis()))) {
      std::optional<UnboxedPhiPlan> Plan =
          Phi ? planUnboxedPhi(*All, *L, *cast<PHINode>(Phi)) : std::nullopt;
      if (!Plan || !shouldTransform())
        continue;
      remarkOnRemoval(AM, "Unboxed", "a value stays unboxed across iterations",
                      "unboxing", Plan->Foreseen.back().first);
      apply(*All, *Plan);
      All.emplace(F, DT, WithFloats);
      Changed = true;
    }
  }
  return Changed;
}
