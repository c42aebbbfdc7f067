//===- Model.cpp - How long a nest takes, in groups -----------------------===//
//
// Time is counted in slots, as for steady loops. An iteration of a loop takes
// the slots of its instructions and spills, or the latency of its longest
// recurrence if that is more. The original is a jam of one lane that keeps its
// checks, and its sums in memory.
//
//===----------------------------------------------------------------------===//

#include "Lanes/Model.h"

#include "Lanes/Widener.h"
#include "Support/Compat.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;
using namespace froe::lanes;

/// The guess for a loop without a constant count.
static constexpr double UsualTrips = 64;
/// A core has half as many ports for loads and for floats as it has slots.
static constexpr double LoadSlots = 2, StoreSlots = 3, FloatSlots = 2;
static constexpr double StreamSlots = 1.5;
/// How many vectors an iteration of a small loop has, as LLVM leaves it.
static constexpr double Interleaving = 4;
static constexpr double LoopSlots = 2, CallSlots = 60, MispredictSlots = 8;
static constexpr double VectorLoopStartSlots = 20, TestSlots = 5;
/// What it adds when an access is to a new cache line each time.
static constexpr double LineLoadSlots = 2, LineStoreSlots = 12, LineBytes = 64;
static constexpr double SlotsPerCycle = 4, FloatCycles = 3.5,
                        DivisionCycles = 12, ForwardingCycles = 6;
static constexpr auto Throughput = TargetTransformInfo::TCK_RecipThroughput;

std::optional<int64_t> lanes::countOf(const Nest &N, const Loop &Own) {
  auto At = N.Extents.find(N.counterOf(Own));
  if (At == N.Extents.end() || !At->second.isConstant())
    return std::nullopt;
  return std::clamp<int64_t>(At->second.offset(), 0, INT32_MAX) + 1;
}

double lanes::likelyTrips(const Nest &N, const Loop &Own) {
  std::optional<int64_t> Count = countOf(N, Own);
  return Count ? *Count : UsualTrips;
}

static bool isDivision(const Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  return I.getOpcode() == Instruction::FDiv || isSquareRootCall(I) ||
         (I.isIntDivRem() && !isa<Constant>(I.getOperand(1))) ||
         (Call && Call->getIntrinsicID() == Intrinsic::sqrt);
}

/// What the scout does for each iteration.
static double scoutSlots(const Nest &N) {
  return !N.ScoutsEveryLane
             ? 0
             : N.Scouted.size() +
                   TestSlots * (count_if(N.Bounds, std::mem_fn(&Bound::Site)) +
                                count_if(N.Gaps, std::mem_fn(&Gap::Site)));
}

Model::Model(const Nest &N, const Analyses &A)
    : N(N), A(A), RegisterBits(A.TTI.getRegisterBitWidth(
                      TargetTransformInfo::RGK_FixedWidthVector)) {
  for (Loop *Inner : N.L->getLoopsInPreorder()) {
    if (!Inner->isInnermost() || !N.Regions.contains(Inner))
      continue;
    bool IsDense = true;
    for (BasicBlock *BB : Inner->blocks())
      for (Instruction &I : *BB) {
        if (!N.Work.contains(&I))
          continue;
        if (N.isVarying(&I) && !N.Repeating.contains(&I))
          WidestBits = std::max(WidestBits, bitsOf(I));
        IsDense &= !isScattered(I, *Inner);
      }
    if (Inner == N.L || !RegisterBits || likelyTrips(N, *Inner) < LongTrips ||
        !isVectorizable(*Inner, A))
      continue;
    if (IsDense)
      Vectorized.insert(Inner);
    else
      Gathering.insert(Inner);
  }
}

unsigned Model::bitsOf(const Instruction &I) const {
  Type *Ty =
      isa<StoreInst, CmpInst>(I) ? I.getOperand(0)->getType() : I.getType();
  unsigned Bits = I.getDataLayout().getTypeSizeInBits(Ty);
  // Counters are compared in 32 bits, and masks are as wide as their data.
  return Bits == 1 || (isa<ICmpInst>(I) && Bits == 64)
             ? std::min(32u, WidestBits)
             : Bits;
}

double Model::registersFor(const Instruction &I) const {
  return isVector(I) ? divideCeil(S.Width * bitsOf(I), RegisterBits) : 1;
}

double Model::copiesOf(const Instruction &I) const {
  bool IsShared =
      isa<LoadInst, StoreInst>(I) && !N.isVarying(N.accessOf(I).Address.Sum);
  return (S.M == Mode::Jam && N.isVarying(&I) && !IsShared ? S.Width : 1) *
         (S.Around && S.Around->isVarying(&I) ? S.Rows : 1);
}

