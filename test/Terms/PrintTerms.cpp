//===- PrintTerms.cpp - Describes a module's compares and accesses --------===//

#include "Remarks/SourceTerms.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

int main() {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile("-", Problem, Context);
  if (!M) {
    Problem.print("print-terms", errs());
    return 1;
  }
  for (Function &F : *M) {
    outs() << "function " << F.getName() << '\n';
    for (Instruction &I : instructions(F))
      if (const Value *Pointer = getLoadStorePointerOperand(&I))
        outs() << I.getOpcodeName() << ' ' << froe::describeLocation(Pointer)
               << " in " << froe::describeBuffer(Pointer) << ";\n";
      else if (isa<CmpInst>(I))
        outs() << "test " << froe::describe(&I) << ";\n";
  }
  return 0;
}
