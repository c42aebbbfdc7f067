//===- BitRules.cpp - How known bits pass through operations --------------===//

#include "Analysis/BitRules.h"
#include "Support/Compat.h"

#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;

KnownBits froe::makeBits(const APInt &Zero, const APInt &One) {
  KnownBits Bits(Zero.getBitWidth());
  Bits.Zero = Zero;
  Bits.One = One;
  return Bits;
}

/// An oversized shift is poison, and any bits at all once frozen.
static bool isShiftAmount(const KnownBits &Amount) {
  return Amount.isConstant() && Amount.getConstant().ult(Amount.getBitWidth());
}

KnownBits froe::bitsOfResult(unsigned Opcode, unsigned Predicate,
                             unsigned Width,
                             function_ref<KnownBits(unsigned)> Operand) {
  switch (Opcode) {
  case Instruction::And:
    return Operand(0) & Operand(1);
  case Instruction::Or:
    return Operand(0) | Operand(1);
  case Instruction::Xor:
    return Operand(0) ^ Operand(1);
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr: {
    KnownBits Amount = Operand(1);
    if (!isShiftAmount(Amount))
      break;
    return Opcode == Instruction::Shl    ? KnownBits::shl(Operand(0), Amount)
           : Opcode == Instruction::LShr ? KnownBits::lshr(Operand(0), Amount)
                                         : KnownBits::ashr(Operand(0), Amount);
  }
  case Instruction::ZExt:
  case Instruction::Trunc:
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
    return Operand(0).zextOrTrunc(Width);
  case Instruction::SExt:
    return Operand(0).sext(Width);
  case Instruction::Select:
    if (KnownBits Condition = Operand(0); Condition.isConstant())
      return Operand(Condition.isZero() ? 2 : 1);
    return Operand(1).intersectWith(Operand(2));
  case Instruction::ICmp:
    if (std::optional<bool> Truth =
            compareBits(Operand(0), Operand(1), CmpInst::Predicate(Predicate)))
      return KnownBits::makeConstant(APInt(1, *Truth));
    break;
  default:
    break;
  }
  return KnownBits(Width);
}

KnownBits froe::bitsOfOperand(unsigned Opcode, const KnownBits &Result,
                              const KnownBits &Other, unsigned Width) {
  switch (Opcode) {
  // An operand shows in the result wherever the other one lets it through.
  case Instruction::And:
    return makeBits(Result.Zero & Other.One, Result.One);
  case Instruction::Or:
    return makeBits(Result.Zero, Result.One & Other.Zero);
  case Instruction::Xor:
    return Result ^ Other;
  case Instruction::LShr:
  case Instruction::AShr:
    if (!isShiftAmount(Other))
      break;
    return makeBits(Result.Zero << Other.getConstant(),
                    Result.One << Other.getConstant());
  case Instruction::ZExt:
  case Instruction::Trunc:
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
    return Result.anyextOrTrunc(Width);
  default:
    break;
  }
  return KnownBits(Width);
}

ComparedBits froe::bitsOfCompared(CmpInst::Predicate Pred,
                                  const APInt &Constant,
                                  const KnownBits &Known) {
  // `(x & 1) != 0` sets the one bit that could differ.
  APInt Unknown = ~(Known.Zero | Known.One);
  if (Pred == CmpInst::ICMP_NE && Unknown.isPowerOf2() &&
      !Known.Zero.intersects(Constant) && Known.One.isSubsetOf(Constant))
    return {makeBits(Unknown & Constant, Unknown & ~Constant), true};
  ConstantRange Region = ConstantRange::makeExactICmpRegion(Pred, Constant);
  KnownBits Common = Region.toKnownBits();
  return {Common, !Region.isFullSet() && !Region.isEmptySet() &&
                      ConstantRange::fromKnownBits(Common, false) == Region};
}
