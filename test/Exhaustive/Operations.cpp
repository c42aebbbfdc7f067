//===- Operations.cpp - Instructions without effects ----------------------===//

#include "Operations.h"
#include "Run.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

#include <cmath>

using namespace llvm;
using namespace froe::test;

void froe::test::unsupported(const Value &V) {
  errs() << "compare-loops: cannot interpret " << V << '\n';
  exit(2);
}

static Type *firstMember(Type *Ty) {
  return Ty->isStructTy() ? Ty->getStructElementType(0) : Ty;
}

unsigned froe::test::lanesOf(Type *Ty) {
  auto *Vector = dyn_cast<FixedVectorType>(firstMember(Ty));
  return Vector ? Vector->getNumElements() : 1;
}

unsigned froe::test::widthOf(Type *Ty) {
  unsigned Width = firstMember(Ty)->getScalarSizeInBits();
  return Width ? Width : 64;
}

static APInt checked(unsigned Opcode, bool Signed, const APInt &A,
                     const APInt &B, bool &Overflow) {
  switch (Opcode) {
  case Instruction::Add:
    return Signed ? A.sadd_ov(B, Overflow) : A.uadd_ov(B, Overflow);
  case Instruction::Sub:
    return Signed ? A.ssub_ov(B, Overflow) : A.usub_ov(B, Overflow);
  case Instruction::Mul:
    return Signed ? A.smul_ov(B, Overflow) : A.umul_ov(B, Overflow);
  default:
    return Signed ? A.sshl_ov(B, Overflow) : A.ushl_ov(B, Overflow);
  }
}

static Datum arithmetic(const Step &S) {
  const APInt &A = S[0], &B = S[1];
  unsigned Opcode = S.I->getOpcode();
  if (S.I->isShift() && B.uge(A.getBitWidth()))
    return {A, true};
  switch (Opcode) {
  case Instruction::And:
    return {A & B};
  case Instruction::Or:
    return {A | B,
            cast<PossiblyDisjointInst>(S.I)->isDisjoint() && A.intersects(B)};
  case Instruction::Xor:
    return {A ^ B};
  case Instruction::LShr:
  case Instruction::AShr:
    return {Opcode == Instruction::LShr ? A.lshr(B) : A.ashr(B),
            S.I->isExact() && B.ugt(A.countr_zero())};
  case Instruction::UDiv:
    return {A.udiv(B), S.I->isExact() && !A.urem(B).isZero()};
  case Instruction::SDiv:
    return {A.sdiv(B), S.I->isExact() && !A.srem(B).isZero()};
  case Instruction::URem:
    return {A.urem(B)};
  case Instruction::SRem:
    return {A.srem(B)};
  default:
    bool Signed = false, Unsigned;
    APInt Result = checked(Opcode, false, A, B, Unsigned);
    if (S.I->hasNoSignedWrap())
      (void)checked(Opcode, true, A, B, Signed);
    return {Result, Signed || (Unsigned && S.I->hasNoUnsignedWrap())};
  }
}

static Datum conversion(const Step &S) {
  const APInt &A = S[0];
  unsigned Width = widthOf(S.I->getType());
  if (isa<TruncInst>(S.I))
    return {A.trunc(Width),
            (S.I->hasNoSignedWrap() && !A.isSignedIntN(Width)) ||
                (S.I->hasNoUnsignedWrap() && !A.isIntN(Width))};
  if (isa<SExtInst>(S.I))
    return {A.sext(Width)};
  return {A.zextOrTrunc(Width),
          isa<ZExtInst>(S.I) && S.I->hasNonNeg() && A.isNegative()};
}

