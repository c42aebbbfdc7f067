//===- Evaluator.cpp - The form of each instruction -----------------------===//

#include "Analysis/Evaluator.h"

#include "Analysis/Effects.h"
#include "Support/Compat.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

static constexpr unsigned MaxTerms = 10;
static constexpr unsigned MaxOutsideDepth = 8;

void Evaluator::restart() {
  Inside.clear();
  Facts.clear();
  Pinned.clear();
  Derived.clear();
  ConditionalIVs.clear();
}

bool Evaluator::usesConditionalIV(const Polynomial &Sum) const {
  return Symbols.dependsOn(
      Sum, [&](SymbolId Id) { return ConditionalIVs.contains(Id); });
}

bool Evaluator::isMoving(const Polynomial &Sum) const {
  return Symbols.isAffine(Sum) &&
         (Symbols.has(Sum, Symbol::Counter) || usesConditionalIV(Sum));
}

Form Evaluator::varying(Value *V) {
  return Symbols.make({Symbol::Varying, V->getType(), V});
}

Form Evaluator::formOf(Value *V) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !L.contains(I))
    return OutsideDepth ? outside(V) : withPins(outside(V));
  auto At = Inside.find(V);
  return At == Inside.end() ? varying(V) : withPins(At->second);
}

/// Looking through `n - 1` or `y * w` relates bounds and rows to each other.
static bool isWorthLookingThrough(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Select:
    return I.getType()->isIntegerTy(1);
  case Instruction::Shl:
    return isa<ConstantInt>(I.getOperand(1));
  default:
    return isa<GetElementPtrInst, ICmpInst, TruncInst, ZExtInst, SExtInst,
               PtrToIntInst, IntToPtrInst>(I) ||
           I.isBitwiseLogicOp() || I.getOpcode() == Instruction::Add ||
           I.getOpcode() == Instruction::Sub ||
           I.getOpcode() == Instruction::Mul;
  }
}

Form Evaluator::outside(Value *V) {
  if (auto At = Outside.find(V); At != Outside.end())
    return At->second;
  SaveAndRestore Deeper(OutsideDepth, OutsideDepth + 1);
  std::optional<Form> Result;
  if (Symbols.widthOf(V->getType())) {
    auto *I = dyn_cast<Instruction>(V);
    if (auto *C = dyn_cast<ConstantInt>(V))
      Result = Symbols.integer(V->getType(), C->getSExtValue());
    else if (isa<ConstantPointerNull>(V) &&
             V->getType()->getPointerAddressSpace() == 0)
      Result = Symbols.integer(V->getType(), 0);
    else if (auto *GEP = dyn_cast<GEPOperator>(V); GEP && !I)
      Result = address(*GEP);
    else if (I && OutsideDepth <= MaxOutsideDepth && isWorthLookingThrough(*I))
      Result = evaluate(*I);
  }
  if (!Result || !Symbols.isFixed(Result->Sum))
    Result = Symbols.make({Symbol::Input, V->getType(), V});
  return Outside[V] = *Result;
}

/// A no-wrap flag on exact operands makes the unwrapped Sum exact too.
static void inheritExactness(Form &Result, const Polynomial &Sum, bool Signed,
                             bool Unsigned) {
  if (!Signed && !Unsigned)
    return;
  if (Sum.isConstant())
    return;
  Result.Sum = Sum;
  Result.SignExact = Signed;
  Result.ZeroExact = Unsigned;
}

static std::optional<Polynomial> combine(unsigned Opcode, const Polynomial &A,
                                         const Polynomial &B) {
  std::optional<Polynomial> Sum = Opcode == Instruction::Add   ? A + B
                                  : Opcode == Instruction::Sub ? A - B
                                                               : A.times(B);
  return Sum && Sum->terms().size() <= MaxTerms ? Sum : std::nullopt;
}

Form Evaluator::arithmetic(unsigned Opcode, const Form &A, const Form &B) {
  if (std::optional<Polynomial> Sum = combine(Opcode, A.Sum, B.Sum))
    return Symbols.integer(A.Ty, *Sum);
  return Symbols.operation(Opcode, A.Ty, {A, B});
}

/// Setting, clearing or flipping bits whose values are known is an addition.
Form Evaluator::bitwise(unsigned Opcode, const Form &A, const Form &B) {
  if (A.Sum.isConstant() && !B.Sum.isConstant())
    return bitwise(Opcode, B, A);
  unsigned Width = Symbols.widthOf(A.Ty);
  if (B.Sum.isConstant()) {
    APInt Mask(Width, B.Sum.offset(), /*isSigned=*/true);
    if (Opcode == Instruction::Xor && Mask.isAllOnes() && Width > 1)
      return Symbols.integer(A.Ty, Polynomial(-1) - A.Sum);
    APInt Touched = Opcode == Instruction::And ? ~Mask : Mask;
    KnownBits Bits = OutsideDepth ? KnownBits(Width) : knownBits(A);
    if (Touched.isSubsetOf(Bits.Zero | Bits.One)) {
      APInt Change(Width, 0);
      if (Opcode != Instruction::And)
        Change += Touched & Bits.Zero;
      if (Opcode != Instruction::Or)
        Change -= Touched & Bits.One;
      return Symbols.integer(A.Ty, A.Sum + Change.getSExtValue());
    }
  }
  return Symbols.operation(Opcode, A.Ty, {A, B});
}

