//===- Periods.cpp - Remainders, masks and shifts within one lap ----------===//
//
// `(head + i) % size` is `r + k` for as long as `r + k < size`, where r is the
// remainder on entry. The steady loop runs to the end of that lap, and is
// entered again for the next. `x & mask` and `x >> 8` are treated alike.
//
// Refused: periods too short to repay an entry, such as `i % 3`.
//
//===----------------------------------------------------------------------===//

#include "Steady/Solve/Assumption.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace froe;

namespace {
class Periods : public Assumption {
public:
  using Assumption::Assumption;
  std::optional<Form> visit(Instruction &I) override;

private:
  std::optional<Polynomial> firstLap(Instruction &I, const Polynomial &Sum,
                                     const Polynomial &Period);
  std::optional<Form> foldDivision(Instruction &I, const Form &Divisor);
  std::optional<Form> foldMask(Instruction &I);
  std::optional<Form> foldShift(Instruction &I);

  Ranges Must{W, IfFails::GiveUp}, PerLap{W, IfFails::Retry};
};
} // namespace

/// `Sum - q * Period` for a constant q, if the loop stays in that one lap but
/// for its borders. That needs no division, and keeps `(x - 1) % w` a neighbour
/// of x.
std::optional<Polynomial> Periods::firstLap(Instruction &I,
                                            const Polynomial &Sum,
                                            const Polynomial &Period) {
  constexpr int64_t Border = 16;
  bool HasInnerCounter = Sum.mentions([&](SymbolId Id) {
    return Id != W.Iteration && Symbols[Id].K == Symbol::Counter;
  });
  auto Keeps = [](User *U) { return isa<PHINode, StoreInst>(U); };
  bool IsKept = any_of(I.users(), [&](User *U) {
    return Keeps(U) || (isa<CastInst>(U) && any_of(U->users(), Keeps));
  });
  for (int64_t Laps : {0, 1, 2}) {
    Polynomial Rest = Sum - Period * Laps;
    Polynomial Start = Symbols.start(Rest);
    bool IsNear = std::abs(Start.offset()) <= Border;
    // `at = (at + 1) % size`: the loop itself keeps it within a lap.
    if (SymbolId Lone = Start.withoutOffset().asSymbol();
        Lone && IsNear && IsKept && Values.usesConditionalIV(Start) &&
        Symbols[Lone].K != Symbol::Operation)
      return Rest;
    if (W.Predictor.spansLoop(Rest, Period))
      return Rest;
  }
  if (HasInnerCounter)
    return Period.isConstant() || !Sum.mentions(Period.asSymbol())
               ? Sum
               : Sum - Period;
  return std::nullopt;
}

