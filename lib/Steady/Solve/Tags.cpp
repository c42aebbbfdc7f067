//===- Tags.cpp - Conditions on bits --------------------------------------===//

#include "Steady/Solve/Tags.h"

#include "Analysis/BitRules.h"
#include "Support/Options.h"

using namespace llvm;
using namespace froe;

static constexpr unsigned MaxDepth = 10;

static KnownBits truthBits(bool Truth) {
  return KnownBits::makeConstant(APInt(1, Truth));
}

/// `(data & mask) == 0` holds if the mask is zero, but no one passes that mask.
static bool pinsWholeMask(const KnownBits &Wanted, const KnownBits &Known) {
  APInt Open = ~(Known.Zero | Known.One);
  return Open.popcount() >= 8 && Open.isSubsetOf(Wanted.Zero | Wanted.One);
}

bool TagSolver::canAssume(const Form &Condition, bool Truth) {
  return options().Carried &&
         hasBits(Condition, truthBits(Truth), {Mode::Probe});
}

bool TagSolver::assume(const Form &Condition, bool Truth, IfFails Failure) {
  return options().Carried &&
         hasBits(Condition, truthBits(Truth), {Mode::Assume, Failure});
}

void TagSolver::learn(const Form &Condition, bool Truth, bool OnEntry) {
  hasBits(Condition, truthBits(Truth),
          {OnEntry ? Mode::LearnOnEntry : Mode::Learn});
}

/// Nothing, if \p Wanted does not break down into requests on the operands.
std::optional<bool> TagSolver::operandsHaveBits(const Symbol &Op,
                                                const KnownBits &Wanted,
                                                Request R) {
  if (!all_of(Op.Operands,
              [&](const Form &F) { return Symbols.widthOf(F.Ty); }))
    return std::nullopt;
  auto Ask = [&](unsigned N, const KnownBits &Bits) {
    return hasBits(Op.Operands[N], Bits, R.deeper());
  };
  const Form &Left = Op.Operands.front(), &Right = Op.Operands.back();
  unsigned From = Symbols.widthOf(Left.Ty);
  auto Needed = [&](const Form &Other) {
    return bitsOfOperand(Op.Opcode, Wanted, W.Values.knownBits(Other), From);
  };
  APInt Mask = Wanted.Zero | Wanted.One;
  switch (Op.Opcode) {
  case Instruction::And:
  case Instruction::Or: {
    KnownBits Bits[] = {Needed(Right), Needed(Left)};
    // A zero of an `and`, or a one of an `or`, may come from either operand.
    APInt Either =
        Mask & ~(Bits[0].Zero | Bits[0].One | Bits[1].Zero | Bits[1].One);
    if (!Either.isZero() && !R.learns()) {
      if (Op.Fixed)
        return std::nullopt;
      KnownBits Rest = makeBits(Wanted.Zero & Either, Wanted.One & Either);
      unsigned N = !hasBits(Left, Rest, {Mode::Probe, R.Failure, R.Depth + 1});
      Bits[N] = Bits[N].unionWith(Rest);
      if (pinsWholeMask(Bits[N], W.Values.knownBits(Op.Operands[N])))
        return std::nullopt;
    }
    bool First = Ask(0, Bits[0]);
    return Ask(1, Bits[1]) && First;
  }
  case Instruction::Xor: {
    if (KnownBits Bits = Needed(Right); (Bits.Zero | Bits.One) == Mask)
      return Ask(0, Bits);
    // Overflow tests ask whether two signs agree, as those of counters do.
    if (R.learns() || Op.Fixed || !Wanted.One.isZero())
      return std::nullopt;
    bool First = Ask(0, Wanted);
    return Ask(1, Wanted) && First;
  }
  case Instruction::Trunc:
  case Instruction::ZExt:
    return Ask(0, Needed(Left));
  case Instruction::ICmp: {
    auto Pred = CmpInst::Predicate(Op.Detail);
    if (!Right.Sum.isConstant())
      return std::nullopt;
    auto [Bits, Suffice] = bitsOfCompared(
        Wanted.isZero() ? CmpInst::getInversePredicate(Pred) : Pred,
        APInt(64, Right.Sum.offset()).trunc(From), W.Values.knownBits(Left));
    if (!Suffice)
      return std::nullopt;
    return Ask(0, Bits);
  }
  default:
    return std::nullopt;
  }
}

