//===- Switches.cpp - A short `switch` as plain branches ------------------===//
//
//     for (i = 0; i < n; i++) {
//       for (k = 0; k < count; k++) sum += ...;
//       if (kind == Tanh) ...; else if (kind == Relu) ...;
//     }
//
// LLVM makes such a chain a `switch`, and lanes know only branches. This turns
// it back. SimplifyCFG makes the `switch` again afterwards.
//
// Refused: many cases, and a `switch` in an innermost loop, where a steady copy
// for each mode gains more.
//
//===----------------------------------------------------------------------===//

#include "Lanes/Switches.h"

#include "Support/Compat.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/ProfDataUtils.h"

#include <numeric>

using namespace llvm;
using namespace froe;

static constexpr unsigned MaxCases = 6;

SmallVector<SwitchInst *> lanes::findShortSwitches(const Loop &L,
                                                   const LoopInfo &LI) {
  SmallVector<SwitchInst *> Found;
  for (BasicBlock *BB : L.blocks()) {
    auto *Switch = dyn_cast<SwitchInst>(BB->getTerminator());
    if (!Switch)
      continue;
    const Loop *Own = LI.getLoopFor(BB);
    if (Switch->getNumCases() > MaxCases || !Switch->getNumCases() ||
        Own->isInnermost() || Own->isLoopLatch(BB))
      return {};
    Found.push_back(Switch);
  }
  return Found;
}

void lanes::lowerSwitch(SwitchInst &Switch) {
  BasicBlock *First = Switch.getParent(), *From = First;
  IRBuilder<> B(&Switch);
  // A phi has one entry for each case that leads to it.
  auto MoveEdge = [&](BasicBlock *To) {
    for (PHINode &Phi : To->phis())
      Phi.setIncomingBlock(Phi.getBasicBlockIndex(First), From);
  };
  auto Next = [&] {
    return BasicBlock::Create(B.getContext(), "froe.case", First->getParent(),
                              From->getNextNode());
  };
  From = Next();
  B.CreateBr(From);
  // SimplifyCFG gets the weights of the new `switch` from these.
  SmallVector<uint32_t> Weights;
  extractBranchWeights(Switch, Weights);
  uint64_t Rest = std::accumulate(Weights.begin(), Weights.end(), uint64_t(0));
  bool IsComplete =
      isa<UnreachableInst>(Switch.getDefaultDest()->getFirstNonPHIIt());
  for (auto Case : drop_end(Switch.cases(), IsComplete)) {
    B.SetInsertPoint(From);
    BasicBlock *Else = Next();
    MDNode *Odds = nullptr;
    if (!Weights.empty()) {
      uint32_t Own = Weights[Case.getSuccessorIndex()];
      Rest -= Own;
      Odds =
          MDBuilder(B.getContext())
              .createBranchWeights(Own, std::min<uint64_t>(Rest, UINT32_MAX));
    }
    B.CreateCondBr(B.CreateICmpEQ(Switch.getCondition(), Case.getCaseValue()),
                   Case.getCaseSuccessor(), Else, Odds);
    MoveEdge(Case.getCaseSuccessor());
    From = Else;
  }
  BasicBlock *Last = Switch.getSuccessor(IsComplete ? Switch.getNumCases() : 0);
  B.SetInsertPoint(From);
  B.CreateBr(Last);
  MoveEdge(Last);
  if (IsComplete)
    Switch.getDefaultDest()->removePredecessor(First,
                                               /*KeepOneInputPHIs=*/true);
  Switch.eraseFromParent();
}
