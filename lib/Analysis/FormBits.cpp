//===- FormBits.cpp - The known bits of a form ----------------------------===//
//
// Given the fact that `i` is odd, `(i ^ key) | 1` and `i + 2` are odd too, and
// `(i & 1) == 0` is the constant false.
//
// Only the structure of a form and recorded facts count. What LLVM knows about
// an input does not: it may rest on flags that freezing the input would void.
//
//===----------------------------------------------------------------------===//

#include "Analysis/BitRules.h"
#include "Analysis/Evaluator.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Intrinsics.h"

using namespace llvm;
using namespace froe;

static constexpr unsigned MaxDepth = 7;

static KnownBits constantBits(unsigned Width, int64_t Value) {
  return KnownBits::makeConstant(APInt(64, Value).trunc(Width));
}

static KnownBits rotateLeft(const KnownBits &Bits, const APInt &Amount) {
  KnownBits Result = Bits;
  Result.Zero = Bits.Zero.rotl(Amount);
  Result.One = Bits.One.rotl(Amount);
  return Result;
}

KnownBits Evaluator::knownBitsOf(SymbolId Id, unsigned Depth) const {
  if (auto At = Derived.find({Id, Depth}); At != Derived.end())
    return At->second;
  Symbols.Steps.spend();
  KnownBits Bits = deriveBitsOf(Id, Depth);
  return Derived[{Id, Depth}] = Bits;
}

KnownBits Evaluator::deriveBitsOf(SymbolId Id, unsigned Depth) const {
  const Symbol &S = Symbols[Id];
  unsigned Width = Symbols.widthOf(S.Ty);
  KnownBits Unknown(Width);
  if (auto At = Pinned.find(Id); At != Pinned.end())
    return constantBits(Width, At->second);
  if (S.K != Symbol::Operation || Depth >= MaxDepth ||
      !all_of(S.Operands, [&](const Form &F) { return Symbols.widthOf(F.Ty); }))
    return Unknown;
  auto Operand = [&](unsigned N) {
    return knownBits(S.Operands[N], Depth + 1);
  };
  switch (S.Opcode) {
  case Instruction::Freeze:
    if (KnownBits Bits = Operand(0); Bits.isConstant())
      return Bits;
    return Unknown;
  case Instruction::Call:
    if (S.Detail == Intrinsic::fshl && S.Operands[0] == S.Operands[1] &&
        S.Operands[2].Sum.isConstant())
      return rotateLeft(Operand(0), Operand(2).getConstant());
    return Unknown;
  default:
    return bitsOfResult(S.Opcode, S.Detail, Width, Operand);
  }
}

KnownBits Evaluator::knownBits(const Form &F, unsigned Depth) const {
  unsigned Width = Symbols.widthOf(F.Ty);
  auto WithFacts = [&](const Polynomial &P, const KnownBits &Bits) {
    auto At = Facts.find(P);
    if (At == Facts.end())
      return Bits;
    KnownBits Both = Bits.unionWith(At->second.trunc(Bits.getBitWidth()));
    return Both.hasConflict() ? Bits : Both;
  };
  auto FactorBits = [&](SymbolId Id) {
    return WithFacts(Polynomial::symbol(Id), knownBitsOf(Id, Depth))
        .sextOrTrunc(Width);
  };
  if (SymbolId Lone = F.Sum.asSymbol())
    return FactorBits(Lone);
  KnownBits Sum = constantBits(Width, F.Sum.offset());
  for (const Polynomial::Term &T : F.Sum.terms()) {
    // Once no bit is known, no further term can bring one back.
    if (Sum.isUnknown())
      break;
    KnownBits Product = constantBits(Width, T.Scale);
    for (SymbolId Id : T.Factors)
      if (Id)
        Product = KnownBits::mul(Product, FactorBits(Id));
    Sum = KnownBits::computeForAddSub(/*Add=*/true, /*NSW=*/false,
                                      /*NUW=*/false, Sum, Product);
  }
  return WithFacts(F.Sum, Sum);
}

void Evaluator::learn(const Form &F, const KnownBits &Bits) {
  KnownBits &Known = Facts.try_emplace(F.Sum, 64).first->second;
  Known = Known.unionWith(Bits.anyext(64));
  Derived.clear();
}

Form Evaluator::join(ArrayRef<Form> Incoming, const Form &Otherwise) {
  if (all_equal(Incoming)) {
    Form Result = Incoming.front();
    for (const Form &F : Incoming) {
      Result.SignExact &= F.SignExact;
      Result.ZeroExact &= F.ZeroExact;
    }
    return Result;
  }
  if (Otherwise.Ty->isIntegerTy() && Symbols.widthOf(Otherwise.Ty)) {
    KnownBits Shared = knownBits(Incoming.front());
    for (const Form &F : Incoming.drop_front())
      Shared = Shared.intersectWith(knownBits(F));
    if (!Shared.isUnknown())
      learn(Otherwise, Shared);
  }
  return Otherwise;
}

Form Evaluator::withPins(Form F) const {
  if (Pinned.empty())
    return F;
  for (const Polynomial::Term &T : to_vector(F.Sum.terms()))
    for (SymbolId Id : T.Factors)
      if (auto At = Pinned.find(Id); At != Pinned.end())
        F.Sum = F.Sum.substitute(Id, At->second);
  if (Pinned.contains(F.Base))
    F.Base = 0;
  if (!F.Sum.isConstant() || F.Base)
    return F;
  return Symbols.integer(F.Ty, F.Sum);
}

Form Evaluator::sharpen(const Form &F) const {
  if (!F.Ty->isIntegerTy() || !Symbols.widthOf(F.Ty) || F.Sum.isConstant())
    return F;
  KnownBits Bits = knownBits(F);
  if (!Bits.isConstant())
    return F;
  return Symbols.integer(F.Ty, Bits.getConstant().getSExtValue());
}
