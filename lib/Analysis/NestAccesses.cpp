//===- NestAccesses.cpp - A nest's accesses as its author sees them -------===//

#include "Analysis/AccessTree.h"
#include "Analysis/Evaluator.h"
#include "Analysis/Reloads.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

AccessTree AccessTree::ofNest(SymbolTable &Symbols, Loop &Root, LoopInfo &LI,
                              DominatorTree &DT) {
  AccessTree Tree(Symbols, Root, LI);
  Evaluator Values(Symbols, Root);
  SmallPtrSet<Value *, 16> StoredTo;
  for (BasicBlock *BB : Root.blocks())
    for (Instruction &I : *BB)
      if (auto *Store = dyn_cast<StoreInst>(&I))
        StoredTo.insert(Store->getPointerOperand());

  LoopBlocksRPO Order(&Root);
  Order.perform(&LI);
  for (BasicBlock *BB : Order) {
    Loop &Own = *LI.getLoopFor(BB);
    SmallVector<BasicBlock *, 2> Latches;
    Own.getLoopLatches(Latches);
    for (Instruction &I : *BB) {
      for (Access A : accessesOf(I, Values)) {
        A.Conditional = any_of(Latches, [&](BasicBlock *Latch) {
          return !DT.dominates(BB, Latch);
        });
        Tree.add(A);
      }
      if (I.getType()->isVoidTy())
        continue;
      std::optional<Form> F;
      Value *Narrow;
      if (LoadInst *Load = findReload(&I)) {
        Value *Pointer = Load->getPointerOperand();
        F = Symbols.make(
            {StoredTo.contains(Pointer) ? Symbol::Varying : Symbol::Content,
             I.getType(),
             &I,
             0,
             0,
             {Values.formOf(Pointer)}});
      } else if (auto *Phi = dyn_cast<PHINode>(&I)) {
        F = BB == Own.getHeader() ? Values.recurrence(*Phi, Own) : std::nullopt;
        F = F.value_or(Values.varying(Phi));
      } else if (Symbols.widthOf(I.getType()) &&
                 (match(&I, m_ZExtOrSExt(m_Value(Narrow))) ||
                  match(&I,
                        m_And(m_Value(Narrow), m_SpecificInt(0xffffffff))))) {
        F = Symbols.integer(I.getType(), Values.formOf(Narrow).Sum);
      }
      Values.set(&I, F ? *F : Values.evaluate(I));
    }
  }
  return Tree;
}