static Datum intrinsic(const Step &S, const IntrinsicInst &Call) {
  const APInt &A = S[0];
  unsigned Width = widthOf(Call.getType());
  if (auto *MinMax = dyn_cast<MinMaxIntrinsic>(&Call))
    return {ICmpInst::compare(A, S[1], MinMax->getPredicate()) ? A : S[1]};
  if (auto *Checked = dyn_cast<WithOverflowInst>(&Call)) {
    Datum Result;
    Result.Bits = checked(Checked->getBinaryOp(), Checked->isSigned(), A, S[1],
                          Result.Overflowed);
    return Result;
  }
  if (auto *Order = dyn_cast<CmpIntrinsic>(&Call))
    return {APInt(Width,
                  ICmpInst::compare(A, S[1], Order->getGTPredicate()) -
                      ICmpInst::compare(A, S[1], Order->getLTPredicate()),
                  /*isSigned=*/true)};
  switch (Call.getIntrinsicID()) {
  case Intrinsic::abs:
    return {A.abs(), S[1].isOne() && A.isMinSignedValue()};
  case Intrinsic::uadd_sat:
    return {A.uadd_sat(S[1])};
  case Intrinsic::usub_sat:
    return {A.usub_sat(S[1])};
  case Intrinsic::sadd_sat:
    return {A.sadd_sat(S[1])};
  case Intrinsic::ssub_sat:
    return {A.ssub_sat(S[1])};
  case Intrinsic::ctpop:
    return {APInt(Width, A.popcount())};
  case Intrinsic::cttz:
    return {APInt(Width, A.countr_zero()), S[1].isOne() && A.isZero()};
  case Intrinsic::ctlz:
    return {APInt(Width, A.countl_zero()), S[1].isOne() && A.isZero()};
  case Intrinsic::bswap:
    return {A.byteSwap()};
  case Intrinsic::bitreverse:
    return {A.reverseBits()};
  case Intrinsic::fshl:
    return {A.concat(S[1]).shl(S[2].urem(Width)).extractBits(Width, Width)};
  case Intrinsic::fshr:
    return {A.concat(S[1]).extractBits(Width, S[2].urem(Width))};
  default:
    unsupported(Call);
  }
}

uint64_t froe::test::offsetInArena(const APInt &Address) {
  return Address.getZExtValue() - reinterpret_cast<uintptr_t>(arena());
}

static Datum address(const Step &S) {
  auto &GEP = *cast<GetElementPtrInst>(S.I);
  if (GEP.getNumIndices() != 1)
    unsupported(GEP);
  APInt Index = S[1].sextOrTrunc(64);
  APInt Size(64,
             GEP.getDataLayout().getTypeAllocSize(GEP.getSourceElementType()));
  bool SignedWrap, UnsignedWrap, Carry;
  APInt Offset = Index.smul_ov(Size, SignedWrap);
  (void)Index.umul_ov(Size, UnsignedWrap);
  APInt Result = S[0].uadd_ov(Offset, Carry);
  bool Outside = !Offset.isZero() && (offsetInArena(S[0]) > ArenaSize ||
                                      offsetInArena(Result) > ArenaSize);
  return {Result, (GEP.isInBounds() && Outside) ||
                      (GEP.hasNoUnsignedWrap() && (UnsignedWrap || Carry)) ||
                      (GEP.hasNoUnsignedSignedWrap() &&
                       (SignedWrap || Carry != Offset.isNegative()))};
}

Datum froe::test::integerResult(const Step &S) {
  if (S.I->isBinaryOp())
    return arithmetic(S);
  if (S.I->isCast())
    return conversion(S);
  if (auto *Compare = dyn_cast<ICmpInst>(S.I))
    return {APInt(1, ICmpInst::compare(S[0], S[1], Compare->getPredicate())),
            /*samesign*/ Compare->hasPoisonGeneratingFlags() &&
                S[0].isNegative() != S[1].isNegative()};
  if (auto *Extract = dyn_cast<ExtractValueInst>(S.I))
    return {Extract->getIndices()[0] ? APInt(1, S.Operands[0]->Overflowed)
                                     : S[0]};
  if (auto *Insert = dyn_cast<InsertValueInst>(S.I))
    return Insert->getIndices()[0]
               ? Datum{S[0], false, S[1].isOne()}
               : Datum{S[1], false, S.Operands[0]->Overflowed};
  if (isa<GetElementPtrInst>(S.I))
    return address(S);
  if (auto *Call = dyn_cast<IntrinsicInst>(S.I))
    return intrinsic(S, *Call);
  unsupported(*S.I);
}

