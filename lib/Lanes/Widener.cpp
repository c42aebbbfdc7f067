//===- Widener.cpp - One instruction for several iterations ---------------===//

#include "Lanes/Widener.h"
#include "Support/Compat.h"
#include "Utils/Hiding.h"
#include "Utils/Saturation.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

/// Beyond this many elements apart, shuffles cost more than single loads.
static constexpr int64_t MaxSpacing = 4;

bool Widener::isLaneType(const Type *Ty) {
  if (Ty->isIntegerTy())
    return is_contained({1u, 8u, 16u, 32u, 64u}, Ty->getIntegerBitWidth());
  // Other floats are promoted or fused in one form and not in the other.
  return Ty->isFloatTy() || Ty->isDoubleTy() || Ty->isPointerTy();
}

/// A vector `sin` may become a call to a library that rounds differently.
static bool isExact(Intrinsic::ID ID) {
  static constexpr Intrinsic::ID Exact[] = {
      Intrinsic::abs,        Intrinsic::bitreverse, Intrinsic::bswap,
      Intrinsic::ceil,       Intrinsic::copysign,   Intrinsic::ctlz,
      Intrinsic::ctpop,      Intrinsic::cttz,       Intrinsic::fabs,
      Intrinsic::floor,      Intrinsic::fma,        Intrinsic::fmuladd,
      Intrinsic::fshl,       Intrinsic::fshr,       Intrinsic::fptosi_sat,
      Intrinsic::fptoui_sat, Intrinsic::is_fpclass, Intrinsic::maximum,
      Intrinsic::maxnum,     Intrinsic::minimum,    Intrinsic::minnum,
      Intrinsic::nearbyint,  Intrinsic::rint,       Intrinsic::round,
      Intrinsic::roundeven,  Intrinsic::sadd_sat,   Intrinsic::smax,
      Intrinsic::smin,       Intrinsic::sqrt,       Intrinsic::ssub_sat,
      Intrinsic::trunc,      Intrinsic::uadd_sat,   Intrinsic::umax,
      Intrinsic::umin,       Intrinsic::usub_sat};
  return is_contained(Exact, ID);
}

bool Widener::canWiden(const Instruction &I) {
  auto HasLaneType = [](const Value *V) { return isLaneType(V->getType()); };
  if (!HasLaneType(&I))
    return false;
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return isExact(Call->getIntrinsicID()) && !Call->isStrictFP() &&
           !Call->hasOperandBundles() && all_of(Call->args(), HasLaneType);
  return isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, SelectInst,
             FreezeInst, GetElementPtrInst>(I) &&
         I.getOpcode() != Instruction::FRem &&
         all_of(I.operands(), HasLaneType);
}

static int64_t sizeOf(const Instruction &Access) {
  return Access.getDataLayout().getTypeStoreSize(getLoadStoreType(&Access));
}

bool Widener::isWide(const Instruction &Model, int64_t Stride, bool IsMasked) {
  int64_t Size = sizeOf(Model);
  // A vector of i1 is packed, and an array of them is not.
  if (getLoadStoreType(&Model)->isIntegerTy(1) || !Stride || Stride % Size)
    return false;
  int64_t Most = isa<LoadInst>(Model) && !IsMasked ? MaxSpacing * Size : Size;
  return Stride >= -Most && Stride <= Most;
}

Value *Widener::splat(Value *V) {
  return V->getType()->isVectorTy() ? V : B.CreateVectorSplat(Width, V);
}

Value *Widener::ramp(Value *First, Value *Step) {
  SmallVector<Constant *> Lanes;
  for (unsigned Lane : seq(Width))
    Lanes.push_back(ConstantInt::get(
        Step->getType(),
        APInt(32, Lane).zextOrTrunc(Step->getType()->getScalarSizeInBits())));
  Value *Offsets = B.CreateMul(splat(Step), ConstantVector::get(Lanes));
  if (!First->getType()->isPointerTy())
    return B.CreateAdd(splat(First), Offsets);
  // Where two vectors of pointers with one base are compared, LLVM 22's
  // InstCombine turns the scalar addresses that lead to them into vectors.
  return B.CreatePtrAdd(hidden(B, frozen(B, First)), Offsets);
}

Value *Widener::any(Value *Mask) {
  return B.CreateOrReduce(B.CreateFreeze(Mask));
}

Value *Widener::all(Value *Mask) {
  return B.CreateAndReduce(B.CreateFreeze(Mask));
}

Value *Widener::widen(Instruction &I, ArrayRef<Value *> Operands, Value *Mask) {
  SmallVector<Value *, 4> Own(Operands);
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  for (auto [N, Operand] : enumerate(Own)) {
    bool StaysScalar =
        Call ? isScalarArgument(Call->getIntrinsicID(), N)
             : isa<GetElementPtrInst>(I) || (isa<SelectInst>(I) && N == 0);
    if (!StaysScalar)
      Operand = splat(Operand);
  }
  Type *Ty = typeOf(I.getType());
  if (isSaturatingConversion(I) && Ty->getScalarSizeInBits() <= 16)
    return convertClamped(B, I, Own[0]);
  if (Call)
    return B.CreateIntrinsic(Ty, Call->getIntrinsicID(), Own,
                             isa<FPMathOperator>(I) ? &I : nullptr);
  if (Mask && I.isIntDivRem() &&
      !isSafeToSpeculativelyExecuteWithVariableReplaced(&I))
    Own[1] = B.CreateSelect(Mask, Own[1], ConstantInt::get(Ty, 1));
  Instruction *Wide = I.clone();
  Wide->dropUnknownNonDebugMetadata();
  Wide->mutateType(Ty);
  for (auto [N, Operand] : enumerate(Own))
    Wide->setOperand(N, Operand);
  return B.Insert(Wide, I.getName());
}

