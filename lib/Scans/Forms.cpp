//===- Forms.cpp - Values that count along the path -----------------------===//
//
// Scalar evolution describes a loop as it is, where `out` may advance by one or
// by two. These forms describe its ordinary iterations. They wrap as machine
// arithmetic does and trust no flag, since a group computes values that the
// original loop may never use.
//
//===----------------------------------------------------------------------===//

#include "Scans/Forms.h"

#include "Analysis/Effects.h"
#include "Support/Compat.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;
using namespace froe::scans;

/// Small enough that no sum of steps over a group can overflow.
static constexpr int64_t MaxStep = 1 << 16;

BinaryOpIntrinsic *scans::checkedOperation(Value *V, unsigned Part) {
  auto *Taken = dyn_cast<ExtractValueInst>(V);
  return Taken && Taken->getIndices().front() == Part
             ? dyn_cast<WithOverflowInst>(Taken->getAggregateOperand())
             : nullptr;
}

Form scans::opaqueForm(const Value *V, int64_t Step) {
  return {Step, {{V, 1}}};
}

static unsigned bitsOf(const Type *Ty) {
  return Ty->isPointerTy() ? 64 : Ty->getScalarSizeInBits();
}

bool scans::isCountable(const Type *Ty, int64_t Step) {
  bool IsNumber = Ty->isPointerTy()
                      ? Ty->getPointerAddressSpace() == 0
                      : Ty->isIntegerTy() && Ty->getIntegerBitWidth() <= 64;
  return IsNumber && Step >= -MaxStep && Step <= MaxStep &&
         (!Step || (bitsOf(Ty) >= 8 && isIntN(bitsOf(Ty) - 1, Step)));
}

static void addMultiple(Form &Total, const Form &Part, uint64_t Factor) {
  Total.Step = uint64_t(Total.Step) + uint64_t(Part.Step) * Factor;
  Total.Offset += Part.Offset * Factor;
  for (auto [Term, Multiple] : Part.Terms)
    Total.Terms[Term] += Multiple * Factor;
  Total.IsRegular &= Part.IsRegular;
  Total.IsAssumed |= Part.IsAssumed;
}

std::optional<Form> FormFinder::formOf(Value *V) {
  if (auto Known = P.Forms.find(V); Known != P.Forms.end())
    return Known->second;
  if (Formless.contains(V))
    return std::nullopt;
  std::optional<Form> Found;
  auto *I = dyn_cast<Instruction>(V);
  if (Value *Other = P.Same.lookup(V)) {
    Found = formOf(Other);
    if (Found)
      Found->IsRegular = false, Found->IsAssumed = true;
  } else if (I && P.L->contains(I)) {
    Found = compute(*I);
  } else if (auto *Number = dyn_cast<ConstantInt>(V);
             Number && Number->getBitWidth() <= 64) {
    Found = Form{0, {}, uint64_t(Number->getSExtValue())};
  } else {
    Found = opaqueForm(V, 0);
  }
  if (Found)
    P.Forms[V] = *Found;
  else
    Formless.insert(V);
  return Found;
}

std::optional<Form> FormFinder::compute(Instruction &I) {
  if (!isCountable(I.getType(), 0))
    return ofInvariant(I);
  auto *Address = dyn_cast<GetElementPtrInst>(&I);
  auto *Cast = dyn_cast<CastInst>(&I);
  std::optional<Form> Found = Address ? ofAddress(*Address)
                              : Cast  ? ofCast(*Cast)
                                      : ofArithmetic(I);
  if (!Found)
    return ofInvariant(I);
  if (unsigned Bits = bitsOf(I.getType()); Bits < 64) {
    Found->Step = SignExtend64(Found->Step, Bits);
    Found->Terms = {{&I, 1}};
    Found->Offset = 0;
  }
  return isCountable(I.getType(), Found->Step) ? Found : std::nullopt;
}

