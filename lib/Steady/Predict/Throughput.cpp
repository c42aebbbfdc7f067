//===- Throughput.cpp - The time of one iteration -------------------------===//

#include "Steady/Predict/Throughput.h"
#include "Support/Compat.h"

#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;
using namespace froe;

// What TargetTransformInfo does not say, or says is free.
static constexpr double SlotsPerCycle = 4, CallSlots = 25, StoreSlots = 2;
static constexpr double BackEdgeSlots = 2, SlowPathSlots = 5;
/// Vector instructions have fewer ports than scalar ones.
static constexpr double VectorSlots = 1.5;
static constexpr double FloatLatency = 3, LoadLatency = 4;
/// From a store to a load of the same integer, and of the same float.
static constexpr double IntegerForwarding = 2, FloatForwarding = 8;
/// Setting up and leaving an inner loop, in scalars and in vectors.
static constexpr double InnerLoopSlots = 4, InnerVectorLoopSlots = 25;
/// A store to another row waits for a cache line, however little else there is.
static constexpr double CacheLineSlots = 16;
/// A masked store takes AMD's cores this many times what the tables say.
static constexpr double SlowMaskedStore = 5;
/// The operations that stand for a call of `floor` in vectors.
static constexpr double RoundingSteps = 8;
static constexpr double Impossible = 1e6;

static constexpr auto Reciprocal = TargetTransformInfo::TCK_RecipThroughput;
using Stream = LoopModel::Stream;

namespace {

class Timer {
public:
  Timer(const LoopModel &Model, const LoopFacts &Facts, const Plan &P,
        const Frequencies &Frequency, double InnerTrips)
      : Model(Model), Facts(Facts), P(P), TTI(Facts.A.TTI),
        InnerTrips(InnerTrips), Frequency(Frequency) {}
  Throughput run();

private:
  bool isInlineCopy(const Instruction &I) const;
  bool isMultiplication(const Instruction &I) const;
  double scalarSlots(const Instruction &I) const;
  double latencyOf(const Instruction &I) const;
  double accessSlots(const Instruction &I, unsigned Lanes, bool IsMasked) const;
  double vectorSlots(const Instruction &I, unsigned Lanes, bool IsMasked) const;
  double recurrenceSlots(const Loop &L) const;
  double memorySlots(const Loop &L) const;
  double tripsOf(const Loop &Inner) const;
  double scalarIteration(const Loop &L);
  double vectorIteration(const Loop &L, unsigned Lanes) const;
  unsigned widestLanes(const Loop &L) const;
  std::pair<double, unsigned> bestIteration(const Loop &L, double Scalar) const;

  const LoopModel &Model;
  const LoopFacts &Facts;
  const Plan &P;
  const TargetTransformInfo &TTI;
  const double InnerTrips;
  const Frequencies &Frequency;
  Throughput Result{};
};

} // namespace

static double slotsOf(InstructionCost Cost) {
  return Cost.isValid() ? double(valueOfCost(Cost)) : Impossible;
}

Frequencies froe::frequenciesOf(const LoopFacts &Facts, const Plan &P,
                                bool IsLean) {
  const LoopInfo &LI = Facts.A.LI;
  // Relative to the outermost header, as if each inner loop ran once.
  Frequencies Reach{{Facts.L.getHeader(), 1}}, Own;
  for (BasicBlock *BB : P.Blocks) {
    double Here = Reach.lookup(BB), Total = 0;
    double Top = Reach.lookup(LI.getLoopFor(BB)->getHeader());
    Own[BB] = LI.isLoopHeader(BB) ? 1 : Top > 0 ? Here / Top : 0;
    SmallMapVector<BasicBlock *, double, 4> Weights;
    for (BasicBlock *To : successors(BB))
      if (P.Edges.contains({BB, To}) && !P.SideExits.contains({BB, To}) &&
          Facts.L.contains(To) && !Facts.isBackEdge(BB, To))
        Weights[To] = 1 + Facts.A.BPI.getEdgeProbability(BB, To).getNumerator();
    // The test around an inner loop is no branch on data.
    auto Length = [&](BasicBlock *To) {
      return Facts.pathsFrom(To).FewestInstructions;
    };
    if (IsLean && Weights.size() > 1 &&
        !hasBranchWeightMD(*BB->getTerminator()) &&
        !P.Replaced.contains(
            dyn_cast<Instruction>(BB->getTerminator()->getOperand(0))) &&
        !Facts.L.isLoopInvariant(BB->getTerminator()->getOperand(0)))
      min_element(Weights, [&](auto &One, auto &Other) {
        return Length(One.first) < Length(Other.first);
      })->second *= 100;
    for (double Weight : make_second_range(Weights))
      Total += Weight;
    for (auto [To, Weight] : Weights)
      Reach[To] += Here * Weight / Total;
  }
  return Own;
}

