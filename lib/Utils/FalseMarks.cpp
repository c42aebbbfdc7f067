//===- FalseMarks.cpp - Marks that a simpler loop must not keep -----------===//

#include "Utils/FalseMarks.h"

#include "Analysis/Evaluator.h"
#include "Analysis/Overlap.h"
#include "Support/Compat.h"
#include "Utils/Dereferenceable.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;

FalseMarks froe::findFalseMarks(const LoopFacts &Facts) {
  const Loop &L = Facts.L;
  SymbolTable Symbols(L.getHeader()->getDataLayout());
  Evaluator Values(Symbols, L);
  LoopAliases Aliases(Facts, Symbols.Steps);
  for (PHINode &Phi : L.getHeader()->phis())
    if (std::optional<Form> F = Values.recurrence(Phi, L))
      Values.set(&Phi, *F);
  FalseMarks Marks;
  SmallVector<Access> Stores;
  for (BasicBlock *BB : Facts.blocks())
    for (Instruction &I : *BB) {
      if (!isa<PHINode>(I) && !I.getType()->isVoidTy())
        Values.set(&I, Values.evaluate(I));
      for (const Access &A : accessesOf(I, Values)) {
        for (const Access &Store : Stores)
          if (Aliases.areApartByTypeAlone(Store, A, Symbols.counterOf(L))) {
            Marks.Untyped.insert(Store.Inst);
            Marks.Untyped.insert(A.IsStore ? A.Inst : Store.Inst);
          }
        if (A.IsStore)
          Stores.push_back(A);
        else if (!Facts.A.DT.dominates(BB, L.getLoopLatch()))
          insertRange(Marks.MayDangle,
                      danglingObjects(A.Pointer, *L.getHeader()));
      }
    }
  return Marks;
}

void froe::dropFalseMarks(const FalseMarks &Marks, const BlockCopy &From) {
  for_each(Marks.MayDangle, forgetDereferenceability);
  for (Instruction *Store : Marks.Untyped)
    for (unsigned Kind : {LLVMContext::MD_tbaa, LLVMContext::MD_tbaa_struct})
      cast<Instruction>(From[Store])->setMetadata(Kind, nullptr);
}
