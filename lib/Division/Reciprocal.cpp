//===- Reciprocal.cpp - Division as a multiplication ----------------------===//
//
// The formulas are figures 4.1 and 5.1 of Granlund and Montgomery, "Division by
// Invariant Integers using Multiplication" (1994). With N bits, and l the
// logarithm of the divisor's magnitude rounded up, each needs one division of
// 2N bits, and is exact for every dividend and every divisor but zero.
//
//===----------------------------------------------------------------------===//

#include "Division/Reciprocal.h"

using namespace llvm;

static Value *constant(Value *Like, uint64_t N) {
  return ConstantInt::get(Like->getType(), N);
}

static Value *widen(IRBuilder<> &B, Value *V, bool IsSigned = false) {
  return B.CreateIntCast(V, V->getType()->getExtendedType(), IsSigned);
}

static Value *highHalf(IRBuilder<> &B, Value *X, Value *Y, bool IsSigned) {
  Value *WideX = widen(B, X, IsSigned);
  Value *Product = B.CreateMul(WideX, widen(B, Y, IsSigned));
  return B.CreateTrunc(
      B.CreateLShr(Product, X->getType()->getIntegerBitWidth()), X->getType());
}

static Value *logarithm(IRBuilder<> &B, Value *D) {
  Value *Zeros = B.CreateBinaryIntrinsic(
      Intrinsic::ctlz, B.CreateSub(D, constant(D, 1)), B.getFalse());
  return B.CreateSub(constant(D, D->getType()->getIntegerBitWidth()), Zeros);
}

/// The low half of `Wide / D + 1`.
static Value *multiplier(IRBuilder<> &B, Value *Wide, Value *D) {
  Value *Quotient =
      B.CreateTrunc(B.CreateUDiv(Wide, widen(B, D)), D->getType());
  return B.CreateAdd(Quotient, constant(D, 1));
}

static Value *unsignedQuotient(Value *X, Value *D, IRBuilder<> &Once,
                               IRBuilder<> &Each) {
  Value *Log = logarithm(Once, D), *WideLog = widen(Once, Log);
  Value *Power = Once.CreateShl(constant(WideLog, 1), WideLog);
  Value *Excess = Once.CreateSub(Power, widen(Once, D));
  Value *Scale = multiplier(
      Once, Once.CreateShl(Excess, D->getType()->getIntegerBitWidth()), D);
  Value *FirstShift =
      Once.CreateBinaryIntrinsic(Intrinsic::umin, Log, constant(D, 1));
  Value *SecondShift = Once.CreateSub(Log, FirstShift);

  Value *High = highHalf(Each, X, Scale, /*IsSigned=*/false);
  Value *Half = Each.CreateLShr(Each.CreateSub(X, High), FirstShift);
  return Each.CreateLShr(Each.CreateAdd(Half, High), SecondShift);
}

/// The quotient of a signed \p X and an unsigned \p Magnitude.
static Value *signedQuotient(Value *X, Value *Magnitude, IRBuilder<> &Once,
                             IRBuilder<> &Each) {
  unsigned Width = X->getType()->getIntegerBitWidth();
  Value *Shift = Once.CreateBinaryIntrinsic(
      Intrinsic::usub_sat, logarithm(Once, Magnitude), constant(X, 1));
  Value *WideShift = widen(Once, Shift);
  Value *Power =
      Once.CreateShl(constant(WideShift, uint64_t(1) << Width), WideShift);
  Value *Scale = multiplier(Once, Power, Magnitude);

  Value *High = highHalf(Each, X, Scale, /*IsSigned=*/true);
  Value *Floor = Each.CreateAShr(Each.CreateAdd(X, High), Shift);
  return Each.CreateSub(Floor, Each.CreateAShr(X, Width - 1));
}

Value *froe::divideByMultiplying(Instruction::BinaryOps Opcode, Value *X,
                                 Value *Divisor, IRBuilder<> &Once,
                                 IRBuilder<> &Each) {
  bool IsSigned = Opcode == Instruction::SDiv || Opcode == Instruction::SRem;
  Value *Magnitude =
      IsSigned
          ? Once.CreateBinaryIntrinsic(Intrinsic::abs, Divisor, Once.getFalse())
          : Divisor;
  Value *Quotient =
      (IsSigned ? signedQuotient : unsignedQuotient)(X, Magnitude, Once, Each);
  if (Opcode == Instruction::URem || Opcode == Instruction::SRem)
    return Each.CreateSub(X, Each.CreateMul(Quotient, Magnitude));
  if (!IsSigned)
    return Quotient;
  Value *Sign =
      Once.CreateAShr(Divisor, X->getType()->getIntegerBitWidth() - 1);
  return Each.CreateSub(Each.CreateXor(Quotient, Sign), Sign);
}
