//===- Rounding.cpp - Rounding and saturation that stay in vectors --------===//
//
//     out[i] = (in[i] * 255.0).round() as u8;
//
// The vectorizer takes this loop, but the x86 back end then converts lane by
// lane, and before SSE4.1 it calls `roundf` for each. Both are spelled out here
// in plain arithmetic. A float of 2^23 or more has no fraction, so
//
//     near = (x + 2^23) - 2^23
//
// is one of the integers next to x, and a comparison says which.
//
// Invariant: the same bits in every rounding mode, but for a NaN's payload.
// Refused: loops that stay scalar, where the chain would be slower than a call;
// rounding under a condition; and functions in which the back end may cancel
// the two constants.
//
//===----------------------------------------------------------------------===//

#include "Analysis/LoopFacts.h"
#include "Assist/Assist.h"
#include "Support/Options.h"
#include "Utils/Marks.h"
#include "Utils/Saturation.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

static Value *roundByAdding(IRBuilderBase &B, Intrinsic::ID ID, Value *X) {
  Type *Ty = X->getType();
  auto Real = [&](double Number) { return ConstantFP::get(Ty, Number); };
  auto OneIf = [&](Value *Condition) {
    return B.CreateSelect(Condition, Real(1), Real(0));
  };
  auto WithSign = [&](Value *V) {
    return B.CreateBinaryIntrinsic(Intrinsic::copysign, V, X);
  };
  X = B.CreateFreeze(X);
  Value *Whole = Real(double(1ULL << (Ty->getFPMantissaWidth() - 1)));
  Value *Size = B.CreateUnaryIntrinsic(Intrinsic::fabs, X);
  // These two treat both signs alike.
  bool IsSymmetric = ID == Intrinsic::trunc || ID == Intrinsic::round;
  Value *Own = IsSymmetric ? Size : X,
        *Shift = IsSymmetric ? Whole : WithSign(Whole);
  Value *Near = B.CreateFSub(B.CreateFAdd(Own, Shift), Shift);
  if (IsSymmetric || ID == Intrinsic::floor)
    Near = B.CreateFSub(Near, OneIf(B.CreateFCmpOGT(Near, Own)));
  if (ID == Intrinsic::ceil)
    Near = B.CreateFAdd(Near, OneIf(B.CreateFCmpOLT(Near, Own)));
  if (ID == Intrinsic::round)
    Near = B.CreateFAdd(
        Near, OneIf(B.CreateFCmpOGE(B.CreateFSub(Own, Near), Real(0.5))));
  Near = WithSign(Near);
  return B.CreateSelect(B.CreateFCmpOLT(Size, Whole), Near, X);
}

bool froe::expandRounding(Function &F, FunctionAnalysisManager &AM) {
  Analyses A = analysesOf(F, AM);
  if (!mayRespellFloats(F, A.TTI))
    return false;
  SmallVector<Instruction *> All;
  for (Loop *L : A.LI.getLoopsInPreorder()) {
    SmallVector<Instruction *> Own;
    for (BasicBlock *BB : L->blocks())
      for (Instruction &I : *BB)
        if (A.LI.getLoopFor(BB) == L &&
            (isSaturatingConversion(I) || mayRoundByAdding(I, A.TTI)))
          Own.push_back(&I);
    // Vectors would round in all lanes what the program may seldom round.
    auto MaySkip = [&](Instruction *I) {
      return !isSaturatingConversion(*I) &&
             !A.DT.dominates(I->getParent(), L->getLoopLatch());
    };
    // Lanes and scans have made vectors of their own.
    if (!Own.empty() && !options().Force &&
        !(mayRunLong(*L) && isVectorizable(*L, A) && none_of(Own, MaySkip)))
      erase_if(Own, [](Instruction *I) { return !I->getType()->isVectorTy(); });
    if (Own.empty() || isCold(*L, AM) || !shouldTransform())
      continue;
    append_range(All, Own);
    AM.getResult<OptimizationRemarkEmitterAnalysis>(F).emit([&] {
      return OptimizationRemark("froe", "Rounding", L->getStartLoc(),
                                L->getHeader())
             << "rounds and saturates by plain arithmetic";
    });
  }
  for (Instruction *I : All) {
    IRBuilder<> B(I);
    Value *X = I->getOperand(0);
    I->replaceAllUsesWith(
        isSaturatingConversion(*I)
            ? convertClamped(B, *I, X)
            : roundByAdding(B, cast<IntrinsicInst>(I)->getIntrinsicID(), X));
    I->eraseFromParent();
  }
  return !All.empty();
}