bool froe::test::computesWithReals(const Instruction &I) {
  if (isa<SIToFPInst, UIToFPInst>(I))
    return true;
  return !isa<BitCastInst>(I) && I.getNumOperands() &&
         I.getOperand(0)->getType()->isFPOrFPVectorTy();
}

static constexpr auto Nearest = APFloat::rmNearestTiesToEven;

static const fltSemantics &semanticsOf(const Value &V) {
  return V.getType()->getScalarType()->getFltSemantics();
}

static APFloat realOperand(const Step &S, unsigned N) {
  return {semanticsOf(*S.I->getOperand(N)), S[N]};
}

static APFloat converted(APFloat X, const fltSemantics &To) {
  bool IsInexact;
  X.convert(To, Nearest, &IsInexact);
  return X;
}

static APFloat realIntrinsic(const Step &S, bool Fuses) {
  APFloat A = realOperand(S, 0);
  auto *Call = dyn_cast<IntrinsicInst>(S.I);
  switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  case Intrinsic::fabs:
    return abs(A);
  case Intrinsic::copysign:
    return APFloat::copySign(A, realOperand(S, 1));
  case Intrinsic::sqrt:
    // A double is wide enough that rounding twice does no harm.
    return converted(APFloat(std::sqrt(A.convertToDouble())), A.getSemantics());
  case Intrinsic::minnum:
    return minnum(A, realOperand(S, 1));
  case Intrinsic::maxnum:
    return maxnum(A, realOperand(S, 1));
  case Intrinsic::minimum:
    return minimum(A, realOperand(S, 1));
  case Intrinsic::maximum:
    return maximum(A, realOperand(S, 1));
  case Intrinsic::fmuladd:
    if (!Fuses)
      return A * realOperand(S, 1) + realOperand(S, 2);
    [[fallthrough]];
  case Intrinsic::fma:
    A.fusedMultiplyAdd(realOperand(S, 1), realOperand(S, 2), Nearest);
    return A;
  default:
    unsupported(*S.I);
  }
}

static APFloat realArithmetic(const Step &S, bool Fuses) {
  switch (S.I->getOpcode()) {
  case Instruction::FNeg:
    return -realOperand(S, 0);
  case Instruction::FAdd:
    return realOperand(S, 0) + realOperand(S, 1);
  case Instruction::FSub:
    return realOperand(S, 0) - realOperand(S, 1);
  case Instruction::FMul:
    return realOperand(S, 0) * realOperand(S, 1);
  case Instruction::FDiv:
    return realOperand(S, 0) / realOperand(S, 1);
  case Instruction::FPExt:
  case Instruction::FPTrunc:
    return converted(realOperand(S, 0), semanticsOf(*S.I));
  case Instruction::SIToFP:
  case Instruction::UIToFP: {
    APFloat Result(semanticsOf(*S.I));
    Result.convertFromAPInt(S[0], isa<SIToFPInst>(S.I), Nearest);
    return Result;
  }
  default:
    return realIntrinsic(S, Fuses);
  }
}

Datum froe::test::realResult(const Step &S, bool Fuses, bool &MadeNaN) {
  auto Excludes = [&](const APFloat &X) {
    return isa<FPMathOperator>(S.I) && ((S.I->hasNoNaNs() && X.isNaN()) ||
                                        (S.I->hasNoInfs() && X.isInfinity()));
  };
  bool IsPoison = false;
  for (const Use &Operand : S.I->operands())
    if (Operand->getType()->isFPOrFPVectorTy())
      IsPoison |= Excludes(realOperand(S, Operand.getOperandNo()));
  if (auto *Compare = dyn_cast<FCmpInst>(S.I))
    return {APInt(1, FCmpInst::compare(realOperand(S, 0), realOperand(S, 1),
                                       Compare->getPredicate())),
            IsPoison};
  if (isa<FPToSIInst, FPToUIInst>(S.I)) {
    APSInt Whole(widthOf(S.I->getType()), isa<FPToUIInst>(S.I));
    bool IsExact;
    IsPoison =
        realOperand(S, 0).convertToInteger(Whole, APFloat::rmTowardZero,
                                           &IsExact) == APFloat::opInvalidOp;
    return {Whole, IsPoison};
  }
  APFloat Result = realArithmetic(S, Fuses);
  if (Result.isNaN()) {
    Result = APFloat::getQNaN(Result.getSemantics());
    MadeNaN = true;
  }
  return {Result.bitcastToAPInt(), IsPoison || Excludes(Result)};
}