std::optional<Form> Periods::foldDivision(Instruction &I, const Form &Divisor) {
  Form X = Values.formOf(I.getOperand(0));
  unsigned Opcode = I.getOpcode();
  bool Signed = Opcode == Instruction::SDiv || Opcode == Instruction::SRem ||
                Opcode == Instruction::AShr;
  bool WantsRest = Opcode == Instruction::URem || Opcode == Instruction::SRem;
  if (!Values.isMoving(X.Sum) || !Symbols.isFixed(Divisor.Sum) ||
      (Divisor.Sum.isConstant() && !W.Facts.steers(&I)))
    return std::nullopt;

  // `(SIZE_MAX - i) / n` is never within the range that is assumed below.
  if (X.Sum.offset() < 0 &&
      all_of(X.Sum.terms(), [](auto &T) { return T.Scale < 0; }))
    return std::nullopt;

  // A positive signed divisor is its own unsigned one.
  Polynomial Period = Symbols.extend(Divisor, Signed);
  // Below 2^31 both extensions agree, so that `x + size - 1` can lose its size.
  if (!Signed && Symbols.widthOf(X.Ty) == 32 && Divisor.Sum.asSymbol() &&
      X.Sum.mentions(Divisor.Sum.asSymbol()) &&
      Must.within(Divisor.Sum, 0, INT32_MAX))
    Period = Divisor.Sum;
  if (!Must.assumeLongLap(X.Sum, Period))
    return std::nullopt;
  std::optional<Polynomial> Rest =
      WantsRest ? firstLap(I, X.Sum, Divisor.Sum) : std::nullopt;
  std::optional<Polynomial> Wide = PerLap.widen(X, Signed, /*FromEntry=*/!Rest);
  if (!Wide)
    return std::nullopt;

  Type *WideTy = Type::getInt64Ty(I.getContext());
  auto OnEntry = [&](unsigned Division) {
    return Symbols
        .operation(Division, WideTy,
                   {Symbols.integer(WideTy, Symbols.start(*Wide)),
                    Symbols.integer(WideTy, Period)})
        .Sum;
  };
  if (Rest) {
    // The dividend is the remainder plus at most two periods. That cannot pass
    // 2^64, but a 64-bit one could pass 2^63 and turn negative.
    int64_t Laps = *Rest == X.Sum ? 0 : *Rest == X.Sum - Divisor.Sum ? 1 : 2;
    Rest = *Wide - Period * Laps;
    if (Laps && Symbols.widthOf(X.Ty) == 64 &&
        !PerLap.within(*Wide, 0, Ranges::Huge))
      return std::nullopt;
  } else {
    if (!PerLap.within(*Wide, 0, Ranges::Huge))
      return std::nullopt;
    Rest = *Wide - Symbols.start(*Wide) + OnEntry(Instruction::URem);
    W.P.Repeats = true;
  }
  if (!PerLap.within(*Rest, 0, Ranges::Huge))
    return std::nullopt;
  if (!(Values.usesConditionalIV(*Rest) ? PerLap : Must)
           .within(Period - *Rest, 1, Ranges::Huge + 1))
    return std::nullopt;
  Polynomial Result = WantsRest ? *Rest : OnEntry(Instruction::UDiv);
  return Form{Result, X.Ty, 0,
              /*SignExact=*/Signed || Symbols.widthOf(X.Ty) == 64,
              /*ZeroExact=*/true};
}

std::optional<Form> Periods::foldMask(Instruction &I) {
  Form X = Values.formOf(I.getOperand(0));
  Form Mask = Values.formOf(I.getOperand(1));
  if (!Values.isMoving(X.Sum))
    std::swap(X, Mask);
  if (!Values.isMoving(X.Sum) || !Symbols.isFixed(Mask.Sum) ||
      Values.isMoving(Mask.Sum))
    return std::nullopt;

  // InstCombine clears the bits of a constant that it knows `x` to lack, so an
  // `int` mask of `size - 1` becomes `size + INT_MAX`.
  if (int64_t Low = Mask.Sum.offset(); !Mask.Sum.isConstant() &&
                                       Low >= UINT16_MAX && isMask_64(Low) &&
                                       W.Facts.addresses(&I)) {
    if (!Must.assume(CmpInst::ICMP_ULE, X, Symbols.integer(X.Ty, Low)))
      return std::nullopt;
    Mask = Symbols.integer(X.Ty, Mask.Sum.withoutOffset() - 1);
  }
  Polynomial Limit = Symbols.extend(Mask, false);
  unsigned LowZeros = 0;
  if (Limit.isConstant()) {
    // Bits below the mask must stand still.
    uint64_t Bits = Limit.offset();
    LowZeros = countr_zero(Bits);
    if (!isShiftedMask_64(Bits) || Bits >= Ranges::Huge ||
        !(X.Sum - Symbols.start(X.Sum)).dividedBy(int64_t(1) << LowZeros) ||
        (!Symbols.has(X.Sum, Symbol::Counter) && (LowZeros || Bits < 8)) ||
        (Symbols.has(X.Sum, Symbol::Counter) &&
         (X.Sum - Symbols.start(X.Sum)).wrapped(bit_width(Bits)).isZero()))
      return std::nullopt;
    if (unsigned Width = bit_width(Bits);
        Width >= 32 && X.Sum.dividedBy(int64_t(1) << LowZeros)) {
      std::optional<Polynomial> Rest = Must.widen(X.Sum, Width, false);
      if (!Rest)
        return std::nullopt;
      return Form{*Rest, X.Ty, 0, Width < Symbols.widthOf(X.Ty), true};
    }
  } else if (!W.Facts.addresses(&I) ||
             any_of(I.users(), [](User *U) { return isa<ICmpInst>(U); })) {
    // `a & b & 1` tests tags; it is no ring's mask.
    return std::nullopt;
  }

  Polynomial Period = Limit + (int64_t(1) << LowZeros);
  if (!Must.assumeLongLap(X.Sum, Period))
    return std::nullopt;
  Type *Wide = Type::getInt64Ty(I.getContext());
  auto And = [&](const Polynomial &A) {
    return Symbols
        .operation(Instruction::And, Wide,
                   {Symbols.integer(Wide, A), Symbols.integer(Wide, Limit)})
        .Sum;
  };
  if (!Limit.isConstant() && !Must.within(And(Period), 0, 1))
    return std::nullopt;
  std::optional<Polynomial> Rest =
      LowZeros ? std::nullopt : firstLap(I, X.Sum, Period);
  if (!Rest) {
    Polynomial Start = Symbols.start(X.Sum);
    Rest = X.Sum - Start + And(Start);
    W.P.Repeats = true;
  }
  if (!PerLap.within(*Rest, 0, Ranges::Huge) ||
      !PerLap.within(Limit - *Rest, 0, Ranges::Huge))
    return std::nullopt;
  return Form{*Rest, X.Ty, 0, Symbols.widthOf(X.Ty) == 64, true};
}

