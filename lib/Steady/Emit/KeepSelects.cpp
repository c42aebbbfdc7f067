//===- KeepSelects.cpp - Keeps carried selects from branching -------------===//

#include "Steady/Emit/KeepSelects.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace froe;

static bool hasMark(const BasicBlock &BB) {
  MDNode *Loop = BB.getTerminator()->getMetadata(LLVMContext::MD_loop);
  return Loop && findOptionMDForLoopID(Loop, KeepSelectsMark);
}

static Instruction *expand(MinMaxIntrinsic &MinMax) {
  IRBuilder<> B(&MinMax);
  // There is no conditional move of bytes.
  Type *Ty = MinMax.getType();
  Type *Wide = Ty->getIntegerBitWidth() < 32 ? B.getInt32Ty() : Ty;
  // Each operand is used twice. The last freeze hides the pattern.
  auto Widen = [&](Value *V) {
    return B.CreateFreeze(B.CreateIntCast(V, Wide, MinMax.isSigned()));
  };
  Value *Left = Widen(MinMax.getLHS()), *Right = Widen(MinMax.getRHS());
  Value *First =
      B.CreateFreeze(B.CreateICmp(MinMax.getPredicate(), Left, Right));
  Instruction *Select = B.Insert(SelectInst::Create(First, Left, Right));
  Value *Result = Select;
  if (Wide != Ty) {
    // The back end would narrow the select again, and drop its mark.
    CallInst *Hidden = B.CreateCall(
        InlineAsm::get(FunctionType::get(Wide, Wide, /*isVarArg=*/false), "",
                       "=r,0", /*hasSideEffects=*/false),
        Select);
    Hidden->setDoesNotAccessMemory();
    Hidden->setDoesNotThrow();
    Result = Hidden;
  }
  MinMax.replaceAllUsesWith(B.CreateTrunc(Result, Ty));
  MinMax.eraseFromParent();
  return Select;
}

PreservedAnalyses KeepSelectsPass::run(Function &F,
                                       FunctionAnalysisManager &AM) {
  if (!Triple(F.getParent()->getTargetTriple()).isX86() || F.hasProfileData() ||
      none_of(F, hasMark))
    return PreservedAnalyses::all();
  LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
  MDNode *Unpredictable = MDBuilder(F.getContext()).createUnpredictable();
  for (BasicBlock &BB : F) {
    Loop *L = LI.getLoopFor(&BB);
    if (!L || !findOptionMDForLoop(L, KeepSelectsMark))
      continue;
    for (Instruction &I : make_early_inc_range(BB)) {
      if (!I.getType()->isIntegerTy() || I.hasMetadata(LLVMContext::MD_prof))
        continue;
      if (auto *MinMax = dyn_cast<MinMaxIntrinsic>(&I))
        expand(*MinMax)->setMetadata(LLVMContext::MD_unpredictable,
                                     Unpredictable);
      else if (isa<SelectInst>(I))
        I.setMetadata(LLVMContext::MD_unpredictable, Unpredictable);
    }
  }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