/// Whether \p I copies or fills so few bytes that it needs no call.
bool Timer::isInlineCopy(const Instruction &I) const {
  constexpr uint64_t MaxInline = 64;
  auto *Bulk = dyn_cast<MemIntrinsic>(&I);
  if (!Bulk || (!Model.IsSteady && !isa<Constant>(Bulk->getLength())))
    return false;
  auto At = P.Forms.find(Bulk->getLength());
  return At != P.Forms.end() && At->second.Sum.isConstant() &&
         uint64_t(At->second.Sum.offset()) <= MaxInline;
}

/// Whether \p I is a division that will end up as a multiplication.
bool Timer::isMultiplication(const Instruction &I) const {
  if (!mayDivideByMultiplying(I))
    return false;
  auto At = P.Replaced.find(dyn_cast<Instruction>(I.getOperand(1)));
  return Facts.L.isLoopInvariant(I.getOperand(1)) ||
         (Model.IsSteady && At != P.Replaced.end() &&
          P.Memory.symbols().isFixed(At->second.Sum));
}

double Timer::scalarSlots(const Instruction &I) const {
  if (Model.Blends.contains(&I))
    return 2;
  if (Model.Copies.contains(&I) ||
      isa<PHINode, GetElementPtrInst, FreezeInst>(I))
    return 0;
  if (Model.Counters.contains(&I))
    return !all_of(I.users(), IsaPred<GetElementPtrInst>);
  if (isInlineCopy(I))
    return 2 * StoreSlots;
  if (Facts.isCall(I) || Facts.isHeapTraffic(I) || isa<MemIntrinsic>(I))
    return CallSlots;
  if (I.isTerminator())
    return Facts.A.LI.getLoopFor(I.getParent())->isLoopLatch(I.getParent()) ? 0
                                                                            : 1;
  if (isa<StoreInst>(I))
    return StoreSlots;
  if (I.isIntDivRem())
    return isa<Constant>(I.getOperand(1)) ? 5 : DivisionSlots;
  return std::min(slotsOf(TTI.getInstructionCost(&I, Reciprocal)), CallSlots);
}

double Timer::latencyOf(const Instruction &I) const {
  if (Model.Blends.contains(&I))
    return 1;
  if (Model.Copies.contains(&I) || isa<PHINode, LoadInst, StoreInst>(I))
    return isa<LoadInst>(I) && !Model.Copies.contains(&I) ? LoadLatency : 0;
  double Slots = scalarSlots(I);
  // A move between an integer register and a vector one.
  if (isa<BitCastInst>(I) && Facts.boxesFloat(I))
    return FloatLatency;
  if (isa<FPMathOperator>(I) || I.getOpcode() == Instruction::Mul)
    return std::max(FloatLatency, Slots);
  return I.isIntDivRem() ? Slots / 2 : std::min(Slots, 2.0);
}