/// `(2*i + 1) >> 1` is i, if i fits in the bits that remain.
std::optional<Form> Periods::foldShift(Instruction &I) {
  Form X = Values.formOf(I.getOperand(0));
  Form Amount = Values.formOf(I.getOperand(1));
  unsigned Width = Symbols.widthOf(X.Ty);
  int64_t Bits = Amount.Sum.offset();
  if (!Values.isMoving(X.Sum) || !Amount.Sum.isConstant() || Bits < 1 ||
      Bits > 62 || Bits + 2 > Width)
    return std::nullopt;
  int64_t Scale = int64_t(1) << Bits;
  Polynomial Start = Symbols.start(X.Sum);
  std::optional<Polynomial> Quotient = (X.Sum - Start).dividedBy(Scale);
  // `pages[i >> 8]` stands still for a lap, as a quotient does.
  if (!Quotient)
    return W.Facts.addresses(&I) ? foldDivision(I, Symbols.integer(X.Ty, Scale))
                                 : std::nullopt;
  Quotient = *Quotient + (Start.offset() >> Bits);
  if (std::optional<Polynomial> Whole = Start.withoutOffset().dividedBy(Scale))
    Quotient = *Quotient + *Whole;
  else if (Symbols.has(X.Sum, Symbol::Counter))
    Quotient =
        *Quotient +
        Symbols
            .operation(
                Instruction::AShr, X.Ty,
                {Symbols.integer(X.Ty, Start.withoutOffset() +
                                           (Start.offset() & (Scale - 1))),
                 Amount})
            .Sum;
  else
    return std::nullopt;

  bool Signed = isa<AShrOperator>(I);
  unsigned Remaining = Width - Bits;
  if (Remaining < 24 &&
      !Must.assumeLongLap(*Quotient, uint64_t(1) << Remaining))
    return std::nullopt;
  std::optional<Polynomial> Wide = Must.widen(*Quotient, Remaining, Signed);
  if (!Wide || Wide->isConstant())
    return std::nullopt;
  return Form{*Wide, X.Ty, 0, /*SignExact=*/true, !Signed || Width == 64};
}

std::optional<Form> Periods::visit(Instruction &I) {
  if (!I.getType()->isIntegerTy() || Symbols.widthOf(I.getType()) < 2)
    return std::nullopt;
  if (I.isIntDivRem())
    return foldDivision(I, Values.formOf(I.getOperand(1)));
  if (!W.Facts.steers(&I))
    return std::nullopt;
  if (isa<LShrOperator, AShrOperator>(I))
    return foldShift(I);
  return I.getOpcode() == Instruction::And ? foldMask(I) : std::nullopt;
}

std::unique_ptr<Assumption> froe::createPeriods(const Assumption::Context &C) {
  return std::make_unique<Periods>(C);
}