std::optional<int64_t> Model::stepIn(const Access &Own,
                                     const Loop &Inner) const {
  const Polynomial &Address = Own.Address.Sum;
  Polynomial Step = Address.coefficient(N.counterOf(Inner));
  if (!Step.isConstant() || !isInt<32>(Step.offset()) ||
      N.movesIn(Address.substitute(N.counterOf(Inner), 0), Inner))
    return std::nullopt;
  return Step.offset();
}

/// Whether \p I is an access that no vector of \p Inner's iterations can make.
bool Model::isScattered(const Instruction &I, const Loop &Inner) const {
  if (!isa<LoadInst, StoreInst>(I))
    return false;
  std::optional<int64_t> Step = stepIn(N.accessOf(I), Inner);
  return !Step || std::abs(*Step) > 4 * int64_t(N.accessOf(I).Size);
}

double Model::accessSlots(const Instruction &I, const Loop &Own,
                          bool IsMasked) const {
  const Access &At = N.accessOf(I);
  if (!S.isOriginal() && N.cellOf(At))
    return 0;
  std::optional<int64_t> Stride = N.constantStrideOf(At.Address.Sum),
                         Step = stepIn(At, Own);
  double Each = At.IsStore ? StoreSlots : LoadSlots, Slots = Each;
  if (isVector(I) && Stride && Widener::isWide(I, *Stride, IsMasked)) {
    double Spacing = double(std::abs(*Stride)) / At.Size;
    Slots =
        registersFor(I) * Spacing * (Each + (Spacing > 1 ? 2 : *Stride < 0));
    Type *Ty = FixedVectorType::get(getLoadStoreType(&I), S.Width);
    if (IsMasked && !hasMaskedAccess(A.TTI, /*IsStore=*/false, Ty, Align(1),
                                     getLoadStoreAddressSpace(&I)))
      Slots = S.Width * (Each + 4);
    else if (IsMasked)
      Slots *= At.IsStore ? 8 : 1.5;
  } else if (isVector(I) && !IsMasked && N.Tiled.contains(&At) &&
             S.Width * At.Size >= TileBytes) {
    Slots = S.Width * Each * At.Size / TileBytes +
            registersFor(I) * FloatSlots * (At.Size == 4 ? 3 : 2);
  } else if (isVector(I)) {
    Slots = S.Width * (Each + (IsMasked ? 4 : 2));
  }
  // Whole vectors often straddle lines, or come from beyond the first cache.
  if (!At.IsStore && Step != 0 &&
      (isVector(I) || (S.M == Mode::Jam && Vectorized.contains(&Own) &&
                       !Short.contains(&Own))))
    Slots += StreamSlots * registersFor(I);
  if (!Step || std::abs(*Step) >= LineBytes) {
    double Lines =
        !Stride ? S.Width
                : std::clamp<double>(std::abs(*Stride) * S.Width / LineBytes, 1,
                                     S.Width);
    Slots += (At.IsStore ? LineStoreSlots : LineLoadSlots) * Lines /
             (S.M == Mode::Jam && Stride != 0 ? S.Width : 1);
  }
  return Slots;
}

double Model::computeSlots(const Instruction &I) const {
  if (isa<PHINode>(I))
    return A.LI.isLoopHeader(I.getParent()) || !isVector(I) ||
                   I.getNumOperands() == 1
               ? 0
               : FloatSlots * registersFor(I);
  auto TypeOf = [&](const Value *V) {
    return isVector(I) ? FixedVectorType::get(V->getType(), S.Width)
                       : V->getType();
  };
  double Weight =
      isVector(I) || I.getType()->isFloatingPointTy() ? FloatSlots : 1;
  if (isDivision(I))
    return DivisionCycles * SlotsPerCycle / 3 *
           (isVector(I) && I.isIntDivRem() ? S.Width + 2 : registersFor(I));
  if (!Widener::canWiden(I)) {
    return (isa<CallInst>(I) ? CallSlots : 1) * (isVector(I) ? S.Width + 1 : 1);
  }
  InstructionCost Cost = registersFor(I);
  if (isa<BinaryOperator>(I) && !I.getType()->isIntOrIntVectorTy(1) &&
      !I.getType()->isFloatingPointTy())
    Cost = A.TTI.getArithmeticInstrCost(
        I.getOpcode(), TypeOf(&I), Throughput, {},
        TargetTransformInfo::getOperandInfo(I.getOperand(1)));
  else if (isa<CastInst>(I))
    Cost = A.TTI.getCastInstrCost(
        I.getOpcode(), TypeOf(&I), TypeOf(I.getOperand(0)),
        TargetTransformInfo::CastContextHint::None, Throughput);
  else if (auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    auto CostOf = [&](Intrinsic::ID ID) {
      return A.TTI.getIntrinsicInstrCost(
          {ID, TypeOf(&I), map_to_vector(Call->args(), TypeOf)}, Throughput);
    };
    Cost = CostOf(Call->getIntrinsicID());
    // The target prices it as two instructions even where it fuses them.
    if (Call->getIntrinsicID() == Intrinsic::fmuladd)
      Cost = std::min(Cost, CostOf(Intrinsic::fma));
  }
  return Cost.isValid() ? Weight * valueOfCost(Cost) : Impossible;
}

