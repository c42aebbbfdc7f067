//===- Ranges.cpp - Windows for facts about affine values -----------------===//

#include "Steady/Solve/Ranges.h"

#include "Support/Options.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

static constexpr uint64_t SignBit = uint64_t(1) << 63;

bool Ranges::within(const Polynomial &Sum, int64_t Least, uint64_t End) {
  return W.require(Sum, ConstantRange(APInt(64, Least), APInt(64, End)),
                   Failure);
}

/// Any 64-bit polynomial that agrees with the narrow value on its low bits is
/// its extension, for as long as it stays within the narrow type's range.
std::optional<Polynomial> Ranges::widen(const Polynomial &Sum, unsigned Width,
                                        bool Signed, bool FromEntry) {
  Polynomial Wide = Sum.wrapped(Width);
  // Small types wrap in real programs, so start from wherever they are. Wider
  // ones keep their terms, so that neighbours stay related.
  if (Width < 32 || FromEntry) {
    Type *Narrow = Type::getIntNTy(W.Facts.L.getHeader()->getContext(), Width);
    Polynomial Start = Symbols.start(Wide);
    Wide =
        Wide - Start + Symbols.extend(Symbols.integer(Narrow, Start), Signed);
  }
  uint64_t Size = uint64_t(1) << Width;
  if (!within(Wide, Signed ? -(Size / 2) : 0, Signed ? Size / 2 : Size))
    return std::nullopt;
  W.P.Repeats |= Width < 32 && Failure != IfFails::LoopEnds;
  return Wide;
}

std::optional<Polynomial> Ranges::widen(const Form &F, bool Signed,
                                        bool FromEntry) {
  if ((Signed ? F.SignExact : F.ZeroExact) || !W.Values.isMoving(F.Sum))
    return Symbols.extend(F, Signed);
  return widen(F.Sum, Symbols.widthOf(F.Ty), Signed,
               FromEntry || F.Ty->isPointerTy());
}

bool Ranges::assume(CmpInst::Predicate Pred, const Form &Left,
                    const Form &Right) {
  // Every kind of assumption needs to know where the loop ends.
  if (!options().Range && Failure != IfFails::LoopEnds)
    return false;
  unsigned Width = Symbols.widthOf(Left.Ty);
  auto Against = [&](const Polynomial &Sum, int64_t Constant) {
    return W.require(Sum,
                     ConstantRange::makeExactICmpRegion(
                         Pred, APInt(64, Constant).trunc(Width)),
                     Failure);
  };
  if (Right.Sum.isConstant())
    return Against(Left.Sum, Right.Sum.offset());
  if (ICmpInst::isEquality(Pred))
    return Against(Left.Sum - Right.Sum, 0);
  if (Left.Sum.isConstant())
    return assume(CmpInst::getSwappedPredicate(Pred), Right, Left);

  bool Signed = ICmpInst::isSigned(Pred);
  bool Less = ICmpInst::isLT(Pred) || ICmpInst::isLE(Pred);
  std::optional<Polynomial> Low = widen(Less ? Left : Right, Signed);
  std::optional<Polynomial> High = widen(Less ? Right : Left, Signed);
  if (!Low || !High)
    return false;
  // A difference orders two values only if adding it to the lower cannot wrap.
  if (Width == 64 && !within(*Low, Signed ? -Huge : 0, Signed ? Huge : SignBit))
    return false;
  return within(*High - *Low, ICmpInst::isStrictPredicate(Pred),
                Signed ? Huge : SignBit);
}

bool Ranges::assumeNoOverflow(unsigned Opcode, bool Signed, const Form &A,
                              const Form &B) {
  unsigned Width = Symbols.widthOf(A.Ty);
  bool Multiplies = Opcode == Instruction::Mul;
  auto Combine = [&](const Polynomial &X, const Polynomial &Y) {
    return Multiplies ? X.times(Y) : Opcode == Instruction::Add ? X + Y : X - Y;
  };
  std::optional<Polynomial> Result = Combine(A.Sum, B.Sum);
  if (!options().Range || !Width || !Symbols.isAffine(A.Sum) ||
      !Symbols.isAffine(B.Sum) || !Result || !Symbols.isAffine(*Result))
    return false;

  if (Width <= 32) {
    std::optional<Polynomial> X = widen(A, Signed), Y = widen(B, Signed);
    Result = X && Y ? Combine(*X, *Y) : std::nullopt;
    if (!Result)
      return false;
    uint64_t Size = uint64_t(1) << Width;
    return within(*Result, Signed ? -(Size / 2) : 0, Signed ? Size / 2 : Size);
  }
  if (Width != 64)
    return false;
  if (!Signed && Opcode == Instruction::Sub)
    return assume(CmpInst::ICMP_UGE, A, B);
  // There is no wider type to compute in, so keep the operands small.
  auto Below = [&](const Form &F, uint64_t Limit) {
    return Limit && within(F.Sum, Signed ? -Limit : 0, Limit);
  };
  if (!Multiplies)
    return Below(A, Huge) && Below(B, Huge);
  if (B.Sum.isConstant() && B.Sum.offset() > 0)
    return Below(A, (SignBit - 1) / B.Sum.offset());
  return Below(A, 1ULL << 31) && Below(B, 1ULL << 31);
}

bool Ranges::assumeNoOverflow(const Form &Checked) {
  const Symbol *Call = Symbols.asOperation(Checked, Instruction::Call);
  if (!Call)
    return false;
  auto *Model = cast<WithOverflowInst>(Call->Origin);
  return assumeNoOverflow(Model->getBinaryOp(), Model->isSigned(),
                          W.Values.withPins(Call->Operands[0]),
                          W.Values.withPins(Call->Operands[1]));
}

bool Ranges::assumeBelowQuotient(CmpInst::Predicate Pred, const Form &Left,
                                 const Form &Right) {
  if (ICmpInst::isGT(Pred) || ICmpInst::isGE(Pred))
    return assumeBelowQuotient(CmpInst::getSwappedPredicate(Pred), Right, Left);
  const Symbol *Quotient = Symbols.asOperation(Right, Instruction::UDiv);
  if (!options().Range || !Quotient || !CmpInst::isUnsigned(Pred) ||
      Symbols.widthOf(Left.Ty) != 64 || !Symbols.isAffine(Left.Sum) ||
      !all_of(Quotient->Operands,
              [&](const Form &F) { return Symbols.isAffine(F.Sum); }) ||
      Quotient->Operands[0].Sum.offset() >= 0)
    return false;
  constexpr uint64_t Small = uint64_t(1) << 31;
  return within(Left.Sum, 0, Small) &&
         within(Quotient->Operands[1].Sum, 1, Small) &&
         within(Quotient->Operands[0].Sum, Huge, 0);
}

bool Ranges::assumeLongLap(const Polynomial &Sum, const Polynomial &Period) {
  Polynomial Step = Sum.coefficient(W.Iteration);
  if (!Step.isConstant() || !isInt<16>(Step.offset()))
    return false;
  int64_t Speed = std::max<int64_t>(std::abs(Step.offset()), 1);
  int64_t FewestTrips = Period.isConstant() && !W.Rules.IsEager ? 48 : 8;
  if (!within(Period, FewestTrips * Speed, Huge))
    return false;
  W.P.Laps.emplace_back(Period, Speed);
  return true;
}
