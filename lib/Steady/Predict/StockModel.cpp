//===- StockModel.cpp - The loop as stock LLVM would leave it -------------===//

#include "Steady/Predict/LoopModel.h"
#include "Support/Compat.h"

#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

/// In bytes, under the tests that the vectorizer would add.
static std::optional<int64_t> stepOf(Instruction &I, Loop &L, const Analyses &A,
                                     bool StridesAreOne) {
  Value *Pointer = getLoadStorePointerOperand(&I);
  if (A.SE.isLoopInvariant(A.SE.getSCEV(Pointer), &L))
    return 0;
  PredicatedScalarEvolution PSE(A.SE, L);
  DenseMap<Value *, const SCEV *> None;
  replaceSymbolicStrideSCEV(
      PSE, StridesAreOne ? A.LAA.getInfo(L).getSymbolicStrides() : None,
      Pointer);
  const SCEVAddRecExpr *Address = PSE.getAsAddRec(Pointer);
  auto *Step = Address && Address->getLoop() == &L
                   ? dyn_cast<SCEVConstant>(Address->getStepRecurrence(A.SE))
                   : nullptr;
  return Step ? Step->getAPInt().trySExtValue() : std::nullopt;
}

LoopModel froe::modelStockLoop(const LoopFacts &Facts, const Plan &P,
                               bool StridesAreOne) {
  const Analyses &A = Facts.A;
  LoopModel Model;
  for (Loop *L : Facts.L.getLoopsInPreorder())
    if (isVectorizable(*L, A))
      Model.Vectorizable.insert(L);
  // A vector runs both sides of each branch.
  Model.Blocks.assign(Facts.blocks().begin(), Facts.blocks().end());
  auto LoopOf = [&](const Instruction &I) {
    return A.LI.getLoopFor(I.getParent());
  };
  auto EvolutionOf = [&](Instruction &I) -> const SCEV * {
    return A.SE.isSCEVable(I.getType()) ? A.SE.getSCEV(&I) : nullptr;
  };
  auto OnPath = setOf<SmallPtrSet<BasicBlock *, 16>>(P.Blocks);
  auto IsVector = [&](Instruction &I) {
    return Model.Vectorizable.contains(LoopOf(I));
  };
  auto IsOffPath = [&](Instruction &I) {
    return !OnPath.contains(I.getParent()) && !IsVector(I);
  };
  findWork(Model, Facts.L, IsOffPath,
           [&](Instruction &I) -> std::optional<OperandList> {
             const SCEV *Evolution = EvolutionOf(I);
             if (Evolution && A.SE.isLoopInvariant(Evolution, LoopOf(I)))
               return std::nullopt;
             if (isa_and_nonnull<SCEVAddRecExpr>(Evolution)) {
               Model.Counters.insert(&I);
               return I.getType()->isPointerTy() ? std::nullopt
                                                 : std::optional(OperandList());
             }
             auto *Phi = dyn_cast<PHINode>(&I);
             OperandList Operands;
             for (Use &U : I.operands())
               if (!Phi || IsVector(I) ||
                   !Facts.L.contains(Phi->getIncomingBlock(U)) ||
                   P.Edges.contains({Phi->getIncomingBlock(U), I.getParent()}))
                 Operands.push_back(U);
             return Operands;
           });

  for (BasicBlock *BB : Model.Blocks)
    for (Instruction &I : *BB)
      if (isa<LoadInst, StoreInst>(I) && IsVector(I)) {
        Model.Streams[&I] = streamOf(stepOf(I, *LoopOf(I), A, StridesAreOne),
                                     I.getDataLayout()
                                         .getTypeStoreSize(getLoadStoreType(&I))
                                         .getKnownMinValue());
      } else if (auto *Phi = dyn_cast<PHINode>(&I);
                 Phi && A.LI.isLoopHeader(BB) && LoopOf(I)->getLoopLatch()) {
        Model.Recurrences.push_back(
            {Phi->getIncomingValueForBlock(LoopOf(I)->getLoopLatch()), Phi, 1,
             false});
      }

  // What the plan keeps in registers, the original passes through memory.
  for (Loop *L : Facts.L.getLoopsInPreorder())
    findMemoryRecurrences(Model, P, *L, [&](const Access &Own) {
      return LoopOf(*Own.Inst) == L;
    });
  for (const Cell &C : P.Cells) {
    auto Own = to_vector<2>(P.Memory.inCell(C.Content));
    // The vectorizer stores the total of a reduction once, after the loop.
    if (Own.size() == 1 && Own.back().IsStore && IsVector(*Own.back().Inst))
      Model.Copies.insert(Own.back().Inst);
    if (!Own.front().IsStore && Own.back().IsStore)
      Model.Recurrences.push_back({Own.back().Inst, Own.front().Inst, 1, true});
  }
  if (P.AssumesTags)
    Model.SlowPaths = P.SideExits.size();
  return Model;
}
