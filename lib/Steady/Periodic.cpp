//===- Periodic.cpp - Range assumptions on shifts, masks and remainders ---===//
//
// `x % n` and `x & mask` follow x for one lap, then start again. The entry
// works out where in its lap x is, and the steady loop runs to the end of it.
//
//===----------------------------------------------------------------------===//

#include "Steady/DryRun.h"
#include "Support/Options.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace froe;

static constexpr uint64_t Largest = uint64_t(1) << 62;

/// Whether a lap of \p Sum lasts long enough to repay an entry. A period that
/// is not constant is assumed to.
bool RangeAssumptions::isLongPeriod(const Polynomial &Sum,
                                    const Polynomial &Period) {
  Polynomial Step = Sum.coefficient(Run.Iteration);
  if (!Step.isConstant() || !isInt<16>(Step.offset()))
    return false;
  int64_t Speed = std::max<int64_t>(std::abs(Step.offset()), 1);
  int64_t FewestTrips = Period.isConstant() && !Run.Rules.IsEager ? 48 : 8;
  return within(Period, FewestTrips * Speed, Largest);
}

/// `x - q*period`, when the loop stays in one lap but for its borders. That
/// needs no division, and keeps `(x - 1) % w` a neighbour of x.
std::optional<Polynomial> RangeAssumptions::firstLap(Instruction &I,
                                                     const Polynomial &Sum,
                                                     const Polynomial &Period) {
  constexpr int64_t Border = 16;
  bool HasInnerCounter = Sum.mentions([&](SymbolId Id) {
    return Id != Run.Iteration && Run.Symbols[Id].K == Symbol::Counter;
  });
  auto Keeps = [](User *U) { return isa<PHINode, StoreInst>(U); };
  bool IsKept = any_of(I.users(), [&](User *U) {
    return Keeps(U) || (isa<CastInst>(U) && any_of(U->users(), Keeps));
  });
  for (int64_t Laps : {0, 1, 2}) {
    Polynomial Rest = Sum - Period * Laps;
    Polynomial Start = Run.Symbols.start(Rest);
    bool IsNear = std::abs(Start.offset()) <= Border;
    // `at = (at + 1) % size`: the loop itself keeps it within a lap.
    if (SymbolId Lone = Start.withoutOffset().asSymbol();
        Lone && IsNear && IsKept && Run.Carried.isErratic(Start) &&
        Run.Symbols[Lone].K != Symbol::Operation)
      return Rest;
    if (Run.Choices.spansLoop(Rest, Period))
      return Rest;
  }
  if (HasInnerCounter)
    return Period.isConstant() || !Sum.mentions(Period.asSymbol())
               ? Sum
               : Sum - Period;
  return std::nullopt;
}

std::optional<Form> RangeAssumptions::foldDivision(Instruction &I,
                                                   const Form &Divisor) {
  SymbolTable &Symbols = Run.Symbols;
  Form X = Run.Values.formOf(I.getOperand(0));
  unsigned Opcode = I.getOpcode();
  bool Signed = Opcode == Instruction::SDiv || Opcode == Instruction::SRem ||
                Opcode == Instruction::AShr;
  bool WantsRest = Opcode == Instruction::URem || Opcode == Instruction::SRem;
  if (!Run.isMoving(X.Sum) || !Symbols.isFixed(Divisor.Sum) ||
      (Divisor.Sum.isConstant() && !Run.S.steers(&I)))
    return std::nullopt;

  // `(SIZE_MAX - i) / n` is never within the range that is assumed below.
  if (X.Sum.offset() < 0 &&
      all_of(X.Sum.terms(), [](auto &T) { return T.Scale < 0; }))
    return std::nullopt;

  // A positive signed divisor is its own unsigned one.
  Polynomial Period = Symbols.extend(Divisor, Signed);
  if (!isLongPeriod(X.Sum, Period))
    return std::nullopt;
  SaveAndRestore Recoverable(Run.Recoverable, true);
  std::optional<Polynomial> Rest =
      WantsRest ? firstLap(I, X.Sum, Divisor.Sum) : std::nullopt;
  std::optional<Polynomial> Wide = widen(X, Signed, /*FromEntry=*/!Rest);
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
    // Nought to two periods and a rest add up to less than 2^64, and to less
    // than 2^63 only if tested.
    int64_t Laps = *Rest == X.Sum ? 0 : *Rest == X.Sum - Divisor.Sum ? 1 : 2;
    Rest = *Wide - Period * Laps;
    if (Laps && Symbols.widthOf(X.Ty) == 64 && !within(*Wide, 0, Largest))
      return std::nullopt;
  } else {
    if (!within(*Wide, 0, Largest))
      return std::nullopt;
    Rest = *Wide - Symbols.start(*Wide) + OnEntry(Instruction::URem);
    Run.P.Repeats = true;
  }
  if (!within(*Rest, 0, Largest))
    return std::nullopt;
  Run.Recoverable = Run.Carried.isErratic(*Rest);
  if (!within(Period - *Rest, 1, Largest + 1))
    return std::nullopt;
  Polynomial Result = WantsRest ? *Rest : OnEntry(Instruction::UDiv);
  return Form{Result, X.Ty, 0,
              /*SignExact=*/Signed || Symbols.widthOf(X.Ty) == 64,
              /*ZeroExact=*/true};
}

