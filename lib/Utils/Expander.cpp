//===- Expander.cpp - Code for fixed forms --------------------------------===//

#include "Utils/Expander.h"
#include "Utils/Hiding.h"

#include "Analysis/Effects.h"
#include "Support/Compat.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

bool Expander::canExpand(const Polynomial &Sum) const {
  return !Symbols.dependsOn(Sum, [&](SymbolId Id) {
    return Symbols[Id].K == Symbol::Content && !Defined.contains(Id);
  });
}

Value *Expander::frozen(Value *V) {
  return V->getType()->isMetadataTy() ? V : froe::frozen(B, V);
}

Value *Expander::compute(const Symbol &Op) {
  SmallVector<Value *, 3> Operands;
  for (const Form &F : Op.Operands)
    Operands.push_back(expand(F));
  if (Instruction::isIntDivRem(Op.Opcode)) {
    // Where the divisor is bad, the original does not divide at all.
    Value *Bad = B.CreateIsNull(Operands[1]);
    if (Op.Opcode == Instruction::SDiv || Op.Opcode == Instruction::SRem) {
      unsigned Width = Op.Ty->getIntegerBitWidth();
      Bad = B.CreateOr(
          Bad,
          B.CreateAnd(
              B.CreateICmpEQ(Operands[1], Constant::getAllOnesValue(Op.Ty)),
              B.CreateICmpEQ(Operands[0],
                             B.getInt(APInt::getSignedMinValue(Width)))));
    }
    Operands[1] = B.CreateSelect(Bad, ConstantInt::get(Op.Ty, 1), Operands[1]);
  }
  if (Instruction::isCast(Op.Opcode))
    return B.CreateCast(Instruction::CastOps(Op.Opcode), Operands[0], Op.Ty);
  switch (Op.Opcode) {
  case Instruction::Freeze:
    return frozen(Operands[0]);
  case Instruction::ICmp:
  case Instruction::FCmp:
    return B.CreateCmp(CmpInst::Predicate(Op.Detail), Operands[0], Operands[1]);
  case Instruction::Select:
    return B.CreateSelect(Operands[0], Operands[1], Operands[2]);
  case Instruction::ExtractValue:
    return B.CreateExtractValue(Operands[0], Op.Detail);
  case Instruction::Call:
    return B.CreateCall(cast<CallBase>(Op.Origin)->getCalledFunction(),
                        Operands);
  default:
    return B.CreateNAryOp(Op.Opcode, Operands);
  }
}

Value *Expander::valueOf(SymbolId Id) {
  if (Value *Known = Values.lookup(Id))
    return Known;
  const Symbol &S = Symbols[Id];
  Value *V = S.K == Symbol::Input       ? lookupOr(Defined, Id, S.Origin)
             : S.K == Symbol::Operation ? compute(S)
                                        : Defined.at(Id);
  // Alias analysis cannot see through a frozen pointer. An access through a
  // poison one was undefined already, and tests use integerOf.
  return Values[Id] =
             S.Ty->isPointerTy() ||
                     (S.K <= Symbol::State && !S.Ty->isMetadataTy() &&
                      isWellDefined(S.K == Symbol::Input ? V : S.Origin))
                 ? V
                 : frozen(V);
}

Value *Expander::integerOf(SymbolId Id) {
  if (Value *Known = Integers.lookup(Id))
    return Known;
  Value *V = valueOf(Id);
  if (V->getType()->isPointerTy())
    V = frozen(
        B.CreatePtrToInt(V, Symbols.layout().getIntPtrType(V->getType())));
  return Integers[Id] = B.CreateSExt(V, B.getInt64Ty());
}

Value *Expander::expand(const Polynomial &Sum) {
  if (auto At = Sums.find(Sum); At != Sums.end())
    return At->second;
  Value *Result = B.getInt64(Sum.offset());
  if (Sum.offset() && !Sum.isConstant()) {
    Result = B.CreateAdd(expand(Sum.withoutOffset()), Result);
  } else {
    for (const Polynomial::Term &T : Sum.terms()) {
      Value *Product = B.getInt64(1);
      for (SymbolId Id : T.Factors)
        if (Id)
          Product = B.CreateMul(Product, integerOf(Id));
      Result = B.CreateAdd(Result, B.CreateMul(Product, B.getInt64(T.Scale)));
    }
  }
  return Sums[Sum] = Result;
}

Value *Expander::expand(const Form &F) {
  if (SymbolId Lone = F.Sum.asSymbol();
      Lone && Symbols[Lone].Ty == F.Ty &&
      (!F.Ty->isPointerTy() || F.Base == Lone))
    return valueOf(Lone);
  if (!F.Ty->isPointerTy())
    return B.CreateTrunc(expand(F.Sum), F.Ty);
  Type *Index = Symbols.layout().getIndexType(F.Ty);
  Value *Base = F.Base ? valueOf(F.Base) : Constant::getNullValue(F.Ty);
  Polynomial Offset = F.Base ? F.Sum - Polynomial::symbol(F.Base) : F.Sum;
  // The constant goes last, so that neighbours share the rest.
  for (const Polynomial &Part : {Offset.withoutOffset(), {Offset.offset()}})
    if (!Part.isZero())
      Base = B.CreatePtrAdd(Base, B.CreateTrunc(expand(Part), Index));
  return Base;
}