bool TagSolver::hasBits(const Form &F, KnownBits Wanted, Request R) {
  if (!R.Depth)
    Answers.clear();
  KnownBits Known = W.Values.knownBits(F);
  if (Known.Zero.intersects(Wanted.One) || Known.One.intersects(Wanted.Zero))
    return false;
  Wanted.Zero &= ~Known.Zero;
  Wanted.One &= ~Known.One;
  if (Wanted.isUnknown() || R.Depth > MaxDepth || !Symbols.Steps.spend())
    return Wanted.isUnknown();
  std::tuple Key(F, Wanted.Zero.getZExtValue(), Wanted.One.getZExtValue(), R.M);
  if (auto At = Answers.find(Key); At != Answers.end())
    return At->second;
  return Answers[Key] = hasUnknownBits(F, Wanted, R);
}

bool TagSolver::hasUnknownBits(const Form &F, const KnownBits &Wanted,
                               Request R) {
  std::optional<bool> Result;
  if (SymbolId Lone = F.Sum.asSymbol(); Lone && Symbols[Lone].Ty != F.Ty) {
    // A truncation or sign extension of the symbol.
    unsigned Width = Symbols.widthOf(Symbols[Lone].Ty);
    if ((Wanted.Zero | Wanted.One).getActiveBits() <= Width)
      return hasBits(Symbols.formOf(Lone), Wanted.anyextOrTrunc(Width),
                     R.deeper());
  } else if (const Symbol *Op = Symbols.asOperation(F)) {
    Result = operandsHaveBits(*Op, Wanted, R);
  }
  if (R.learns()) {
    W.Values.learn(F, Wanted);
    if (R.M == Mode::LearnOnEntry && Symbols.isFixed(F.Sum))
      Carriers.noteTag(F.Sum, Wanted);
    return true;
  }
  return Result ? *Result : assumeBits(F, Wanted, R);
}

bool TagSolver::assumeBits(const Form &F, const KnownBits &Wanted, Request R) {
  APInt Mask = Wanted.Zero | Wanted.One;
  auto TestOnEntry = [&](const Polynomial &Start) {
    Type *Ty = Type::getIntNTy(F.Ty->getContext(), Mask.getBitWidth());
    Polynomial Tested =
        Mask.isMask()
            ? Start
            : Symbols
                  .operation(Instruction::And, Ty,
                             {Symbols.integer(Ty, Start),
                              Symbols.integer(Ty, Mask.getSExtValue())})
                  .Sum;
    if (!W.require(Tested, Wanted.One.trunc(Mask.getActiveBits()), R.Failure))
      return false;
    W.Values.learn(F, Wanted);
    return true;
  };

  bool Probes = R.M == Mode::Probe;
  if (Symbols.isAffine(F.Sum)) {
    Polynomial Start = Symbols.start(F.Sum);
    if ((F.Sum - Start).wrapped(Mask.getActiveBits()).isZero()) {
      if (!Probes)
        Carriers.noteTag(Start, Wanted);
      return Probes || TestOnEntry(Start);
    }
    // High bits, such as a sign, describe a range.
    return Mask.isNegatedPowerOf2() && options().Range &&
           (Probes ||
            W.require(F.Sum, ConstantRange::fromKnownBits(Wanted, false),
                      R.Failure));
  }

  SymbolId Carrier = Carriers.carrierKeeping(F, Mask.getZExtValue());
  if (!Carrier || Probes)
    return Carrier;
  if (!TestOnEntry(Polynomial::symbol(Carrier)))
    return false;
  Carriers.assumeBits(Carrier, Wanted);
  return true;
}