Form Evaluator::binary(BinaryOperator &I) {
  Form A = formOf(I.getOperand(0)), B = formOf(I.getOperand(1));
  unsigned Opcode = I.getOpcode(), Width = Symbols.widthOf(A.Ty);
  auto *Disjoint = dyn_cast<PossiblyDisjointInst>(&I);
  bool IsDisjoint = Disjoint && Disjoint->isDisjoint();
  if (IsDisjoint && Width > 1 && Symbols.isAffine(A.Sum + B.Sum)) {
    Opcode = Instruction::Add;
  } else if (I.isBitwiseLogicOp()) {
    return bitwise(Opcode, A, B);
  } else if (Opcode == Instruction::Shl && B.Sum.isConstant() &&
             uint64_t(B.Sum.offset()) < Width) {
    Opcode = Instruction::Mul;
    B.Sum = uint64_t(1) << B.Sum.offset();
  } else if (Opcode != Instruction::Add && Opcode != Instruction::Sub &&
             Opcode != Instruction::Mul) {
    return Symbols.operation(Opcode, A.Ty, {A, B});
  }
  Form Result = arithmetic(Opcode, A, B);
  if (auto Sum = combine(Opcode, A.Sum, B.Sum); Sum && Width < 64)
    inheritExactness(
        Result, *Sum,
        A.SignExact && B.SignExact && (IsDisjoint || I.hasNoSignedWrap()),
        A.ZeroExact && B.ZeroExact && (IsDisjoint || I.hasNoUnsignedWrap()));
  return Result;
}

Form Evaluator::cast(CastInst &I) {
  Form From = formOf(I.getOperand(0));
  Type *Ty = I.getType();
  unsigned Width = Symbols.widthOf(Ty);
  if (auto *Trunc = dyn_cast<TruncInst>(&I)) {
    if (Width == 1)
      return Symbols.operation(Instruction::Trunc, Ty, {From});
    Form Result = Symbols.integer(Ty, From.Sum);
    bool Signed = Trunc->hasNoSignedWrap(),
         Unsigned = Trunc->hasNoUnsignedWrap();
    bool Both = Signed && Unsigned && (From.SignExact || From.ZeroExact);
    inheritExactness(Result, From.Sum, Both || (Signed && From.SignExact),
                     Both || (Unsigned && From.ZeroExact));
    return Result;
  }
  if (isa<SExtInst, ZExtInst>(I)) {
    bool NonNegative = isa<ZExtInst>(I) && I.hasNonNeg();
    bool Signed = isa<SExtInst>(I) || (NonNegative && !From.ZeroExact);
    Polynomial Wide = Symbols.extend(From, Signed);
    if (Wide.isConstant())
      return Symbols.integer(Ty, Wide);
    return {Wide, Ty, 0, /*SignExact=*/true,
            /*ZeroExact=*/Width == 64 || isa<ZExtInst>(I)};
  }
  if (isa<PtrToIntInst>(I) && Width == Symbols.widthOf(From.Ty))
    return Symbols.integer(Ty, From.Sum);
  return Symbols.operation(I.getOpcode(), Ty, {From});
}

std::optional<Form> Evaluator::address(GEPOperator &GEP) {
  unsigned Width = Symbols.widthOf(GEP.getType());
  ScaledIndices Indices;
  APInt Constant(Width, 0);
  if (!GEP.collectOffset(Symbols.layout(), Width, Indices, Constant))
    return std::nullopt;
  Form Pointer = formOf(GEP.getPointerOperand());
  Polynomial Sum = Pointer.Sum + Constant.getSExtValue();
  for (auto &[Index, Scale] : Indices) {
    unsigned IndexWidth = Symbols.widthOf(Index->getType());
    if (!IndexWidth)
      return std::nullopt;
    Form F = formOf(Index);
    Sum = Sum + (IndexWidth < Width ? Symbols.extend(F, true) : F.Sum) *
                    Scale.getSExtValue();
  }
  // In `p + (q - p)` the sum no longer shows that p, whose provenance the
  // result has, changes in the loop.
  if (Pointer.Base && !Symbols[Pointer.Base].Fixed &&
      !Sum.mentions(Pointer.Base))
    return std::nullopt;
  Form Result = Symbols.integer(GEP.getType(), Sum);
  Result.Base = Pointer.Base;
  return Result;
}

/// Symbols are interned, so a look-alike of \p I would inherit what is assumed
/// about it. If the two may differ, a last operand tells them apart. A fixed
/// value needs none: the entry computes it once, for all.
Form Evaluator::operation(Instruction &I, std::vector<Form> Operands,
                          unsigned Detail) {
  if (!isRepeatable(I) &&
      !all_of(Operands, [&](const Form &F) { return Symbols.isFixed(F.Sum); }))
    Operands.push_back(varying(&I));
  return Symbols.operation(I.getOpcode(), I.getType(), std::move(Operands),
                           Detail, isa<CallBase>(I) ? &I : nullptr);
}

