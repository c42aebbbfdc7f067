//===- Vectorizable.cpp - What LLVM's vectorizer may take -----------------===//
//
// Froe runs just before the vectorizer, so it can put the vectorizer's own
// questions to LLVM's analyses: are the exits countable, is each phi an
// induction or a reduction, and can the accesses be told apart at run time?
//
//===----------------------------------------------------------------------===//

#include "Analysis/LoopFacts.h"

#include "Analysis/Effects.h"
#include "Support/Compat.h"
#include "Support/Options.h"

#include "llvm/Analysis/IVDescriptors.h"
#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace froe;

bool froe::hasVectorShape(Loop &L, const Analyses &A) {
  if (!L.isInnermost() || !L.isLoopSimplifyForm() ||
      hasVectorizeTransformation(&L) & TM_Disable)
    return false;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (auto *Call = dyn_cast<CallBase>(&I);
          I.getType()->isVectorTy() || I.getType()->isAggregateType() ||
          (Call && !isAssumeLikeIntrinsic(Call) &&
           !isTriviallyVectorizable(Call->getIntrinsicID())))
        return false;
  PredicatedScalarEvolution PSE(A.SE, L);
  SmallVector<BasicBlock *> Exiting;
  L.getExitingBlocks(Exiting);
  auto IsCounted = [&](BasicBlock *BB) {
    return !isa<SCEVCouldNotCompute>(vectorizerExitCount(A.SE, L, BB));
  };
  auto IsWidened = [&](PHINode &Phi) {
    RecurrenceDescriptor Reduction;
    InductionDescriptor Induction;
    if (RecurrenceDescriptor::isReductionPHI(&Phi, &L, Reduction, nullptr,
                                             nullptr, &A.DT, &A.SE))
      return !Reduction.hasExactFPMath();
    if (InductionDescriptor::isInductionPHI(&Phi, &L, PSE, Induction,
                                            /*Assume=*/true))
      return !Induction.getExactFPMathInst();
    return RecurrenceDescriptor::isFixedOrderRecurrence(&Phi, &L, &A.DT);
  };
  return all_of(Exiting, IsCounted) && all_of(L.getHeader()->phis(), IsWidened);
}

bool froe::isVectorizable(Loop &L, const Analyses &A) {
  if (!hasVectorShape(L, A))
    return false;
  const LoopAccessInfo &Accesses = A.LAA.getInfo(L);
  return Accesses.canVectorizeMemory() &&
         !Accesses.hasLoadStoreDependenceInvolvingLoopInvariantAddress();
}

bool froe::isConsecutive(const SCEV *Address, Type *Ty, const Loop &L,
                         ScalarEvolution &SE) {
  const SCEVAddRecExpr *Walk = vectorizerRecurrence(SE, Address, L);
  auto *Step = Walk && Walk->getLoop() == &L
                   ? dyn_cast<SCEVConstant>(Walk->getStepRecurrence(SE))
                   : nullptr;
  return Step && VectorType::isValidElementType(Ty) &&
         Step->getAPInt().abs() ==
             SE.getDataLayout().getTypeAllocSize(Ty).getFixedValue();
}

bool froe::mayDivideByMultiplying(const Instruction &I) {
  return options().Division && I.isIntDivRem() &&
         !isa<Constant>(I.getOperand(1)) &&
         is_contained({8U, 16U, 32U}, I.getType()->isIntegerTy()
                                          ? I.getType()->getIntegerBitWidth()
                                          : 0) &&
         2 * I.getType()->getIntegerBitWidth() <=
             I.getDataLayout().getPointerSizeInBits();
}

bool froe::mayRespellFloats(const Function &F, const TargetTransformInfo &TTI) {
  return options().Assist && Triple(F.getParent()->getTargetTriple()).isX86() &&
         !usesX87(F, TTI) && !F.hasFnAttribute(Attribute::StrictFP) &&
         !F.getFnAttribute("unsafe-fp-math").getValueAsBool();
}

bool froe::mayRoundByAdding(const Instruction &I,
                            const TargetTransformInfo &TTI) {
  constexpr unsigned CostOfCall = 10;
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  Type *Ty = I.getType()->getScalarType();
  return Call && (Ty->isFloatTy() || Ty->isDoubleTy()) &&
         is_contained({Intrinsic::floor, Intrinsic::ceil, Intrinsic::trunc,
                       Intrinsic::round, Intrinsic::rint, Intrinsic::nearbyint},
                      Call->getIntrinsicID()) &&
         mayRespellFloats(*I.getFunction(), TTI) &&
         (options().Force ||
          TTI.getIntrinsicInstrCost({Intrinsic::floor, Ty, {Ty}},
                                    TargetTransformInfo::TCK_RecipThroughput) >=
              CostOfCall);
}
