//===- Hiding.cpp - Values of which the optimizer may assume less ---------===//

#include "Utils/Hiding.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

Value *froe::frozen(IRBuilderBase &B, Value *V) {
  // LLVM doubts an alias, but `threadlocal.address` takes no frozen operand.
  return isa<GlobalValue>(V) || isGuaranteedNotToBeUndefOrPoison(V)
             ? V
             : B.CreateFreeze(V);
}

Value *froe::hidden(IRBuilderBase &B, Value *V) {
  Type *Ty = V->getType();
  if (!Ty->isPointerTy() && !Ty->isIntegerTy(64) && !Ty->isIntegerTy(32))
    return V;
  // There `r` is a register that all threads share. Nothing reads ahead there.
  if (Triple(B.GetInsertBlock()->getModule()->getTargetTriple()).isAMDGPU())
    return V;
  CallInst *Call = B.CreateCall(
      InlineAsm::get(FunctionType::get(Ty, Ty, /*isVarArg=*/false), "", "=r,0",
                     /*hasSideEffects=*/false),
      V, "froe.hidden");
  Call->setDoesNotAccessMemory();
  Call->setDoesNotThrow();
  Call->addFnAttr(Attribute::WillReturn);
  Call->addRetAttr(Attribute::NoUndef);
  return Call;
}