double Timer::accessSlots(const Instruction &I, unsigned Lanes,
                          bool IsMasked) const {
  bool IsStore = isa<StoreInst>(I);
  Type *Element = getLoadStoreType(&I);
  if (!VectorType::isValidElementType(Element))
    return Impossible;
  auto *Ty = FixedVectorType::get(Element, Lanes);
  Align Alignment = getLoadStoreAlignment(&I);
  unsigned Space = getLoadStoreAddressSpace(&I);
  auto [Kind, Factor] = lookupOr(Model.Streams, &I, Stream{Stream::Scattered});
  if (auto *Load = dyn_cast<LoadInst>(&I); Load && Kind == Stream::Invariant)
    IsMasked &= !isDereferenceablePointer(Load->getPointerOperand(), Element,
                                          I.getDataLayout());
  bool IsDense = Kind == Stream::Forward || Kind == Stream::Backward;
  bool HasMask = IsDense && hasMaskedAccess(TTI, IsStore, Ty, Alignment, Space);
  // Without masks, the vectorizer branches around each lane of a store, and
  // gives up on a load.
  if (IsMasked && !HasMask)
    return IsStore ? 5 * Lanes : Impossible;
  if (Kind == Stream::Invariant)
    return 2;
  // A store must not write the gaps between its lanes.
  if (Kind == Stream::Scattered || (Kind == Stream::Interleaved && IsStore))
    return 2.5 * Lanes;
  double Slots = slotsOf(
      IsMasked ? maskedCost(TTI, IsStore, Ty, Alignment, Space)
               : TTI.getMemoryOpCost(I.getOpcode(), Ty, Alignment, Space));
  // The steady loop must gain there too, and stock may be running elsewhere.
  if (IsMasked && IsStore && Model.IsSteady)
    Slots *= SlowMaskedStore;
  if (Kind != Stream::Forward)
    Slots += slotsOf(reversalCost(TTI, Ty));
  return Slots * Factor;
}

double Timer::vectorSlots(const Instruction &I, unsigned Lanes,
                          bool IsMasked) const {
  auto Wide = [Lanes](Type *Ty) -> Type * {
    return VectorType::isValidElementType(Ty) ? FixedVectorType::get(Ty, Lanes)
                                              : Ty;
  };
  const Loop *L = Facts.A.LI.getLoopFor(I.getParent());
  Type *Ty = Wide(I.getType()), *Mask = Wide(Type::getInt1Ty(I.getContext()));
  if (Model.Copies.contains(&I) || isa<GetElementPtrInst, FreezeInst>(I) ||
      I.isTerminator())
    return 0;
  // Exit tests and addresses stay scalar.
  auto IsExit = [&](const User *U) {
    return isa<BrInst>(U) && L->isLoopExiting(cast<BrInst>(U)->getParent());
  };
  auto StaysScalar = [&](const User *U) {
    auto *User = cast<Instruction>(U);
    return isa<GetElementPtrInst>(U) || !Model.Work.contains(User) ||
           Model.Counters.contains(User) || IsExit(U) ||
           (isa<ICmpInst>(U) && all_of(U->users(), IsExit));
  };
  if ((Model.Counters.contains(&I) || isa<ICmpInst>(I)) &&
      all_of(I.users(), StaysScalar))
    return 0;
  if (Model.Counters.contains(&I))
    return slotsOf(TTI.getArithmeticInstrCost(Instruction::Add, Ty));
  if (Model.Blends.contains(&I) && isa<StoreInst>(I))
    return 2;
  if (isa<LoadInst, StoreInst>(I))
    return accessSlots(
        I, Lanes, IsMasked && !(Model.IsSteady && P.Unmasked.contains(&I)));
  if (isa<PHINode>(I) && I.getParent() == L->getHeader())
    return 0;
  if (isa<PHINode, SelectInst>(I))
    return (isa<PHINode>(I)
                ? std::max<size_t>(
                      Model.Work.at(&I).size() - Model.Blends.contains(&I), 1) -
                      1
                : 1) *
           slotsOf(TTI.getCmpSelInstrCost(Instruction::Select, Ty, Mask,
                                          CmpInst::BAD_ICMP_PREDICATE));
  if (auto *Compare = dyn_cast<CmpInst>(&I))
    return slotsOf(TTI.getCmpSelInstrCost(I.getOpcode(),
                                          Wide(I.getOperand(0)->getType()),
                                          Mask, Compare->getPredicate()));
  if (isa<CastInst>(I))
    return slotsOf(TTI.getCastInstrCost(
        I.getOpcode(), Ty, Wide(I.getOperand(0)->getType()),
        TargetTransformInfo::CastContextHint::Normal, Reciprocal));
  if (mayRoundByAdding(I, TTI))
    return RoundingSteps * slotsOf(TTI.getArithmeticInstrCost(Instruction::FAdd,
                                                              Ty, Reciprocal));
  if (auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    SmallVector<Type *, 3> Types;
    for (const Use &Argument : Call->args())
      Types.push_back(
          Call->paramHasAttr(Argument.getOperandNo(), Attribute::ImmArg)
              ? Argument->getType()
              : Wide(Argument->getType()));
    return slotsOf(TTI.getIntrinsicInstrCost(
        {Call->getIntrinsicID(), Ty, Types}, Reciprocal));
  }
  if (isMultiplication(I))
    return slotsOf(TTI.getArithmeticInstrCost(
        I.getOpcode(), Ty, Reciprocal, {},
        {TargetTransformInfo::OK_UniformConstantValue}));
  if (I.isIntDivRem() && !isa<Constant>(I.getOperand(1)))
    return DivisionSlots * Lanes;
  if (!I.isBinaryOp() && !I.isUnaryOp())
    return Impossible;
  return slotsOf(TTI.getArithmeticInstrCost(
      I.getOpcode(), Ty, Reciprocal,
      TargetTransformInfo::getOperandInfo(I.getOperand(0)),
      TargetTransformInfo::getOperandInfo(
          I.getOperand(I.getNumOperands() - 1))));
}

