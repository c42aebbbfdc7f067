//===- Tags.cpp - Carried assumptions about bits --------------------------===//
//
// `(a & b & 1) != 0` asks for one bit of a and one of b. The request is passed
// down through bitwise operations to values that the entry can test: a fixed
// one, the low bits of a counter with an even step, or a carrier. Passed down
// from a guard that has been passed, the same request becomes facts.
//
//===----------------------------------------------------------------------===//

#include "Steady/DryRun.h"
#include "Support/Options.h"

#include "llvm/IR/Instructions.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace froe;

static constexpr unsigned MaxDepth = 10;

static KnownBits bitsOf(const APInt &Zero, const APInt &One) {
  KnownBits Bits(Zero.getBitWidth());
  Bits.Zero = Zero;
  Bits.One = One;
  return Bits;
}

static KnownBits truthBits(bool Truth) {
  return KnownBits::makeConstant(APInt(1, Truth));
}

bool CarriedAssumptions::canAssume(const Form &Condition, bool Truth) {
  return options().Carried &&
         hasBits(Condition, truthBits(Truth), Mode::Probe, 0);
}

bool CarriedAssumptions::assume(const Form &Condition, bool Truth) {
  return options().Carried &&
         hasBits(Condition, truthBits(Truth), Mode::Assume, 0);
}

void CarriedAssumptions::learn(const Form &Condition, bool Truth,
                               bool OnEntry) {
  hasBits(Condition, truthBits(Truth),
          OnEntry ? Mode::LearnOnEntry : Mode::Learn, 0);
}

/// What the left operand of a compare with a constant must be like.
static std::optional<KnownBits> bitsForCompare(CmpInst::Predicate Pred,
                                               const APInt &Constant,
                                               const KnownBits &Left) {
  APInt Unknown = ~(Left.Zero | Left.One), None(Constant.getBitWidth(), 0);
  if (Pred == CmpInst::ICMP_EQ)
    return KnownBits::makeConstant(Constant);
  if (Pred == CmpInst::ICMP_NE && Unknown.isPowerOf2() &&
      !Left.Zero.intersects(Constant) && Left.One.isSubsetOf(Constant))
    return bitsOf(Unknown & Constant, Unknown & ~Constant);
  ConstantRange Region = ConstantRange::makeExactICmpRegion(Pred, Constant);
  if (Region.isFullSet() || Region.isEmptySet())
    return std::nullopt;
  KnownBits Common = Region.toKnownBits();
  if (ConstantRange::fromKnownBits(Common, false) == Region)
    return Common;
  return std::nullopt;
}

/// Nothing, if \p Wanted does not break down into requests on the operands.
std::optional<bool>
CarriedAssumptions::operandsHaveBits(const Symbol &Op, const KnownBits &Wanted,
                                     Mode M, unsigned Depth) {
  if (!all_of(Op.Operands,
              [&](const Form &F) { return Run.Symbols.widthOf(F.Ty); }))
    return std::nullopt;
  auto Ask = [&](unsigned N, const KnownBits &Bits, Mode How) {
    return hasBits(Op.Operands[N], Bits, How, Depth + 1);
  };
  APInt None(Wanted.getBitWidth(), 0);
  const Form &Left = Op.Operands.front(), &Right = Op.Operands.back();
  unsigned From = Run.Symbols.widthOf(Left.Ty);
  bool Learns = M >= Mode::Learn;
  switch (Op.Opcode) {
  case Instruction::And:
  case Instruction::Or: {
    // Ones of an `and` come from both operands, and zeros from either.
    bool IsAnd = Op.Opcode == Instruction::And;
    auto Bits = [&](const APInt &Both, const APInt &Either) {
      return IsAnd ? bitsOf(Either, Both) : bitsOf(Both, Either);
    };
    const APInt &Both = IsAnd ? Wanted.One : Wanted.Zero;
    APInt Either = IsAnd ? Wanted.Zero : Wanted.One, Own[2] = {None, None};
    for (unsigned N : {0, 1}) {
      KnownBits Other = Run.Values.knownBits(Op.Operands[1 - N]);
      Own[N] = Either & (IsAnd ? Other.One : Other.Zero);
    }
    Either &= ~(Own[0] | Own[1]);
    if (!Either.isZero() && !Learns) {
      if (Op.Fixed)
        return std::nullopt;
      bool First = Ask(0, Bits(None, Either), Mode::Probe);
      Own[First ? 0 : 1] |= Either;
    }
    bool First = Ask(0, Bits(Both, Own[0]), M);
    return Ask(1, Bits(Both, Own[1]), M) && First;
  }
  case Instruction::Xor: {
    KnownBits Other = Run.Values.knownBits(Right);
    APInt Mask = Wanted.Zero | Wanted.One;
    if (Mask.isSubsetOf(Other.Zero | Other.One))
      return Ask(0, Wanted ^ Other, M);
    // Overflow tests ask whether two signs agree, as those of counters do.
    if (Learns || Op.Fixed || !Wanted.One.isZero())
      return std::nullopt;
    bool First = Ask(0, Wanted, M);
    return Ask(1, Wanted, M) && First;
  }
  case Instruction::Trunc:
    return Ask(0, Wanted.anyext(From), M);
  case Instruction::ZExt:
    return Ask(0, Wanted.trunc(From), M);
  case Instruction::ICmp: {
    auto Pred = CmpInst::Predicate(Op.Detail);
    if (!Right.Sum.isConstant())
      return std::nullopt;
    std::optional<KnownBits> Bits = bitsForCompare(
        Wanted.isZero() ? CmpInst::getInversePredicate(Pred) : Pred,
        APInt(64, Right.Sum.offset()).trunc(From), Run.Values.knownBits(Left));
    if (!Bits)
      return std::nullopt;
    return Ask(0, *Bits, M);
  }
  default:
    return std::nullopt;
  }
}