Value *Widener::lowestAddress(const Place &At) {
  Value *First = At.AddressOf(0);
  return *At.Stride > 0
             ? First
             : B.CreatePtrAdd(First, B.getInt64(*At.Stride * (Width - 1)));
}

Value *Widener::inMemoryOrder(Value *Lanes, const Place &At) {
  if (*At.Stride > 0)
    return Lanes;
  return B.CreateShuffleVector(Lanes, to_vector(reverse(seq<int>(Width))));
}

Value *Widener::addresses(const Place &At) {
  SmallVector<Value *> Each(map_range(seq(Width), At.AddressOf));
  Value *All = PoisonValue::get(typeOf(Each.front()->getType()));
  for (auto [Lane, Address] : enumerate(Each))
    All = B.CreateInsertElement(All, Address, Lane);
  return All;
}

static Value *tagged(Instruction *Access, const Widener::Place &At) {
  Access->setAAMetadata(At.Tags);
  return Access;
}

/// An idle lane need not be aligned as the model is.
static Align alignmentOf(const Instruction &Model, const Widener::Place &At) {
  return At.IsSpeculative
             ? Align()
             : commonAlignment(getLoadStoreAlignment(&Model), *At.Stride);
}

/// Loads whole vectors, the last of which ends with the last lane.
Value *Widener::loadSpaced(Instruction &Model, const Place &From) {
  int64_t Size = sizeOf(Model);
  unsigned Spacing = std::abs(*From.Stride) / Size;
  unsigned LastStart = (Width - 1) * Spacing + 1 - Width;
  Value *Lowest = lowestAddress(From);
  Align Weakest = commonAlignment(alignmentOf(Model, From), Size);
  Type *Ty = typeOf(Model.getType());
  SmallVector<Value *> Chunks;
  SmallVector<int> Picked;
  for (unsigned Chunk : seq(Spacing)) {
    unsigned Start = std::min(Chunk * Width, LastStart);
    Value *Address = B.CreatePtrAdd(Lowest, B.getInt64(Start * Size));
    Chunks.push_back(tagged(B.CreateAlignedLoad(Ty, Address, Weakest), From));
    while (Picked.size() < Width && Picked.size() * Spacing < Start + Width)
      Picked.push_back(Chunk * Width + Picked.size() * Spacing - Start);
  }
  return B.CreateShuffleVector(concatenateVectors(B, Chunks), Picked);
}

Value *Widener::load(Instruction &Model, const Place &From, Value *Mask) {
  Type *Lane = getLoadStoreType(&Model), *Ty = typeOf(Lane);
  Align Alignment = getLoadStoreAlignment(&Model);
  // Idle lanes read as zero, on which no arithmetic is slow.
  Constant *Zero = Constant::getNullValue(Ty);
  if (From.Stride && isWide(Model, *From.Stride, Mask)) {
    if (std::abs(*From.Stride) != sizeOf(Model))
      return inMemoryOrder(loadSpaced(Model, From), From);
    Value *Lowest = lowestAddress(From);
    Alignment = alignmentOf(Model, From);
    Instruction *Wide =
        Mask ? B.CreateMaskedLoad(Ty, Lowest, Alignment,
                                  inMemoryOrder(Mask, From), Zero)
             : cast<Instruction>(B.CreateAlignedLoad(Ty, Lowest, Alignment));
    return inMemoryOrder(tagged(Wide, From), From);
  }
  if (Mask)
    return tagged(
        B.CreateMaskedGather(Ty, addresses(From), Alignment, Mask, Zero), From);
  Value *All = PoisonValue::get(Ty);
  for (unsigned N : seq(Width))
    All = B.CreateInsertElement(
        All,
        tagged(B.CreateAlignedLoad(Lane, From.AddressOf(N), Alignment), From),
        N);
  return All;
}

void Widener::store(StoreInst &Model, Value *Stored, const Place &To,
                    Value *Mask) {
  Stored = splat(Stored);
  if (To.Stride && isWide(Model, *To.Stride, Mask)) {
    Value *Lowest = lowestAddress(To), *Lanes = inMemoryOrder(Stored, To);
    Align Alignment = alignmentOf(Model, To);
    if (Mask)
      tagged(B.CreateMaskedStore(Lanes, Lowest, Alignment,
                                 inMemoryOrder(Mask, To)),
             To);
    else
      tagged(B.CreateAlignedStore(Lanes, Lowest, Alignment), To);
  } else if (Mask) {
    tagged(B.CreateMaskedScatter(Stored, addresses(To), Model.getAlign(), Mask),
           To);
  } else {
    for (unsigned N : seq(Width)) {
      Value *Address = To.AddressOf(N);
      tagged(B.CreateAlignedStore(B.CreateExtractElement(Stored, N), Address,
                                  Model.getAlign()),
             To);
    }
  }
}
