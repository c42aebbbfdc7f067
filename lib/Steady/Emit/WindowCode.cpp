//===- WindowCode.cpp - For how many iterations a window holds ------------===//

#include "Steady/Emit/WindowCode.h"

#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace froe;

/// Whether a subject that moves by \p Step heads for an end of \p Allowed so
/// far from zero that real programs are never near it.
static bool headsFarAway(const ConstantRange &Allowed, int64_t Step) {
  if (Allowed.getBitWidth() != 64 || !isInt<17>(Step) ||
      !Allowed.isSizeLargerThan(uint64_t(1) << 60))
    return false;
  APInt End = Step > 0 ? Allowed.getUpper() - 1 : Allowed.getLower();
  return !End.isSignedIntN(60);
}

WindowCode froe::emitWindow(IRBuilderBase &B, const ConstantRange &Allowed,
                            const WindowOperands &X) {
  uint64_t Lower = Allowed.getLower().getZExtValue();
  uint64_t Most = (Allowed.getUpper() - Allowed.getLower() - 1).getZExtValue();
  auto *Step = dyn_cast<ConstantInt>(X.Step);
  bool Endless = Step && Step->isZero();
  if (Step && !Endless && headsFarAway(Allowed, Step->getSExtValue())) {
    // Asking for room for the longest run costs nothing at run time.
    uint64_t Margin = std::abs(Step->getSExtValue()) * MaxLast;
    Most -= Margin;
    Lower += Step->isNegative() ? Margin : 0;
    Endless = true;
  }

  Value *Below = B.CreateAnd(B.CreateSub(X.Start, B.getInt64(Lower)),
                             maskTrailingOnes<uint64_t>(Allowed.getBitWidth()));
  Value *Above = B.CreateSub(B.getInt64(Most), Below);
  Value *Holds = B.CreateAnd(B.CreateICmpULE(Below, B.getInt64(Most)),
                             B.CreateICmpULE(X.Span, Above));
  if (Endless)
    return {Holds, nullptr};

  Value *Rising = B.CreateICmpSGT(X.Step, B.getInt64(0));
  Value *Stands = B.CreateICmpEQ(X.Step, B.getInt64(0));
  Value *Room = B.CreateSelect(Rising, B.CreateSub(Above, X.Span), Below);
  Value *Speed = B.CreateSelect(Rising, X.Step, B.CreateNeg(X.Step));
  Value *Last =
      B.CreateUDiv(Room, B.CreateSelect(Stands, B.getInt64(1), Speed));
  return {Holds, B.CreateSelect(Stands, B.getInt64(MaxLast), Last)};
}

Value *froe::emitWait(IRBuilderBase &B, const ConstantRange &Allowed,
                      const WindowOperands &X) {
  Value *Lower = B.getInt64(Allowed.getLower().getZExtValue());
  Value *Upper = B.getInt64(Allowed.getUpper().getZExtValue());
  Value *Rising = B.CreateICmpSGT(X.Step, B.getInt64(0));
  // One less than the distance to the end of the range that lies ahead.
  Value *Gap = B.CreateSelect(Rising, B.CreateNot(B.CreateSub(X.Start, Lower)),
                              B.CreateSub(B.CreateAdd(X.Start, X.Span), Upper));
  Gap = B.CreateAnd(Gap, maskTrailingOnes<uint64_t>(Allowed.getBitWidth()));
  Value *Speed = B.CreateBinaryIntrinsic(
      Intrinsic::umax, B.CreateSelect(Rising, X.Step, B.CreateNeg(X.Step)),
      B.getInt64(1));
  return B.CreateAdd(B.CreateBinaryIntrinsic(Intrinsic::umin,
                                             B.CreateUDiv(Gap, Speed),
                                             B.getInt64(MaxLast - 1)),
                     B.getInt64(1));
}