/// The longest wait of an iteration of \p L for the ones before it.
double Timer::recurrenceSlots(const Loop &L) const {
  double Longest = 0;
  SmallPtrSet<const Instruction *, 8> Starts;
  for (const LoopModel::Recurrence &R : Model.Recurrences)
    if (!R.ThroughMemory)
      Starts.insert(R.To);
  for (const LoopModel::Recurrence &R : Model.Recurrences) {
    if (!Model.Work.contains(R.To) ||
        Facts.A.LI.getLoopFor(R.To->getParent()) != &L)
      continue;
    P.Memory.symbols().Steps.spend(Model.Work.size() / 4);
    double Forwarding =
        R.To->getType()->isIntOrPtrTy() ? IntegerForwarding : FloatForwarding;
    DenseMap<const Value *, double> Ready{
        {R.To, R.ThroughMemory ? Forwarding : 0}};
    for (BasicBlock *BB : Model.Blocks)
      for (Instruction &I : *BB) {
        auto At = Model.Work.find(&I);
        if (At == Model.Work.end() || !Frequency.lookup(BB) || &I == R.To ||
            Starts.contains(&I))
          continue;
        for (Value *Operand : At->second)
          if (auto Earlier = Ready.find(Operand); Earlier != Ready.end()) {
            double Time =
                Earlier->second +
                latencyOf(I) *
                    (Model.Blends.contains(&I) ? 1 : Frequency.lookup(BB));
            Ready[&I] = std::max(Ready.lookup(&I), Time);
          }
      }
    Longest = std::max(Longest, Ready.lookup(R.From) / R.Distance);
  }
  return Longest * SlotsPerCycle;
}

double Timer::memorySlots(const Loop &L) const {
  constexpr int64_t CacheLine = 64;
  SymbolId Counter = P.Memory.counterOf(L);
  double Slots = 0;
  for (const AccessGroup &Group : P.Memory.groups()) {
    Polynomial Step = Group.Anchor.coefficient(Counter);
    if (Group.hasStore() && L.isInnermost() &&
        (!Step.isConstant() || Step.offset() >= CacheLine ||
         Step.offset() <= -CacheLine))
      Slots += CacheLineSlots;
  }
  return Slots;
}

double Timer::tripsOf(const Loop &Inner) const {
  Polynomial Extent = P.extentOf(Inner);
  return Extent.isConstant() ? double(Extent.offset() + 1) : InnerTrips;
}

double Timer::scalarIteration(const Loop &L) {
  double Slots = 0;
  for (BasicBlock *BB : P.Blocks) {
    if (Facts.A.LI.getLoopFor(BB) != &L)
      continue;
    for (Instruction &I : *BB)
      if (Model.Work.contains(&I)) {
        Slots += (Model.Blends.contains(&I) ? 1 : Frequency.lookup(BB)) *
                 scalarSlots(I);
        Result.HasCalls |= Facts.isCall(I) && !isInlineCopy(I);
      }
    if (Model.Work.contains(BB->getTerminator()) && !L.isLoopExiting(BB) &&
        !P.Taken.contains(BB->getTerminator()))
      Result.Branches += Frequency.lookup(BB);
  }
  bool IsOutermost = &L == &Facts.L;
  for (Loop *Inner : L) {
    double Entries = Frequency.lookup(Inner->getLoopPreheader());
    if (!Frequency.contains(Inner->getHeader()))
      continue;
    double Each = scalarIteration(*Inner), Trips = tripsOf(*Inner);
    if (Model.IsSteady && P.extentOf(*Inner).isConstant()) {
      Slots += Entries * Trips * Each;
      continue;
    }
    // The iterations of a short inner loop overlap with those of the next.
    Each += BackEdgeSlots;
    if (Trips > 2 * FloatLatency)
      Each = std::max(Each, recurrenceSlots(*Inner));
    auto [Best, Lanes] = bestIteration(*Inner, Each);
    double Whole = InnerLoopSlots + Trips * std::max(Each, Best);
    if (Lanes > 1) {
      Result.InnerLanes = std::max(Result.InnerLanes, Lanes);
      Whole = std::min(Whole, InnerVectorLoopSlots + Trips * Best +
                                  Lanes / 2.0 * Each);
    }
    Slots += Entries * Whole;
  }
  if (!IsOutermost)
    return Slots;
  return std::max(Slots + BackEdgeSlots + Model.SlowPaths * SlowPathSlots,
                  recurrenceSlots(L));
}