bool RangeAssumptions::assumeBelowQuotient(CmpInst::Predicate Pred,
                                           const Form &Left,
                                           const Form &Right) {
  SymbolTable &Symbols = Run.Symbols;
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
         within(Quotient->Operands[0].Sum, Largest, 0);
}

std::optional<Form> RangeAssumptions::foldMask(Instruction &I) {
  SymbolTable &Symbols = Run.Symbols;
  Form X = Run.Values.formOf(I.getOperand(0));
  Form Mask = Run.Values.formOf(I.getOperand(1));
  if (!Run.isMoving(X.Sum))
    std::swap(X, Mask);
  if (!Run.isMoving(X.Sum) || !Symbols.isFixed(Mask.Sum) ||
      Run.isMoving(Mask.Sum))
    return std::nullopt;

  Polynomial Limit = Symbols.extend(Mask, false);
  unsigned LowZeros = 0;
  if (Limit.isConstant()) {
    // Bits below the mask must stand still.
    uint64_t Bits = Limit.offset();
    LowZeros = countr_zero(Bits);
    if (!isShiftedMask_64(Bits) || Bits >= Largest ||
        !(X.Sum - Symbols.start(X.Sum)).dividedBy(int64_t(1) << LowZeros) ||
        (!Symbols.has(X.Sum, Symbol::Counter) && (LowZeros || Bits < 8)) ||
        (Symbols.has(X.Sum, Symbol::Counter) &&
         (X.Sum - Symbols.start(X.Sum)).wrapped(bit_width(Bits)).isZero()))
      return std::nullopt;
    if (unsigned Width = bit_width(Bits);
        Width >= 32 && X.Sum.dividedBy(int64_t(1) << LowZeros)) {
      std::optional<Polynomial> Rest = widen(X.Sum, Width, false);
      if (!Rest)
        return std::nullopt;
      return Form{*Rest, X.Ty, 0, Width < Symbols.widthOf(X.Ty), true};
    }
  } else if (!Run.S.addresses(&I) ||
             any_of(I.users(), [](User *U) { return isa<ICmpInst>(U); })) {
    // `a & b & 1` tests tags; it is no ring's mask.
    return std::nullopt;
  }

  Polynomial Period = Limit + (int64_t(1) << LowZeros);
  if (!isLongPeriod(X.Sum, Period))
    return std::nullopt;
  Type *Wide = Type::getInt64Ty(I.getContext());
  auto And = [&](const Polynomial &A) {
    return Symbols
        .operation(Instruction::And, Wide,
                   {Symbols.integer(Wide, A), Symbols.integer(Wide, Limit)})
        .Sum;
  };
  if (!Limit.isConstant() && !within(And(Period), 0, 1))
    return std::nullopt;
  std::optional<Polynomial> Rest =
      LowZeros ? std::nullopt : firstLap(I, X.Sum, Period);
  if (!Rest) {
    Polynomial Start = Symbols.start(X.Sum);
    Rest = X.Sum - Start + And(Start);
    Run.P.Repeats = true;
  }
  SaveAndRestore Recoverable(Run.Recoverable, true);
  if (!within(*Rest, 0, Largest) || !within(Limit - *Rest, 0, Largest))
    return std::nullopt;
  return Form{*Rest, X.Ty, 0, Symbols.widthOf(X.Ty) == 64, true};
}

/// `(2*i + 1) >> 1` is i, if i fits in the bits that remain.
std::optional<Form> RangeAssumptions::foldShift(Instruction &I) {
  SymbolTable &Symbols = Run.Symbols;
  Form X = Run.Values.formOf(I.getOperand(0));
  Form Amount = Run.Values.formOf(I.getOperand(1));
  unsigned Width = Symbols.widthOf(X.Ty);
  int64_t Bits = Amount.Sum.offset();
  if (!Run.isMoving(X.Sum) || !Amount.Sum.isConstant() || Bits < 1 ||
      Bits > 62 || Bits + 2 > Width)
    return std::nullopt;
  int64_t Scale = int64_t(1) << Bits;
  Polynomial Start = Symbols.start(X.Sum);
  std::optional<Polynomial> Quotient = (X.Sum - Start).dividedBy(Scale);
  // `pages[i >> 8]` stands still for a lap, as a quotient does.
  if (!Quotient)
    return Run.S.addresses(&I) ? foldDivision(I, Symbols.integer(X.Ty, Scale))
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
  if (Remaining < 24 && !isLongPeriod(*Quotient, uint64_t(1) << Remaining))
    return std::nullopt;
  std::optional<Polynomial> Wide = widen(*Quotient, Remaining, Signed);
  if (!Wide || Wide->isConstant())
    return std::nullopt;
  return Form{*Wide, X.Ty, 0, /*SignExact=*/true, !Signed || Width == 64};
}