bool CarriedAssumptions::hasBits(const Form &F, KnownBits Wanted, Mode M,
                                 unsigned Depth) {
  if (!Depth)
    Requests.clear();
  KnownBits Known = Run.Values.knownBits(F);
  if (Known.Zero.intersects(Wanted.One) || Known.One.intersects(Wanted.Zero))
    return false;
  Wanted.Zero &= ~Known.Zero;
  Wanted.One &= ~Known.One;
  if (Wanted.isUnknown() || Depth > MaxDepth || !Run.Symbols.Steps.spend())
    return Wanted.isUnknown();
  std::tuple Request(F, Wanted.Zero.getZExtValue(), Wanted.One.getZExtValue(),
                     M);
  if (auto At = Requests.find(Request); At != Requests.end())
    return At->second;
  return Requests[Request] = hasUnknownBits(F, Wanted, M, Depth);
}

bool CarriedAssumptions::hasUnknownBits(const Form &F, const KnownBits &Wanted,
                                        Mode M, unsigned Depth) {
  SymbolTable &Symbols = Run.Symbols;
  std::optional<bool> Result;
  if (SymbolId Lone = F.Sum.asSymbol(); Lone && Symbols[Lone].Ty != F.Ty) {
    // A truncation or sign extension of the symbol.
    unsigned Width = Symbols.widthOf(Symbols[Lone].Ty);
    if ((Wanted.Zero | Wanted.One).getActiveBits() <= Width)
      return hasBits(Symbols.formOf(Lone), Wanted.anyextOrTrunc(Width), M,
                     Depth + 1);
  } else if (const Symbol *Op = Symbols.asOperation(F)) {
    Result = operandsHaveBits(*Op, Wanted, M, Depth);
  }
  if (M >= Mode::Learn) {
    Run.Values.learn(F, Wanted);
    if (M == Mode::LearnOnEntry && Symbols.isFixed(F.Sum))
      noteTag(F.Sum, Wanted);
    return true;
  }
  return Result ? *Result : assumeBits(F, Wanted, M);
}

/// Lets the next walk spell out the tag of a carrier that may be a counter.
void CarriedAssumptions::noteTag(const Polynomial &Start,
                                 const KnownBits &Wanted) {
  constexpr unsigned MaxTagWidth = 3;
  APInt Mask = Wanted.Zero | Wanted.One;
  SymbolId Carrier = Start.asSymbol();
  if (!Uses.contains(Carrier) || !Mask.isMask() ||
      Mask.countr_one() > MaxTagWidth ||
      !Run.Symbols[Carrier].Ty->isIntegerTy() ||
      Run.Symbols.widthOf(Run.Symbols[Carrier].Ty) < 8)
    return;
  Hypothesis &H = Hypotheses[Carrier];
  if (H.K != Hypothesis::Stepping || H.NoTag || H.TagWidth ||
      !H.Step.dividedBy(Mask.getZExtValue() + 1))
    return;
  H.TagWidth = Mask.countr_one();
  H.Tag = Wanted.One.getZExtValue();
  Run.again();
}

bool CarriedAssumptions::assumeBits(const Form &F, const KnownBits &Wanted,
                                    Mode M) {
  SymbolTable &Symbols = Run.Symbols;
  APInt Mask = Wanted.Zero | Wanted.One;
  auto TestOnEntry = [&](const Polynomial &Start) {
    if (M == Mode::Probe)
      return true;
    unsigned Width = Mask.getActiveBits();
    Type *Ty = Type::getIntNTy(F.Ty->getContext(), Mask.getBitWidth());
    Polynomial Tested =
        Mask.isMask()
            ? Start
            : Symbols
                  .operation(Instruction::And, Ty,
                             {Symbols.integer(Ty, Start),
                              Symbols.integer(Ty, Mask.getSExtValue())})
                  .Sum;
    if (!Run.require(Tested, Wanted.One.trunc(Width)))
      return false;
    Run.Values.learn(F, Wanted);
    return true;
  };

  if (Symbols.isAffine(F.Sum)) {
    Polynomial Start = Symbols.start(F.Sum);
    if ((F.Sum - Start).wrapped(Mask.getActiveBits()).isZero()) {
      if (M != Mode::Probe)
        noteTag(Start, Wanted);
      return TestOnEntry(Start);
    }
    if (!Mask.isNegatedPowerOf2() || !options().Range)
      return false;
    return M == Mode::Probe ||
           Run.require(F.Sum, ConstantRange::fromKnownBits(Wanted, false));
  }

  for (auto &[Carrier, U] : Uses) {
    if (U.AtTop != F || Hypotheses[Carrier].LostBits & Mask.getZExtValue() ||
        Hypotheses[Carrier].K != Hypothesis::Varying)
      continue;
    if (!TestOnEntry(Polynomial::symbol(Carrier)))
      return false;
    if (M != Mode::Probe)
      U.Assumed = U.Assumed.unionWith(Wanted);
    return true;
  }
  return false;
}