/// The longest chain from a value that \p Own carries to its next value.
double Model::latencyOf(const Loop &Own) const {
  auto ChainOf = [&](const Value *From, const Value *To) {
    DenseMap<const Value *, double> Ready{{From, 0}};
    for (BasicBlock *BB : N.Blocks)
      for (Instruction &I : *BB)
        for (Value *Operand : I.operands())
          if (&I != From && Own.contains(BB) && Ready.contains(Operand) &&
              (!isa<PHINode>(I) || !A.LI.isLoopHeader(BB))) {
            double Cycles = isa<PHINode>(I) ? 0
                            : isDivision(I) ? DivisionCycles
                            : I.getType()->isFloatingPointTy() ||
                                    I.getOpcode() == Instruction::Mul
                                ? FloatCycles
                                : 1;
            Ready[&I] = std::max(Ready.lookup(&I), Ready[Operand] + Cycles);
          }
    return Ready.lookup(To);
  };
  double Longest = 0;
  for (PHINode &Phi : Own.getHeader()->phis())
    if (N.Work.contains(&Phi))
      Longest = std::max(Longest, ChainOf(&Phi, Phi.getIncomingValueForBlock(
                                                    Own.getLoopLatch())));
  // A load of what an earlier iteration has stored waits for it.
  for (const Access &Store : N.Memory.accesses())
    for (const Access &Load : N.Memory.accesses()) {
      Polynomial Lag = Store.Address.Sum - Load.Address.Sum;
      if (Store.IsStore && !Load.IsStore && Own.contains(Store.Inst) &&
          Own.contains(Load.Inst) && Own.isInnermost() &&
          Lag == Store.Address.Sum.coefficient(N.counterOf(Own)))
        Longest = std::max(
            Longest,
            ChainOf(Load.Inst, Store.Inst->getOperand(0)) +
                (N.cellOf(Store) && !S.isOriginal() ? 0 : ForwardingCycles));
    }
  return Longest * SlotsPerCycle * (&Own == N.L ? S.Width : 1);
}

double Model::spillSlots(const Loop &Own) const {
  SmallSetVector<const Instruction *, 8> Live;
  // Besides what is carried, there is one whole value in flight.
  double Vectors =
             1 + (S.M == Mode::Vector ? divideCeil(S.Width, lanesPerRegister())
                                      : 1),
         Pointers = 2;
  for (BasicBlock *BB : Own.blocks())
    for (Instruction &I : *BB) {
      if (!N.Work.contains(&I) || N.Repeating.contains(&I))
        continue;
      if (isa<LoadInst, StoreInst>(I) && !N.cellOf(N.accessOf(I))) {
        std::optional<int64_t> Stride =
            N.constantStrideOf(N.accessOf(I).Address.Sum);
        // Each shuffle of spaced elements has a register for its pattern.
        if (isVector(I) && Stride && Widener::isWide(I, *Stride, false))
          Vectors += double(std::abs(*Stride)) / N.accessOf(I).Size - 1;
        Pointers += (Stride ? 1 : S.Width) *
                    (S.Around && S.Around->isVarying(&I) ? S.Rows : 1);
      } else if (isa<StoreInst>(I) ||
                 (isa<PHINode>(I) && BB == Own.getHeader())) {
        Live.insert(&I);
        continue;
      }
      for (Value *Operand : I.operands())
        if (auto *Before = dyn_cast<Instruction>(Operand);
            N.Work.contains(Before) && !Own.contains(Before))
          Live.insert(Before);
    }
  for (const Instruction *I : Live) {
    Type *Ty = isa<StoreInst>(I) ? getLoadStoreType(I) : I->getType();
    bool IsScalar =
        !isVector(*I) && !Ty->isFloatingPointTy() && !Vectorized.contains(&Own);
    (IsScalar ? Pointers : Vectors) += registersFor(*I) * copiesOf(*I);
  }
  auto Excess = [&](double Needed, bool AreVectors) {
    return std::max(0.0,
                    Needed - A.TTI.getNumberOfRegisters(
                                 A.TTI.getRegisterClassForType(AreVectors)));
  };
  return Excess(Vectors, true) * (LoadSlots + StoreSlots) +
         Excess(Pointers + 1, false) * LoadSlots;
}

