//===- Extremum.cpp - A cell that records a minimum or maximum ------------===//

#include "Steady/Solve/Extremum.h"

#include "Analysis/Reloads.h"
#include "Steady/Solve/Ranges.h"
#include "Support/Compat.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

/// Whether the steady loop keeps \p Test, and goes on whichever way that goes.
static bool staysEitherWay(BrInst &Test, const Plan &P, const Loop &L) {
  return !P.Taken.contains(&Test) &&
         all_of(Test.successors(), [&](BasicBlock *To) {
           return L.contains(To) &&
                  !P.SideExits.contains({Test.getParent(), To});
         });
}

std::optional<Extremum> froe::findExtremum(const Cell &C, const Plan &P,
                                           const Loop &L) {
  auto Accesses = to_vector<2>(P.Memory.inCell(C.Content));
  auto *Store = dyn_cast<StoreInst>(Accesses.back().Inst);
  if (!Store || !L.isInnermost() || Accesses.size() > 2)
    return std::nullopt;
  BasicBlock *Then = Store->getParent(), *From = Then->getSinglePredecessor();
  auto *Test = From ? dyn_cast<BrInst>(From->getTerminator()) : nullptr;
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
  if (Accesses.size() == 1
          ? !Phi || !mirrorsStore(*Phi, *Store, L)
          : !isa<LoadInst>(Best) || Best != Accesses.front().Inst)
    return std::nullopt;
  bool Falls = ICmpInst::isLT(Beats);
  return Extremum{Test, Best,
                  CmpInst::isSigned(Beats)
                      ? (Falls ? Intrinsic::smin : Intrinsic::smax)
                      : (Falls ? Intrinsic::umin : Intrinsic::umax)};
}

static StoreInst &storeOf(const Cell &C, const Plan &P) {
  return *cast<StoreInst>(to_vector<2>(P.Memory.inCell(C.Content)).back().Inst);
}

static bool isElseOf(const Cell &Second, const Cell &First, const Plan &P) {
  if (!First.Record || !Second.Record || First.Record->Ahead)
    return false;
  BasicBlock *Else = Second.Record->Test->getParent();
  return Else->getSinglePredecessor() == First.Record->Test->getParent() &&
         Else != storeOf(First, P).getParent() &&
         storeOf(First, P).getValueOperand() ==
             storeOf(Second, P).getValueOperand() &&
         getInverseMinMaxIntrinsic(First.Record->Better) ==
             Second.Record->Better;
}

void froe::pairExtrema(Walk &W) {
  Plan &P = W.P;
  auto OnEntry = [&](const Cell &C) {
    return C.IsLoaded
               ? W.Symbols.formOf(C.Content)
               : W.Symbols.make({Symbol::State, C.Record->Best->getType(),
                                 C.Record->Best});
  };
  for (Cell &Second : P.Cells)
    for (const Cell &First : P.Cells) {
      if (!isElseOf(Second, First, P) ||
          !W.Symbols.widthOf(W.Symbols[First.Content].Ty))
        continue;
      W.Site = Second.Record->Test;
      size_t Before = P.Windows.size();
      CmpInst::Predicate InOrder = CmpInst::getNonStrictPredicate(
          MinMaxIntrinsic::getPredicate(First.Record->Better));
      if (!W.tentatively([&] {
            return Ranges(W, IfFails::Retry)
                .assume(InOrder, OnEntry(First), OnEntry(Second));
          }))
        continue;
      // They often start the wrong way round, until the head has seen some
      // data.
      for (Window &Order : drop_begin(P.Windows, Before)) {
        Order.Transient = true;
        Order.IsSettled = false;
      }
      Second.Record->Ahead = First.Record->Test;
    }
}
