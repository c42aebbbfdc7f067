//===- Cost.cpp - Whether groups pay, and how large they are --------------===//

#include "Scans/Forms.h"
#include "Scans/Path.h"
#include "Scans/Planner.h"
#include "Support/Compat.h"
#include "Support/Options.h"

#include "llvm/Analysis/IVDescriptors.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;
using namespace froe::scans;

/// A larger group fails more often, and a smaller one is mostly overhead.
static constexpr unsigned MaxLanes = 32, MaxLanesOfSum = 64;
static constexpr unsigned MaxParts = 4, MaxPartsWithStores = 2,
                          MaxPartsOfSum = 8;
/// In instructions: what a group should not exceed, and what it spends on its
/// own branches.
static constexpr unsigned LargeGroup = 48, GroupOverhead = 4;
/// A group must be this many times as fast as its iterations, since some fail.
static constexpr unsigned LeastGain = 2;
/// Up to this cost, an iteration runs much faster unrolled, which repays a
/// short scan for the test ahead of it and for the registers that groups need.
static constexpr unsigned TinyIteration = 10;
/// A loop must be able to run this many groups.
static constexpr unsigned LeastGroups = 3;
/// Where data both ends a scan and interrupts it, few groups pass in a row.
/// Each must then be this long to repay the attempts.
static constexpr unsigned LeastInterruptedGroup = 8;

bool scans::isBeyondVectorizer(Loop &L, const Analyses &A) {
  // LLVM knows a minimum with its index, but takes few such loops.
  auto HasIndex = [&](PHINode &Phi) {
    RecurrenceDescriptor Reduction;
    return RecurrenceDescriptor::isReductionPHI(&Phi, &L, Reduction, nullptr,
                                                nullptr, &A.DT, &A.SE) &&
           decidesIndex(Reduction);
  };
  // It takes one minimum of floats that may be NaN, but not two.
  auto MayMeetNaN = [&](PHINode &Phi) {
    Value *Next = Phi.getIncomingValueForBlock(L.getLoopLatch());
    return isa<FPMathOperator>(Next) &&
           !cast<FPMathOperator>(Next)->hasNoNaNs() && challengeOf(*Next);
  };
  return !isVectorizable(L, A) ||
         count_if(L.getHeader()->phis(), MayMeetNaN) > 1 ||
         any_of(L.getHeader()->phis(), HasIndex);
}

static unsigned bitsOf(const Plan &P, Type *Ty) {
  return P.L->getHeader()->getDataLayout().getTypeSizeInBits(Ty);
}

/// About how many instructions \p N takes for one part of a group.
static InstructionCost costOf(const Plan &P, const Node &N, unsigned Register,
                              const TargetTransformInfo &TTI) {
  constexpr auto Kind = TargetTransformInfo::TCK_RecipThroughput;
  auto Wide = [&](Type *Ty) { return FixedVectorType::get(Ty, P.Width); };
  auto Registers = [&](Type *Ty) {
    return divideCeil(bitsOf(P, Ty) * P.Width, Register);
  };
  auto *I = dyn_cast_if_present<Instruction>(N.V);
  if (N.K == Node::Scalar)
    return P.formOf(N.V).Step ? 2 * Registers(N.V->getType()) : 0;
  if (!I)
    return N.K != Node::Not;
  Type *Ty = I->getType();
  switch (N.K) {
  case Node::Load: {
    int64_t Step = P.formOf(getLoadStorePointerOperand(I)).Step;
    unsigned Spacing =
        std::abs(Step) * 8 / (bitsOf(P, Ty) * P.LanesPerIteration);
    return Registers(Ty) *
           (2 * std::max(Spacing, overlapOf(cast<LoadInst>(*I), Step)) - 1);
  }
  case Node::Checked: {
    auto *Operation = cast<BinaryOpIntrinsic>(I->getOperand(0));
    Type *Own = Operation->getLHS()->getType();
    // The flag needs a product's upper half, which no vector has for 64 bits.
    unsigned Factor = !Ty->isIntegerTy(1)                            ? 1
                      : Operation->getBinaryOp() != Instruction::Mul ? 3
                      : Own->isIntegerTy(64)                         ? 8
                                                                     : 2;
    return TTI.getArithmeticInstrCost(Operation->getBinaryOp(), Wide(Own),
                                      Kind) *
           Factor;
  }
  case Node::Narrowed:
    return 0;
  case Node::Carried:
  case Node::Root:
    return 2 * Registers(Ty);
  default:
    break;
  }
  if (auto *Call = dyn_cast<IntrinsicInst>(I)) {
    SmallVector<Type *> Types(map_range(
        Call->args(), [&](Value *V) -> Type * { return Wide(V->getType()); }));
    // The widener does with a clamp what the back end would do lane by lane.
    if (is_contained({Intrinsic::fptosi_sat, Intrinsic::fptoui_sat},
                     Call->getIntrinsicID()) &&
        bitsOf(P, Ty) <= 16)
      return 4 * Registers(Call->getArgOperand(0)->getType());
    if (Call->getIntrinsicID() == Intrinsic::sqrt)
      return 2 * Registers(Ty);
    return TTI.getIntrinsicInstrCost(
        IntrinsicCostAttributes(Call->getIntrinsicID(), Wide(Ty), Types), Kind);
  }
  if (isa<BinaryOperator>(I) && !Ty->isIntegerTy(1))
    return TTI.getArithmeticInstrCost(
        I->getOpcode(), Wide(Ty), Kind, {},
        TargetTransformInfo::getOperandInfo(I->getOperand(1)));
  Type *From = I->getOperand(0)->getType();
  if (isa<CastInst>(I) && !From->isIntegerTy(1))
    return TTI.getCastInstrCost(I->getOpcode(), Wide(Ty), Wide(From),
                                TargetTransformInfo::CastContextHint::None,
                                Kind);
  if (auto *Compare = dyn_cast<CmpInst>(I))
    return TTI.getCmpSelInstrCost(I->getOpcode(), Wide(From), Wide(Ty),
                                  Compare->getPredicate(), Kind);
  return isa<FreezeInst>(I) ? 0 : Registers(Ty);
}

