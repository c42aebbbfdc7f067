//===- LoopLocations.cpp - Loops at the programmer's own lines ------------===//

#include "Support/LoopLocations.h"
#include "Remarks/DebugNames.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

static DILocation *positionOf(const Loop &L) {
  DILocation *Best = froe::outsideLibrary(L.getStartLoc());
  if (MDNode *Id = L.getLoopID();
      Id && any_of(Id->operands(), [](const MDOperand &Operand) {
        return isa<DILocation>(Operand);
      }))
    return Best;
  // The front end did not say, and LLVM's guess may lie in an inlined helper.
  SmallVector<BasicBlock *> Exiting;
  L.getExitingBlocks(Exiting);
  for (BasicBlock *BB : Exiting) {
    DILocation *Exit = froe::outsideLibrary(BB->getTerminator()->getDebugLoc());
    if (Exit && Exit->getLine() &&
        (!Best || !Best->getLine() ||
         froe::inlineDepth(Exit) < froe::inlineDepth(Best)))
      Best = Exit;
  }
  return Best;
}

PreservedAnalyses froe::LoopLocationsPass::run(Function &F,
                                               FunctionAnalysisManager &AM) {
  if (!OptimizationRemarkEmitter::allowExtraAnalysis(F, "froe"))
    return PreservedAnalyses::all();
  for (Loop *L : AM.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    DILocation *Own = positionOf(*L);
    if (Own == L->getStartLoc().get())
      continue;
    // The first location in a loop's metadata is its start.
    SmallVector<Metadata *> Operands{nullptr, Own};
    if (MDNode *Old = L->getLoopID())
      for (const MDOperand &Operand : drop_begin(Old->operands()))
        if (!isa<DILocation>(Operand))
          Operands.push_back(Operand);
    MDNode *New = MDNode::getDistinct(F.getContext(), Operands);
    New->replaceOperandWith(0, New);
    L->setLoopID(New);
  }
  return PreservedAnalyses::all();
}
