//===- Extremum.cpp - A cell that records a minimum or maximum ------------===//

#include "Steady/Extremum.h"

#include "Steady/Plan.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;

/// Whether \p Best takes the value of \p Store whenever that runs, and
/// otherwise keeps its own.
static bool followsStore(const PHINode &Best, const StoreInst &Store,
                         const Loop &L) {
  const BasicBlock *Then = Store.getParent();
  if (Best.getParent() != L.getHeader())
    return false;
  auto *Next =
      dyn_cast<PHINode>(Best.getIncomingValueForBlock(L.getLoopLatch()));
  return Next && Next->getParent() == Then->getSingleSuccessor() &&
         all_of(Next->incoming_values(), [&](const Use &U) {
           return U == (Next->getIncomingBlock(U) == Then
                            ? Store.getValueOperand()
                            : &Best);
         });
}

/// Whether the steady loop keeps \p Test, and goes on whichever way that goes.
static bool staysEitherWay(BranchInst &Test, const Plan &P, const Loop &L) {
  return !P.Taken.contains(&Test) &&
         all_of(Test.successors(), [&](BasicBlock *To) {
           return L.contains(To) &&
                  !P.SideExits.contains({Test.getParent(), To});
         });
}

std::optional<Extremum> froe::findExtremum(const Cell &C, const Plan &P,
                                           const Loop &L) {
  auto *Store = dyn_cast<StoreInst>(C.Accesses.back().Inst);
  if (!Store || !L.isInnermost() || C.Accesses.size() > 2)
    return std::nullopt;
  BasicBlock *Then = Store->getParent(), *From = Then->getSinglePredecessor();
  auto *Test = From ? dyn_cast<BranchInst>(From->getTerminator()) : nullptr;
  auto *Compare = Test && Test->isConditional()
                      ? dyn_cast<ICmpInst>(Test->getCondition())
                      : nullptr;
  Value *Candidate = Store->getValueOperand();
  if (!Compare || !Candidate->getType()->isIntegerTy() ||
      !is_contained(Compare->operands(), Candidate) ||
      count_if(*Then, std::mem_fn(&Instruction::mayHaveSideEffects)) != 1 ||
      !Then->getSingleSuccessor() || !staysEitherWay(*Test, P, L))
    return std::nullopt;

  bool IsFirst = Compare->getOperand(0) == Candidate;
  CmpInst::Predicate Beats =
      IsFirst ? Compare->getPredicate() : Compare->getSwappedPredicate();
  if (Test->getSuccessor(0) != Then)
    Beats = CmpInst::getInversePredicate(Beats);
  auto *Best = dyn_cast<Instruction>(Compare->getOperand(IsFirst));
  if (!Best || !CmpInst::isStrictPredicate(Beats))
    return std::nullopt;
  auto *Phi = dyn_cast<PHINode>(Best);
  if (C.Accesses.size() == 1
          ? !Phi || !followsStore(*Phi, *Store, L)
          : !isa<LoadInst>(Best) || Best != C.Accesses.front().Inst)
    return std::nullopt;
  bool Falls = ICmpInst::isLT(Beats);
  return Extremum{Test, Best,
                  CmpInst::isSigned(Beats)
                      ? (Falls ? Intrinsic::smin : Intrinsic::smax)
                      : (Falls ? Intrinsic::umin : Intrinsic::umax)};
}