/// About how many instructions an ordinary iteration takes by itself.
static InstructionCost scalarCost(const Path &Usual,
                                  const TargetTransformInfo &TTI) {
  InstructionCost Total = 0;
  for (BasicBlock *BB : Usual.Likeliest)
    for (Instruction &I : *BB)
      if (auto *Switch = dyn_cast<SwitchInst>(&I))
        Total += std::min(2 * Switch->getNumCases(), 5u);
      else if (isa<CallBase, BrInst>(I))
        Total += !isa<AssumeInst, NoAliasScopeDeclInst, PseudoProbeInst>(I);
      else
        Total += TTI.getInstructionCost(
            &I, TargetTransformInfo::TCK_RecipThroughput);
  return Total;
}

std::optional<Refusal> scans::planWidth(Plan &P, const Path &Usual,
                                        const Analyses &A) {
  unsigned Register =
      A.TTI.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector);
  SmallVector<const Node *> Live = P.liveNodes();
  unsigned Narrowest = UINT_MAX;
  for (const Node *N : Live)
    if (N->K == Node::Load)
      Narrowest = std::min(Narrowest, bitsOf(P, N->V->getType()));
  if (Narrowest == UINT_MAX)
    return Refusal{Refusal::NotAScan};
  P.Width = std::min(Register / Narrowest, MaxLanes);

  InstructionCost Part = P.Events.size() + 3 * P.Sums.size();
  for (const Node *N : Live)
    Part += costOf(P, *N, Register, A.TTI);
  for (StoreInst *Store : make_first_range(P.Stores))
    Part += divideCeil(bitsOf(P, getLoadStoreType(Store)) * P.Width, Register);
  bool OnlySums = P.Stores.empty() && P.Events.empty();
  P.Parts = OnlySums     ? std::min(MaxPartsOfSum, MaxLanesOfSum / P.Width)
            : P.isPure() ? std::min(MaxParts, MaxLanes / P.Width)
                         : std::min(MaxPartsWithStores, MaxLanes / P.Width);
  while (P.Parts > 1 && Part * P.Parts > LargeGroup)
    P.Parts /= 2;

  InstructionCost Overhead = GroupOverhead + 4 * P.Sums.size();
  if (P.readsAhead() && P.Granule * 8 <= Register * MaxParts) {
    // A group fills a granule. Two streams would seldom be aligned alike.
    const Stream &S = P.Streams.front();
    P.Parts = 1;
    P.FillsGranule = true;
    if (P.Streams.size() > 1 || S.Anchor < S.Bytes.Low ||
        S.Anchor >= S.Bytes.High ||
        S.Bytes.High - S.Bytes.Low != std::abs(S.Bytes.Step) ||
        P.iterations() * std::abs(S.Bytes.Step) != P.Granule)
      return Refusal{Refusal::Unprofitable};
  }
  if (P.iterations() < 2)
    return Refusal{Refusal::Unprofitable};
  P.UnrollsWarmup = P.EventsLeave && scalarCost(Usual, A.TTI) <= TinyIteration;
  if (options().Force)
    return std::nullopt;

  if (P.readsAhead() && !P.EventsLeave &&
      P.iterations() < LeastInterruptedGroup)
    return Refusal{Refusal::Unprofitable};
  uint64_t Most = A.SE.getSmallConstantMaxTripCount(P.L);
  for (const Stream &S : P.Streams)
    if (uint64_t Fits = S.ObjectSize / std::abs(S.Bytes.Step); S.Object)
      Most = Most ? std::min(Most, Fits) : Fits;
  if ((Most && Most < uint64_t(LeastGroups) * P.iterations()) ||
      (Part * P.Parts + Overhead) * LeastGain >
          scalarCost(Usual, A.TTI) * P.iterations())
    return Refusal{Refusal::Unprofitable};
  return std::nullopt;
}