double Model::iterationOf(const Loop &Own, bool IsMasked) {
  const Region &Body = N.Regions.find(&Own)->second;
  IsMasked |= Body.IsDivergent && !N.slantedExtentOf(Own);
  // A branch on counters mostly goes one way, in all lanes at once.
  auto IsOnData = [&](Value *Condition) {
    auto *I = dyn_cast_or_null<Instruction>(Condition);
    return N.Work.contains(I) && any_of(I->operands(), [&](Value *V) {
             return N.Work.contains(dyn_cast<Instruction>(V));
           });
  };
  double Slots = LoopSlots, Scattered = 0;
  SmallVector<bool> DependsOnData;
  for (const Region::Node &Node : Body.Nodes) {
    DependsOnData.push_back(Node.Twin >= 0
                                ? DependsOnData[Node.Twin]
                                : any_of(Node.In, [&](Edge E) {
                                    return IsOnData(N.conditionOf(E.first)) &&
                                           !Own.isLoopExiting(E.first);
                                  }));
    bool HasIdleLanes = IsMasked || (Node.IsVarying && DependsOnData.back());
    double InNode = 0;
    if (Node.Inner) {
      InNode = wholeLoop(*Node.Inner, HasIdleLanes);
    } else {
      for (Instruction &I : *Node.Block) {
        if (!N.Work.contains(&I) ||
            (S.M == Mode::Vector && !HasIdleLanes && N.Repeating.contains(&I)))
          continue;
        double Each = isa<LoadInst, StoreInst>(I)
                          ? accessSlots(I, Own, HasIdleLanes)
                          : computeSlots(I);
        InNode += N.Updates.contains(&I) ? (FloatSlots + 1) * S.Width
                                         : copiesOf(I) * Each;
        Scattered += isScattered(I, Own) ? copiesOf(I) * Each : 0;
      }
      Value *Condition = N.conditionOf(Node.Block);
      if (S.isOriginal() &&
          N.Taken.contains(cast<BrInst>(Node.Block->getTerminator())))
        InNode += LoopSlots;
      else if (S.M == Mode::Vector && Condition && N.isVarying(Condition) &&
               (!N.slantedExtentOf(Own) || Node.Block != Own.getLoopLatch()))
        InNode += 4 * registersFor(*cast<Instruction>(Condition));
      else if (IsOnData(Condition) && !Own.isLoopExiting(Node.Block))
        InNode += MispredictSlots;
    }
    // Lanes run an arm if any of them takes it.
    bool IsSkipped =
        DependsOnData.back() && (S.isOriginal() || !Node.IsVarying);
    Slots += IsSkipped ? InNode / 2 : InNode;
  }
  if (Own.isInnermost() && !S.isOriginal())
    Slots += spillSlots(Own);
  // A jam would share only what LLVM's interleaving leaves of the loop's test.
  if (S.isOriginal() && !Short.contains(&Own) &&
      (Vectorized.contains(&Own) || Gathering.contains(&Own)))
    Slots -= LoopSlots - LoopSlots / Interleaving;
  if (S.M == Mode::Jam && Vectorized.contains(&Own) && !Short.contains(&Own))
    return Slots / lanesPerRegister();
  if (S.M == Mode::Jam && Gathering.contains(&Own))
    return std::min(Slots, Scattered + Slots / lanesPerRegister());
  return Short.contains(&Own) ? Slots : std::max(Slots, latencyOf(Own));
}

double Model::wholeLoop(const Loop &Own, bool IsMasked) {
  double Trips = Short.contains(&Own) ? ShortTrips : likelyTrips(N, Own);
  double Slots = Trips * iterationOf(Own, IsMasked);
  if (S.M == Mode::Jam && Vectorized.contains(&Own))
    Slots += VectorLoopStartSlots * S.Width * S.Rows /
             (Short.contains(&Own) ? 4 : 1);
  // The iterations after the last tile load singly.
  for (const Access *Tile : N.Tiled)
    if (S.M == Mode::Vector && Own.isInnermost() && Own.contains(Tile->Inst))
      Slots +=
          (double(TileBytes) / Tile->Size - 1) / 2 * S.Width * (LoadSlots + 2);
  // A group waits for its slowest lane.
  if (S.M == Mode::Vector && N.Regions.find(&Own)->second.IsDivergent)
    Slots += (N.slantedExtentOf(Own) ? S.Width / 2.0 : Trips / 2) *
             iterationOf(Own, /*IsMasked=*/true);
  return Slots;
}

double Model::timeOf(Shape Own) {
  S = Own;
  return iterationOf(*N.L, false) / (S.Width * S.Rows) +
         (S.isOriginal() ? 0 : scoutSlots(N));
}
