//===- Range.cpp - What the iteration number decides ----------------------===//

#include "Steady/DryRun.h"
#include "Support/Options.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace froe;

/// Two values within this distance of zero can be added without overflow.
static constexpr int64_t Half = int64_t(1) << 62;
static constexpr uint64_t SignBit = uint64_t(1) << 63;

bool RangeAssumptions::within(const Polynomial &Sum, int64_t Least,
                              uint64_t End) {
  return Run.require(Sum, ConstantRange(APInt(64, Least), APInt(64, End)));
}

/// Any 64-bit polynomial that agrees with the narrow value on its low bits is
/// its extension, for as long as it stays within the narrow type's range.
std::optional<Polynomial> RangeAssumptions::widen(const Polynomial &Sum,
                                                  unsigned Width, bool Signed,
                                                  bool FromEntry) {
  SymbolTable &Symbols = Run.Symbols;
  Polynomial Wide = Sum.wrapped(Width);
  // Small types wrap in real programs, so start from wherever they are. Wider
  // ones keep their terms, so that neighbours stay related.
  if (Width < 32 || FromEntry) {
    Type *Narrow = Type::getIntNTy(Run.S.L.getHeader()->getContext(), Width);
    Polynomial Start = Symbols.start(Wide);
    Wide =
        Wide - Start + Symbols.extend(Symbols.integer(Narrow, Start), Signed);
  }
  uint64_t Size = uint64_t(1) << Width;
  if (!within(Wide, Signed ? -(Size / 2) : 0, Signed ? Size / 2 : Size))
    return std::nullopt;
  Run.P.Repeats |= Width < 32 && !Run.Closing;
  return Wide;
}

std::optional<Polynomial> RangeAssumptions::widen(const Form &F, bool Signed,
                                                  bool FromEntry) {
  if ((Signed ? F.SignExact : F.ZeroExact) || !Run.isMoving(F.Sum))
    return Run.Symbols.extend(F, Signed);
  return widen(F.Sum, Run.Symbols.widthOf(F.Ty), Signed,
               FromEntry || F.Ty->isPointerTy());
}

