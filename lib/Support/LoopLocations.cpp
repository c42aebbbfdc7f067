//===- LoopLocations.cpp - Loops at the programmer's own lines ------------===//

#include "Support/LoopLocations.h"
#include "Remarks/DebugNames.h"
#include "Support/SymbolNames.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

static bool hasOwnPosition(const Loop &L) {
  MDNode *Id = L.getLoopID();
  return Id && any_of(Id->operands(), [](const MDOperand &Operand) {
           return isa<DILocation>(Operand);
         });
}

DILocation *froe::positionOf(const Loop &L) {
  DILocation *Best = nullptr;
  // The first line of the least deeply inlined function, or else of the
  // library.
  auto Rank = [](const DILocation *Own) {
    return std::tuple(isStandardLibrary(Own->getFilename()), inlineDepth(Own),
                      Own->getLine(), Own->getColumn());
  };
  auto Consider = [&](DILocation *Location) {
    DILocation *Own = outsideLibrary(Location);
    if (Own && Own->getLine() && (!Best || Rank(Own) < Rank(Best)))
      Best = Own;
  };
  auto IsFound = [&] { return Best && !std::get<0>(Rank(Best)); };

  if (hasOwnPosition(L))
    Consider(L.getStartLoc());
  if (IsFound())
    return Best;
  // The front end did not say, and LLVM's guess may lie in the loop around.
  SmallVector<BasicBlock *> Exiting;
  L.getExitingBlocks(Exiting);
  for (BasicBlock *BB : Exiting)
    Consider(BB->getTerminator()->getDebugLoc());
  if (IsFound())
    return Best;
  // A loop of the library may hold the programmer's closure.
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      Consider(I.getDebugLoc());
  return Best;
}

PreservedAnalyses froe::LoopLocationsPass::run(Function &F,
                                               FunctionAnalysisManager &AM) {
  if (!OptimizationRemarkEmitter::allowExtraAnalysis(F, "froe"))
    return PreservedAnalyses::all();
  for (Loop *L : AM.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    DILocation *Own = positionOf(*L);
    if (!Own || (hasOwnPosition(*L) && Own == L->getStartLoc().get()))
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
