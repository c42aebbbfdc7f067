//===- Symbols.cpp - What the values of a loop are made of ----------------===//

#include "Analysis/Symbols.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;

SymbolTable::SymbolTable(const DataLayout &DL, StepBudget Steps)
    : Steps(Steps), DL(DL) {
  Symbols.push_back({Symbol::Varying, nullptr});
}

unsigned SymbolTable::widthOf(Type *Ty) const {
  if (Ty->isIntegerTy())
    return Ty->getIntegerBitWidth() <= 64 ? Ty->getIntegerBitWidth() : 0;
  if (!Ty->isPointerTy() || DL.isNonIntegralPointerType(Ty))
    return 0;
  unsigned Width = DL.getPointerTypeSizeInBits(Ty);
  return Width <= 64 && Width == DL.getIndexTypeSizeInBits(Ty) ? Width : 0;
}

SymbolId SymbolTable::intern(Symbol New) {
  // The model of an operation or a load is an example, not its identity.
  bool Structural = New.K == Symbol::Operation || New.K == Symbol::Content;
  auto [At, Added] =
      Known.try_emplace(Key(New.K, New.Ty, Structural ? nullptr : New.Origin,
                            New.Opcode, New.Detail, New.Operands),
                        Symbols.size());
  if (Added) {
    New.Fixed =
        New.K != Symbol::Counter && New.K != Symbol::Varying &&
        all_of(New.Operands, [&](const Form &F) { return isFixed(F.Sum); });
    Symbols.push_back(std::move(New));
  }
  return At->second;
}

Form SymbolTable::formOf(SymbolId Id) const {
  Type *Ty = Symbols[Id].Ty;
  return {Polynomial::symbol(Id), Ty, Ty->isPointerTy() ? Id : 0,
          /*SignExact=*/true, /*ZeroExact=*/widthOf(Ty) == 64};
}

Form SymbolTable::integer(Type *Ty, const Polynomial &Sum) const {
  unsigned Width = widthOf(Ty);
  Form Result{Sum.wrapped(Width), Ty};
  SymbolId Lone = Result.Sum.asSymbol();
  Result.SignExact = Width == 64 || Result.Sum.isConstant() ||
                     (Lone && widthOf(Symbols[Lone].Ty) <= Width);
  Result.ZeroExact =
      Width == 64 || (Result.Sum.isConstant() && Result.Sum.offset() >= 0);
  return Result;
}

Form SymbolTable::operation(unsigned Opcode, Type *Ty,
                            std::vector<Form> Operands, unsigned Detail,
                            Value *Model) {
  return make(
      {Symbol::Operation, Ty, Model, Opcode, Detail, std::move(Operands)});
}

SymbolId SymbolTable::counterOf(const Loop &L) {
  BasicBlock *Header = L.getHeader();
  return intern(
      {Symbol::Counter, Type::getInt64Ty(Header->getContext()), Header});
}

Polynomial SymbolTable::extend(const Form &F, bool Signed) {
  if (Signed ? F.SignExact : F.ZeroExact)
    return F.Sum;
  unsigned Width = widthOf(F.Ty);
  Form Narrow = integer(Type::getIntNTy(F.Ty->getContext(), Width), F.Sum);
  if (Signed ? Narrow.SignExact : Narrow.ZeroExact)
    return Narrow.Sum;
  if (Narrow.Sum.isConstant())
    return Narrow.Sum.offset() & maskTrailingOnes<uint64_t>(Width);
  return operation(Signed ? Instruction::SExt : Instruction::ZExt,
                   Type::getInt64Ty(F.Ty->getContext()), {Narrow})
      .Sum;
}

const Symbol *SymbolTable::asOperation(const Form &F, unsigned Opcode) const {
  const Symbol &S = Symbols[F.Sum.asSymbol()];
  bool Matches = S.K == Symbol::Operation && (!Opcode || S.Opcode == Opcode);
  return Matches && S.Ty == F.Ty ? &S : nullptr;
}

bool SymbolTable::isFixed(const Polynomial &P) const {
  return !P.mentions([&](SymbolId Id) { return !Symbols[Id].Fixed; });
}

bool SymbolTable::isAffine(const Polynomial &P) const {
  return all_of(P.terms(), [&](const Polynomial::Term &T) {
    unsigned Counters = 0;
    for (SymbolId Id : T.Factors)
      if (Id && !Symbols[Id].Fixed)
        Counters += Symbols[Id].K == Symbol::Counter ? 1 : 2;
    return Counters <= 1;
  });
}

Polynomial SymbolTable::start(const Polynomial &P) const {
  return P.without(
      [&](SymbolId Id) { return Symbols[Id].K == Symbol::Counter; });
}

bool SymbolTable::dependsOn(const Polynomial &P,
                            function_ref<bool(SymbolId)> Matches) const {
  SmallDenseSet<SymbolId, 16> Seen;
  SmallVector<const Polynomial *> Pending{&P};
  auto Visit = [&](SymbolId Id) {
    if (!Seen.insert(Id).second)
      return false;
    Steps.spend();
    for (const Form &Operand : Symbols[Id].Operands)
      Pending.push_back(&Operand.Sum);
    return Matches(Id);
  };
  while (!Pending.empty())
    if (Pending.pop_back_val()->mentions(Visit))
      return true;
  return false;
}

bool SymbolTable::has(const Polynomial &P, Symbol::Kind K) const {
  return P.mentions([&](SymbolId Id) { return Symbols[Id].K == K; });
}
