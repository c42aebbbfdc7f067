//===- MergedStores.cpp - One store to either of two cells ----------------===//
//
//     if (v < r->low) at = &r->low;                if (v < r->low) r->low = v;
//     else if (v > r->high) at = &r->high;   =>    else if (v > r->high)
//     else continue;                                 r->high = v;
//     *at = v;
//
// Some versions of LLVM merge the stores on the right to save code. No cell can
// stay in a register then, since that one store may reach each of them.
//
// Invariant: every path makes the store that it made, with nothing in between.
// Refused: an address that moves in the loop, and a block that does more.
//
//===----------------------------------------------------------------------===//

#include "Guards/Guards.h"
#include "Support/Compat.h"
#include "Support/Options.h"

#include "llvm/Analysis/DomTreeUpdater.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace froe;

static StoreInst *findMergedStore(BasicBlock &Join, const LoopInfo &LI) {
  constexpr unsigned MaxArms = 4;
  const Loop *L = LI.getLoopFor(&Join);
  auto *Store = dyn_cast<StoreInst>(Join.getFirstNonPHIIt());
  if (!L || L->getHeader() == &Join || !Store || !Store->isSimple() ||
      !Store->getNextNode()->isTerminator())
    return nullptr;
  auto *Address = dyn_cast<PHINode>(Store->getPointerOperand());
  auto IsArm = [&](BasicBlock *From) {
    return LI.getLoopFor(From) == L && isa<BrInst>(From->getTerminator()) &&
           count(successors(From), &Join) == 1;
  };
  return Address && Address->getParent() == &Join &&
                 Address->getNumOperands() <= MaxArms &&
                 L->hasLoopInvariantOperands(Address) &&
                 all_of(predecessors(&Join), IsArm)
             ? Store
             : nullptr;
}

bool froe::splitMergedStores(Function &F, FunctionAnalysisManager &AM) {
  if (!options().Guards || !options().Memory)
    return false;
  const LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
  SmallVector<StoreInst *> Found;
  for (BasicBlock &Join : F)
    if (StoreInst *Store = findMergedStore(Join, LI);
        Store && shouldTransform())
      Found.push_back(Store);
  DomTreeUpdater NoTrees(DomTreeUpdater::UpdateStrategy::Eager);
  for (StoreInst *Store : Found) {
    BasicBlock *Join = Store->getParent();
    for (BasicBlock *From : to_vector(predecessors(Join))) {
      ValueToValueMapTy InArm;
      DuplicateInstructionsInSplitBetween(Join, From, Store->getNextNode(),
                                          InArm, NoTrees);
    }
    Store->eraseFromParent();
  }
  return !Found.empty();
}
