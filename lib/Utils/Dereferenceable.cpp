//===- Dereferenceable.cpp - Marks that a free has made false -------------===//

#include "Utils/Dereferenceable.h"

#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

void froe::forgetDereferenceability(Value *Object) {
  AttributeMask Marks;
  Marks.addAttribute(Attribute::Dereferenceable);
  Marks.addAttribute(Attribute::DereferenceableOrNull);
  if (auto *Parameter = dyn_cast<Argument>(Object)) {
    Parameter->removeAttrs(Marks);
  } else if (auto *Call = dyn_cast<CallBase>(Object)) {
    Call->removeRetAttrs(Marks);
    if (Function *Callee = Call->getCalledFunction())
      Callee->removeRetAttrs(Marks);
  } else if (auto *I = dyn_cast<Instruction>(Object)) {
    I->setMetadata(LLVMContext::MD_dereferenceable, nullptr);
    I->setMetadata(LLVMContext::MD_dereferenceable_or_null, nullptr);
  }
}