bool RangeAssumptions::assume(CmpInst::Predicate Pred, const Form &Left,
                              const Form &Right) {
  // Every kind of assumption needs to know where the loop ends.
  if (!options().Range && !Run.Closing)
    return false;
  unsigned Width = Run.Symbols.widthOf(Left.Ty);
  auto Against = [&](const Polynomial &Sum, int64_t Constant) {
    return Run.require(Sum, ConstantRange::makeExactICmpRegion(
                                Pred, APInt(64, Constant).trunc(Width)));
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
  if (Width == 64 && !within(*Low, Signed ? -Half : 0, Signed ? Half : SignBit))
    return false;
  return within(*High - *Low, ICmpInst::isStrictPredicate(Pred),
                Signed ? Half : SignBit);
}

bool RangeAssumptions::assumeNoOverflow(unsigned Opcode, bool Signed,
                                        const Form &A, const Form &B) {
  SymbolTable &Symbols = Run.Symbols;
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
    return Below(A, Half) && Below(B, Half);
  if (B.Sum.isConstant() && B.Sum.offset() > 0)
    return Below(A, (SignBit - 1) / B.Sum.offset());
  return Below(A, 1ULL << 31) && Below(B, 1ULL << 31);
}

bool RangeAssumptions::assumeNoOverflow(const Form &Checked) {
  const Symbol *Call = Run.Symbols.asOperation(Checked, Instruction::Call);
  if (!Call)
    return false;
  auto *Model = cast<WithOverflowInst>(Call->Origin);
  return assumeNoOverflow(Model->getBinaryOp(), Model->isSigned(),
                          Run.Values.withPins(Call->Operands[0]),
                          Run.Values.withPins(Call->Operands[1]));
}

std::optional<Form> RangeAssumptions::foldExtension(Instruction &I) {
  SymbolTable &Symbols = Run.Symbols;
  Form From = Run.Values.formOf(I.getOperand(0));
  unsigned Width = Symbols.widthOf(From.Ty);
  bool Signed = isa<SExtInst>(I);
  if (Width == 1) {
    // A condition used as a number: `i += i < n`.
    Wish W{Run.S.steers(&I) ? Wish::Hint : Wish::None, true, &I, false};
    if (Symbols.isFixed(From.Sum) && !Run.Carried.isErratic(From.Sum))
      return std::nullopt;
    std::optional<bool> Truth = Run.Choices.decide(From, W);
    if (!Truth)
      return std::nullopt;
    return Symbols.integer(I.getType(), Signed ? -int(*Truth) : int(*Truth));
  }
  bool NonNegative = !Signed && I.hasNonNeg();
  if (!Run.S.steers(&I) || !Run.isMoving(From.Sum) ||
      (NonNegative && From.SignExact) ||
      (Width < 32 && !(Signed ? From.SignExact : From.ZeroExact) &&
       !isLongPeriod(From.Sum, uint64_t(1) << Width)))
    return std::nullopt;
  std::optional<Polynomial> Wide = widen(From, Signed);
  if (!Wide || Wide->isConstant())
    return std::nullopt;
  return Form{*Wide, I.getType(), 0, /*SignExact=*/true,
              /*ZeroExact=*/!Signed || Symbols.widthOf(I.getType()) == 64};
}

std::optional<Form> RangeAssumptions::foldClamp(IntrinsicInst &I) {
  SymbolTable &Symbols = Run.Symbols;
  bool IsAbs = I.getIntrinsicID() == Intrinsic::abs;
  if (!IsAbs && !isa<MinMaxIntrinsic, SaturatingInst>(I))
    return std::nullopt;
  Type *Ty = I.getType();
  Form A = Run.Values.formOf(I.getArgOperand(0));
  Form B =
      IsAbs ? Symbols.integer(Ty, 0) : Run.Values.formOf(I.getArgOperand(1));
  if (!Symbols.isAffine(A.Sum) || !Symbols.isAffine(B.Sum) ||
      (!Run.isMoving(A.Sum) && !Run.isMoving(B.Sum)))
    return std::nullopt;

  auto Choose = [&](CmpInst::Predicate Pred, bool Wished, const Form &IfTrue,
                    const Form &IfFalse) -> std::optional<Form> {
    Form Condition = Symbols.operation(
        Instruction::ICmp, Type::getInt1Ty(I.getContext()), {A, B}, Pred);
    std::optional<bool> Truth = Run.Choices.decide(
        Condition, {Run.Choices.hintAt(I), Wished, &I, false});
    if (!Truth)
      return std::nullopt;
    const Form &Result = *Truth ? IfTrue : IfFalse;
    if (Result == A || Result == B)
      Run.P.Premises.push_back(
          {Premise::Equals, &I, I.getArgOperand(Result == A ? 0 : 1)});
    return Result;
  };
  Form Difference = Symbols.integer(Ty, A.Sum - B.Sum);
  if (IsAbs)
    return Choose(CmpInst::ICMP_SGE, true, A, Symbols.integer(Ty, A.Sum * -1));
  if (auto *MinMax = dyn_cast<MinMaxIntrinsic>(&I)) {
    // Either operand will do when they are equal: that goes to the moving one.
    bool First = Run.isMoving(A.Sum);
    CmpInst::Predicate Pred = MinMax->getPredicate();
    // `min(remaining, 64)` is 64 for every chunk but the last.
    Polynomial Step = A.Sum.coefficient(Run.Iteration);
    if (ICmpInst::isLT(Pred) && B.Sum.isConstant() && B.Sum.offset() > 0 &&
        Step.isConstant() && Step.offset() <= 0 &&
        (Step.offset() || Run.Carried.isErratic(A.Sum)))
      First = false;
    return Choose(First ? CmpInst::getNonStrictPredicate(Pred) : Pred, First, A,
                  B);
  }
  if (I.getIntrinsicID() == Intrinsic::usub_sat)
    return Choose(CmpInst::ICMP_UGE, true, Difference, Symbols.integer(Ty, 0));
  auto &Saturating = cast<SaturatingInst>(I);
  unsigned Opcode = Saturating.getBinaryOp();
  if (!assumeNoOverflow(Opcode, Saturating.isSigned(), A, B))
    return std::nullopt;
  return Opcode == Instruction::Add ? Symbols.integer(Ty, A.Sum + B.Sum)
                                    : Difference;
}

std::optional<Form> RangeAssumptions::fold(Instruction &I) {
  if (!options().Range || !I.getType()->isIntegerTy() ||
      Run.Symbols.widthOf(I.getType()) < 2)
    return std::nullopt;
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return foldClamp(*Call);
  if (isa<SExtInst, ZExtInst>(I))
    return foldExtension(I);
  if (I.isIntDivRem())
    return foldDivision(I, Run.Values.formOf(I.getOperand(1)));
  if (!Run.S.steers(&I))
    return std::nullopt;
  if (isa<LShrOperator, AShrOperator>(I))
    return foldShift(I);
  return I.getOpcode() == Instruction::And ? foldMask(I) : std::nullopt;
}