/// Every block runs, under a mask unless each iteration reaches it.
double Timer::vectorIteration(const Loop &L, unsigned Lanes) const {
  double Slots = 0;
  for (BasicBlock *BB : Model.Blocks) {
    if (!L.contains(BB))
      continue;
    double Copies = 1, Reach = 1;
    for (const Loop *In = Facts.A.LI.getLoopFor(BB); In != &L;
         In = In->getParentLoop()) {
      Copies *= tripsOf(*In);
      Reach *= Frequency.lookup(In->getLoopPreheader());
    }
    bool IsMasked = Model.IsSteady
                        ? Reach * Frequency.lookup(BB) < 0.9999
                        : !Facts.A.DT.dominates(BB, L.getLoopLatch());
    for (Instruction &I : *BB)
      if (Model.Work.contains(&I))
        Slots += Copies * vectorSlots(I, Lanes, IsMasked);
  }
  return (Slots * VectorSlots + BackEdgeSlots) / Lanes;
}

/// As the vectorizer does, fills a register with the widest type in memory or
/// in a reduction.
unsigned Timer::widestLanes(const Loop &L) const {
  uint64_t Widest = 8;
  auto Widen = [&](const Instruction *I, Type *Ty) {
    if (L.contains(I) && Model.Work.contains(I) && !Model.Counters.contains(I))
      Widest = std::max<uint64_t>(
          Widest, I->getDataLayout().getTypeSizeInBits(Ty).getKnownMinValue());
  };
  for (const Instruction *I : make_first_range(Model.Streams))
    if (isa<LoadInst, StoreInst>(I))
      Widen(I, getLoadStoreType(I));
  for (const LoopModel::Recurrence &R : Model.Recurrences)
    Widen(R.To, R.To->getType());
  return TTI.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector) /
         Widest;
}

std::pair<double, unsigned> Timer::bestIteration(const Loop &L,
                                                 double Scalar) const {
  std::pair<double, unsigned> Best{Scalar, 1};
  if (Model.Vectorizable.contains(&L))
    for (unsigned Lanes = 2; Lanes <= widestLanes(L); Lanes *= 2)
      Best = std::min(Best, {vectorIteration(L, Lanes), Lanes});
  // With several exits, the vectorizer leaves a whole unrolled iteration to the
  // scalar loop, and has no vector epilogue.
  if (Best.second > 1 && !Model.IsSteady && !L.getExitingBlock())
    Best.first += std::max(Best.second, 16U) * Scalar /
                  (&L == &Facts.L ? DefaultTrips : tripsOf(L));
  Best.first = std::max(Best.first, memorySlots(L));
  return Best;
}

Throughput Timer::run() {
  Result.ScalarSlots = scalarIteration(Facts.L);
  std::tie(Result.Slots, Result.Lanes) =
      bestIteration(Facts.L, Result.ScalarSlots);
  // LLVM deletes a loop that only counts.
  auto OnlyCounts = [&](const Instruction *I) {
    return Model.Counters.contains(I);
  };
  if (Model.IsSteady && all_of(make_first_range(Model.Work), OnlyCounts))
    return {0, 0};
  return Result;
}

Throughput froe::throughputOf(const LoopModel &Model, const LoopFacts &Facts,
                              const Plan &P, const Frequencies &Frequency,
                              double InnerTrips) {
  return Timer(Model, Facts, P, Frequency, InnerTrips).run();
}
