//===- Limits.cpp - The scalar code around groups -------------------------===//

#include "Scans/Limits.h"

#include "Scans/Forms.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe::scans;

Value *Scalars::first(Value *V) {
  if (Value *Known = First.lookup(V))
    return Known;
  auto *I = dyn_cast<Instruction>(V);
  Value *Own;
  if (Value *Other = P.Same.lookup(V)) {
    Own = first(Other);
  } else if (!I || !P.L->contains(I)) {
    Own = frozen(B, V);
  } else if (BinaryOpIntrinsic *Checked = checkedOperation(I)) {
    Value *Left = first(Checked->getLHS());
    Own = B.CreateBinOp(Checked->getBinaryOp(), Left, first(Checked->getRHS()));
  } else if (auto *Or = dyn_cast<PossiblyDisjointInst>(I);
             Or && Or->isDisjoint()) {
    Value *Left = first(I->getOperand(0));
    Own = B.CreateAdd(Left, first(I->getOperand(1)));
  } else {
    Instruction *Copy = I->clone();
    auto *Call = dyn_cast<CallBase>(Copy);
    for (Use &Operand : Call ? Call->args() : Copy->operands())
      Operand = first(Operand);
    Copy->dropPoisonGeneratingAnnotations();
    Copy->dropUBImplyingAttrsAndMetadata();
    B.Insert(Copy, I->getName());
    Own = frozen(B, Copy);
  }
  return First[V] = Own;
}

Value *Scalars::advance(Value *Start, int64_t Step, Value *Iterations) {
  if (!Step)
    return Start;
  Value *Offset = B.CreateMul(Iterations, B.getInt64(Step));
  return Start->getType()->isPointerTy()
             ? B.CreatePtrAdd(Start, Offset)
             : B.CreateAdd(Start, B.CreateTrunc(Offset, Start->getType()));
}

Value *Scalars::asInteger(Value *V) {
  return V->getType()->isPointerTy() ? B.CreatePtrToInt(V, B.getInt64Ty()) : V;
}

/// How many whole steps fit in \p Distance; none unless \p Holds.
Value *Scalars::steps(Value *Holds, Value *Distance, int64_t Step) {
  Value *Count = Step ? B.CreateUDiv(B.CreateZExt(Distance, B.getInt64Ty()),
                                     B.getInt64(std::abs(Step)))
                      : B.getInt64(UINT64_MAX);
  return B.CreateSelect(Holds, Count, B.getInt64(0));
}

Value *Scalars::count(const Limit &Own) {
  Value *Left = asInteger(first(Own.Left));
  Value *Right = asInteger(first(Own.Right));
  int64_t Closing = Own.LeftStep - Own.RightStep;
  if (Closing && Own.Predicate == CmpInst::ICMP_NE)
    return steps(B.getTrue(),
                 Closing > 0 ? B.CreateSub(Right, Left)
                             : B.CreateSub(Left, Right),
                 Closing);
  Value *Holds = B.CreateICmp(Own.Predicate, Left, Right);
  // Sides that move apart do so until one of them wraps.
  if (unsigned Bits = Left->getType()->getIntegerBitWidth(); Closing < 0) {
    APInt Least = CmpInst::isSigned(Own.Predicate)
                      ? APInt::getSignedMinValue(Bits)
                      : APInt::getMinValue(Bits);
    if (Own.LeftStep)
      Right = std::exchange(Left, B.getInt(Least));
    else
      Left = std::exchange(Right, B.getInt(Least - 1));
  }
  return steps(Holds, B.CreateSub(Right, Left), Closing);
}

Value *Scalars::count(const Hazard &H) {
  Value *Early = asInteger(first(H.Early));
  // This puts the forbidden distances at the bottom of the unsigned range.
  Value *Distance = B.CreateSub(B.CreateSub(asInteger(first(H.Late)), Early),
                                B.getInt64(H.Above + 1));
  Value *Forbidden = B.getInt64(H.Below - H.Above - 1);
  Value *Holds = B.CreateICmpUGE(Distance, Forbidden);
  return steps(Holds,
               H.Drift > 0 ? B.CreateNot(Distance)
                           : B.CreateSub(Distance, Forbidden),
               H.Drift);
}

Value *Scalars::room(const Stream &S) {
  const Span &Bytes = S.Bytes;
  Value *Address = asInteger(first(Bytes.Address));
  // Where the iteration's bytes begin, within the variable or the granule.
  Value *Position =
      S.Object ? B.CreateSub(Address, asInteger(S.Object))
               : B.CreateAnd(B.CreateAdd(Address, B.getInt64(S.Anchor)),
                             P.Granule - 1);
  Position = B.CreateAdd(Position, B.getInt64(Bytes.Low - S.Anchor));
  Value *Last = B.getInt64((S.Object ? S.ObjectSize : P.Granule) -
                           (Bytes.High - Bytes.Low));
  Value *Fits = B.CreateICmpULE(Position, Last);
  Value *Ahead = Bytes.Step > 0 ? B.CreateSub(Last, Position) : Position;
  return steps(Fits, B.CreateAdd(Ahead, B.getInt64(std::abs(Bytes.Step))),
               Bytes.Step);
}