/// How a reduction of integers combines two lanes; null for anything else.
static APInt (*combinerOf(const Instruction &I))(APInt, APInt) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  case Intrinsic::vector_reduce_or:
    return [](APInt A, APInt B) { return std::move(A) | B; };
  case Intrinsic::vector_reduce_and:
    return [](APInt A, APInt B) { return std::move(A) & B; };
  case Intrinsic::vector_reduce_xor:
    return [](APInt A, APInt B) { return std::move(A) ^ B; };
  case Intrinsic::vector_reduce_add:
    return [](APInt A, APInt B) { return std::move(A) + B; };
  case Intrinsic::vector_reduce_smin:
    return [](APInt A, APInt B) { return A.slt(B) ? A : B; };
  case Intrinsic::vector_reduce_smax:
    return [](APInt A, APInt B) { return A.sgt(B) ? A : B; };
  case Intrinsic::vector_reduce_umin:
    return [](APInt A, APInt B) { return A.ult(B) ? A : B; };
  case Intrinsic::vector_reduce_umax:
    return [](APInt A, APInt B) { return A.ugt(B) ? A : B; };
  default:
    return nullptr;
  }
}

bool froe::test::movesLanes(const Instruction &I) {
  if (isa<BitCastInst>(I))
    return lanesOf(I.getType()) != lanesOf(I.getOperand(0)->getType());
  return isa<InsertElementInst, ExtractElementInst, ShuffleVectorInst>(I) ||
         combinerOf(I);
}

/// A bitcast: a lane is poison if any of its bits comes from one that is.
static void regroup(ArrayRef<Datum> From, MutableArrayRef<Datum> To,
                    unsigned Width) {
  unsigned Old = Width * To.size() / From.size();
  APInt Bits(Width * To.size(), 0), Poison = Bits;
  for (auto [N, Lane] : enumerate(From)) {
    Bits.insertBits(Lane.Bits, N * Old);
    if (Lane.IsPoison)
      Poison.setBits(N * Old, (N + 1) * Old);
  }
  for (auto [N, Lane] : enumerate(To))
    Lane = {Bits.extractBits(Width, N * Width),
            !Poison.extractBits(Width, N * Width).isZero()};
}

void froe::test::moveLanes(const Step &S) {
  ArrayRef<Datum> From(S.Operands[0], lanesOf(S.I->getOperand(0)->getType()));
  MutableArrayRef<Datum> To(S.Result, lanesOf(S.I->getType()));
  Datum Poison{APInt(widthOf(S.I->getType()), 0), true};
  if (isa<BitCastInst>(S.I)) {
    regroup(From, To, widthOf(S.I->getType()));
  } else if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(S.I)) {
    for (auto [Lane, N] : zip(To, Shuffle->getShuffleMask()))
      Lane = N < 0 ? Poison : S.Operands[N / From.size()][N % From.size()];
  } else if (auto *Combine = combinerOf(*S.I)) {
    To[0] = From[0];
    for (const Datum &Lane : From.drop_front())
      To[0] = {Combine(To[0].Bits, Lane.Bits), To[0].IsPoison || Lane.IsPoison};
  } else if (const Datum &Index = *S.Operands.back();
             Index.IsPoison || Index.Bits.uge(From.size())) {
    std::ranges::fill(To, Poison);
  } else if (isa<ExtractElementInst>(S.I)) {
    To[0] = From[Index.Bits.getZExtValue()];
  } else {
    copy(From, To.begin());
    To[Index.Bits.getZExtValue()] = *S.Operands[1];
  }
}