std::optional<Form> FormFinder::ofArithmetic(Instruction &I) {
  BinaryOpIntrinsic *Checked = checkedOperation(&I);
  if (!Checked && !isa<BinaryOperator>(I))
    return std::nullopt;
  Instruction &Operation = Checked ? *Checked : I;
  unsigned Opcode = Checked ? Checked->getBinaryOp() : I.getOpcode();
  if (auto *Or = dyn_cast<PossiblyDisjointInst>(&I); Or && Or->isDisjoint())
    Opcode = Instruction::Add;
  std::optional<Form> Left = formOf(Operation.getOperand(0)),
                      Right = formOf(Operation.getOperand(1));
  if (!Left || !Right)
    return std::nullopt;
  auto *Number = dyn_cast<ConstantInt>(Operation.getOperand(1));
  Form Total;
  if (Opcode == Instruction::Add || Opcode == Instruction::Sub) {
    addMultiple(Total, *Left, 1);
    addMultiple(Total, *Right, Opcode == Instruction::Add ? 1 : -1);
  } else if (Number && Opcode == Instruction::Xor && Number->isMinusOne()) {
    addMultiple(Total, *Right, 1);
    addMultiple(Total, *Left, -1);
  } else if (Number && Opcode == Instruction::Mul) {
    addMultiple(Total, *Left, Number->getSExtValue());
  } else if (Number && Opcode == Instruction::Shl &&
             Number->getValue().ult(Number->getBitWidth())) {
    addMultiple(Total, *Left, uint64_t(1) << Number->getZExtValue());
  } else {
    return std::nullopt;
  }
  return Total;
}

std::optional<Form> FormFinder::ofAddress(GetElementPtrInst &Address) {
  ScaledIndices Indices;
  APInt Bytes(64, 0);
  std::optional<Form> Total = formOf(Address.getPointerOperand());
  if (!Total ||
      !Address.collectOffset(Address.getDataLayout(), 64, Indices, Bytes))
    return std::nullopt;
  Total->Offset += Bytes.getZExtValue();
  for (auto &[Index, Size] : Indices) {
    std::optional<Form> Own = formOf(Index);
    if (!Own || !Index->getType()->isIntegerTy(64))
      return std::nullopt;
    addMultiple(*Total, *Own, Size.getZExtValue());
  }
  return Total;
}

std::optional<Form> FormFinder::ofCast(CastInst &Cast) {
  Value *Narrow = Cast.getOperand(0);
  std::optional<Form> Found = formOf(Narrow);
  if (!Found || !Found->Step)
    return std::nullopt;
  if (isa<TruncInst, PtrToIntInst>(Cast) ||
      (isa<IntToPtrInst>(Cast) && Narrow->getType()->isIntegerTy(64)))
    return Found;
  // Anything narrower wraps too soon to be worth a limit.
  if (!isa<ZExtInst, SExtInst>(Cast) || !Narrow->getType()->isIntegerTy(32))
    return std::nullopt;
  bool IsSigned = isa<SExtInst>(Cast);
  Value *Greatest = ConstantInt::get(Narrow->getType(),
                                     IsSigned ? APInt::getSignedMaxValue(32)
                                              : APInt::getMaxValue(32));
  // A limit also ends where its operand would wrap downwards.
  NoWraps.push_back({IsSigned ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE, Narrow,
                     Greatest, Found->Step, 0, /*IsRegular=*/false});
  return Form{Found->Step, {{&Cast, 1}}, 0, false, Found->IsAssumed};
}

std::optional<Form> FormFinder::ofInvariant(Instruction &I) {
  bool IsLoad = isa<LoadInst>(I);
  if (!IsLoad &&
      (isa<PHINode>(I) || I.mayReadOrWriteMemory() || !isRepeatable(I) ||
       !isSafeToSpeculativelyExecuteWithVariableReplaced(&I)))
    return std::nullopt;
  Form Total = opaqueForm(&I, 0);
  Total.IsRegular = !IsLoad;
  auto *Call = dyn_cast<CallBase>(&I);
  for (Value *Operand : Call ? Call->args() : I.operands()) {
    std::optional<Form> Own = formOf(Operand);
    if (!Own || Own->Step)
      return std::nullopt;
    Total.IsRegular &= Own->IsRegular;
    Total.IsAssumed |= Own->IsAssumed;
  }
  return Total;
}
