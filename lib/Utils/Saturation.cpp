//===- Saturation.cpp - Saturating conversions, spelled out ---------------===//

#include "Utils/Saturation.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

bool froe::isSaturatingConversion(const Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call || !is_contained({Intrinsic::fptosi_sat, Intrinsic::fptoui_sat},
                             Call->getIntrinsicID()))
    return false;
  Type *From = I.getOperand(0)->getType()->getScalarType();
  return (From->isFloatTy() || From->isDoubleTy()) &&
         I.getType()->getScalarSizeInBits() <= 32;
}

Value *froe::convertClamped(IRBuilderBase &B, const Instruction &Conversion,
                            Value *X) {
  Type *From = X->getType(),
       *To = From->getWithNewType(Conversion.getType()->getScalarType());
  unsigned Bits = To->getScalarSizeInBits();
  bool IsSigned =
      cast<IntrinsicInst>(Conversion).getIntrinsicID() == Intrinsic::fptosi_sat;
  uint64_t Most = IsSigned ? maxIntN(Bits) : maxUIntN(Bits);
  X = B.CreateFreeze(X);
  if (IsSigned)
    X = B.CreateSelect(B.CreateFCmpORD(X, X), X, Constant::getNullValue(From));
  Constant *Low = ConstantFP::get(From, IsSigned ? double(minIntN(Bits)) : 0);
  X = B.CreateSelect(B.CreateFCmpOGT(X, Low), X, Low);
  // The greatest value of a wide integer is no float, but the next one is.
  if (Bits > 16)
    return B.CreateSelect(
        B.CreateFCmpOLT(X, ConstantFP::get(From, double(Most + 1))),
        IsSigned ? B.CreateFPToSI(X, To) : B.CreateFPToUI(X, To),
        ConstantInt::get(To, Most));
  Constant *High = ConstantFP::get(From, double(Most));
  X = B.CreateSelect(B.CreateFCmpOLT(X, High), X, High);
  return B.CreateTrunc(B.CreateFPToSI(X, To->getWithNewBitWidth(32)), To);
}