Form Evaluator::evaluate(Instruction &I) {
  Type *Ty = I.getType();
  bool IsScalar = Symbols.widthOf(Ty);
  if (auto *Binary = dyn_cast<BinaryOperator>(&I); Binary && IsScalar)
    return binary(*Binary);
  if (auto *Cast = dyn_cast<CastInst>(&I);
      Cast && IsScalar && Symbols.widthOf(Cast->getSrcTy()))
    return cast(*Cast);
  if (auto *GEP = dyn_cast<GEPOperator>(&I))
    return (IsScalar ? address(*GEP) : std::nullopt).value_or(varying(&I));

  Value *A, *B;
  if (IsScalar && match(&I, m_LogicalAnd(m_Value(A), m_Value(B))))
    return bitwise(Instruction::And, formOf(A), formOf(B));
  if (IsScalar && match(&I, m_LogicalOr(m_Value(A), m_Value(B))))
    return bitwise(Instruction::Or, formOf(A), formOf(B));
  if (isa<FreezeInst>(I) && Ty->isIntegerTy() && IsScalar) {
    // Affine forms are built from frozen symbols. Exactness is dropped, since
    // it does not hold for poison.
    Form F = formOf(I.getOperand(0));
    if (Symbols.isAffine(F.Sum))
      return Symbols.integer(Ty, F.Sum);
    return operation(I, {F});
  }

  unsigned Detail = 0;
  if (auto *Extract = dyn_cast<ExtractValueInst>(&I)) {
    auto *Checked = dyn_cast<WithOverflowInst>(Extract->getAggregateOperand());
    if (!Checked || !IsScalar)
      return varying(&I);
    Detail = Extract->getIndices()[0];
    if (Detail == 0)
      return arithmetic(Checked->getBinaryOp(), formOf(Checked->getLHS()),
                        formOf(Checked->getRHS()));
  } else if (auto *Compare = dyn_cast<CmpInst>(&I)) {
    Detail = Compare->getPredicate();
  } else if (auto *Call = dyn_cast<IntrinsicInst>(&I);
             Call && Call->doesNotAccessMemory() && !Ty->isVoidTy() &&
             isSafeToSpeculativelyExecuteWithVariableReplaced(Call)) {
    Detail = Call->getIntrinsicID();
  } else if (!isa<CastInst, SelectInst, UnaryOperator>(I) &&
             !(isa<BinaryOperator>(I) && !I.isIntDivRem())) {
    return varying(&I);
  }
  std::vector<Form> Operands;
  auto *Call = dyn_cast<CallBase>(&I);
  for (Value *Operand : Call ? Call->args() : I.operands())
    Operands.push_back(formOf(Operand));
  if (IsScalar && isa<ICmpInst>(I) && Detail == CmpInst::ICMP_NE)
    return bitwise(
        Instruction::Xor,
        Symbols.operation(Instruction::ICmp, Ty, Operands, CmpInst::ICMP_EQ),
        Symbols.integer(Ty, 1));
  return operation(I, Operands, Detail);
}

std::optional<Polynomial> Evaluator::stepOf(PHINode &Phi, const Loop &Of) {
  if (Symbols.widthOf(Phi.getType()) < 2 || !Of.getLoopLatch())
    return std::nullopt;
  Value *Next = Phi.getIncomingValueForBlock(Of.getLoopLatch()), *Step;
  auto IsStep = [&](Value *V) { return Of.isLoopInvariant(V); };
  if (match(Next, m_c_Add(m_Specific(&Phi), m_Value(Step))) && IsStep(Step))
    return formOf(Step).Sum;
  if (match(Next, m_Sub(m_Specific(&Phi), m_Value(Step))) && IsStep(Step))
    return formOf(Step).Sum * -1;
  auto *GEP = dyn_cast<GEPOperator>(Next);
  if (!GEP || GEP->getPointerOperand() != &Phi ||
      !all_of(GEP->indices(), IsStep))
    return std::nullopt;
  std::optional<Form> Stepped = address(*GEP);
  if (!Stepped)
    return std::nullopt;
  return Stepped->Sum - formOf(&Phi).Sum;
}

std::optional<Form> Evaluator::recurrence(PHINode &Phi, const Loop &Of) {
  std::optional<Polynomial> Step = stepOf(Phi, Of);
  if (!Step || !Of.getLoopPredecessor())
    return std::nullopt;
  auto Gain = Step->times(Polynomial::symbol(Symbols.counterOf(Of)));
  if (!Gain)
    return std::nullopt;
  Form First = formOf(Phi.getIncomingValueForBlock(Of.getLoopPredecessor()));
  Form Result = Symbols.integer(First.Ty, First.Sum + *Gain);
  Result.Base = First.Base;
  return Result;
}
