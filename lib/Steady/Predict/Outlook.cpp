//===- Outlook.cpp - How a planned loop is likely to run ------------------===//

#include "Steady/Predict/Outlook.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;

/// A loop that shifts by its counter, or shifts a value out, ends with the
/// bits.
static bool walksBits(const Candidate &Run) {
  return any_of(Run.P.Blocks, [&](BasicBlock *BB) {
    return any_of(*BB, [&](Instruction &I) {
      if (!I.isShift())
        return false;
      Value *By = I.getOperand(1);
      if (auto *Wide = dyn_cast<ZExtInst>(By))
        By = Wide->getOperand(0);
      Polynomial Amount = Run.formOf(By).Sum;
      auto *Phi = dyn_cast<PHINode>(I.getOperand(0));
      return (Run.Symbols.isAffine(Amount) && Amount.mentions(Run.Iteration) &&
              !Run.P.Repeats) ||
             (Phi && Phi->getParent() == Run.S.L.getHeader() &&
              Phi->getIncomingValueForBlock(Run.S.L.getLoopLatch()) == &I);
    });
  });
}

bool froe::isShortLived(const Candidate &Run, unsigned Trips) {
  auto Moves = [&](const Window &W) {
    return W.Subject.mentions(Run.Iteration);
  };
  auto IsNarrow = [&](const Window &W) {
    Polynomial Step = W.Subject.coefficient(Run.Iteration);
    return Step.isConstant() && isInt<32>(Step.offset()) && Trips > 2 &&
           !W.Allowed.isSizeLargerThan(std::abs(Step.offset()) * (Trips - 2));
  };
  return walksBits(Run) || none_of(Run.P.Windows, Moves) ||
         any_of(Run.P.Windows, IsNarrow);
}

bool froe::isIdle(const Candidate &Run) {
  const Plan &P = Run.P;
  auto Works = [](BasicBlock *BB) {
    return any_of(*BB, [](Instruction &I) {
      return I.mayWriteToMemory() && !isAssumeLikeIntrinsic(&I);
    });
  };
  auto Accumulates = [&](PHINode &Phi) {
    BasicBlock *Latch = Run.S.L.getLoopLatch();
    return !P.Replaced.contains(&Phi) &&
           Run.formOf(Phi.getIncomingValueForBlock(Latch)) != Run.formOf(&Phi);
  };
  return !P.MayLeaveEarly && none_of(P.Blocks, Works) &&
         none_of(Run.S.L.getHeader()->phis(), Accumulates);
}

/// Whether \p Inner stays a loop. One of constant length may be unrolled.
static bool isOpenEnded(const Candidate &Run, const Loop &Inner) {
  auto Extent = Run.P.Extents.find(Run.Symbols.counterOf(Inner));
  return Extent != Run.P.Extents.end() && !Extent->second.isConstant();
}

static SmallVector<Loop *, 4> openEndedLoops(const Candidate &Run) {
  SmallVector<Loop *, 4> Loops = Run.S.L.getLoopsInPreorder();
  erase_if(Loops, [&](Loop *Inner) { return !isOpenEnded(Run, *Inner); });
  return Loops;
}

SmallVector<Loop *, 4> froe::hotLoops(const Candidate &Run) {
  SmallVector<Loop *, 4> Loops = openEndedLoops(Run);
  erase_if(Loops, [&](Loop *Outer) {
    return any_of(*Outer, [&](Loop *L) { return isOpenEnded(Run, *L); });
  });
  if (Loops.empty())
    Loops.push_back(&Run.S.L);
  return Loops;
}

bool froe::isInHotPart(const Candidate &Run, const Instruction &I) {
  SmallVector<Loop *, 4> Open = openEndedLoops(Run);
  return Open.empty() ||
         any_of(Open, [&](Loop *Inner) { return Inner->contains(&I); });
}

bool froe::isIndependent(const Candidate &Run) {
  auto IsCarried = [&](SymbolId Id) {
    return Run.Symbols[Id].K == Symbol::Varying && !Run.Symbols[Id].Origin;
  };
  auto IsFree = [&](Value *V) {
    return !Run.Symbols.dependsOn(Run.formOf(V).Sum, IsCarried);
  };
  return all_of(Run.P.Memory.inMemory(),
                [&](const Access &A) {
                  return IsFree(A.Pointer) &&
                         (!A.IsStore ||
                          Run.Symbols.isAffine(Run.formOf(A.Pointer).Sum));
                }) &&
         all_of(Run.P.Blocks, [&](BasicBlock *BB) {
           Instruction *Last = BB->getTerminator();
           return Last->getNumSuccessors() < 2 || Run.P.Taken.contains(Last) ||
                  Run.S.A.LI.getLoopFor(BB)->isLoopLatch(BB) ||
                  IsFree(Last->getOperand(0)) ||
                  any_of(
                      Run.P.Cells,
                      [&](const Cell &C) {
                        return C.Record && C.Record->Test == Last;
                      });
         });
}

bool froe::accessesSuitVectors(const Candidate &Run) {
  auto IsLookUp = [&](const Access &A) {
    return !Run.Symbols.isAffine(Run.formOf(A.Pointer).Sum);
  };
  auto IsVector = [](const Access &A) {
    return isa<LoadInst, StoreInst>(A.Inst) &&
           getLoadStoreType(A.Inst)->isVectorTy();
  };
  auto IsSparse = [&](const AccessGroup &G) {
    Polynomial Step = G.Anchor.coefficient(Run.Iteration);
    int64_t Written = 0;
    for (const Access *A : G.Members)
      Written += A->IsStore ? A->Size : 0;
    return Written && Step.isConstant() && Written < std::abs(Step.offset());
  };
  return none_of(Run.P.Memory.inMemory(), IsLookUp) &&
         none_of(Run.P.Memory.inMemory(), IsVector) &&
         (!Run.S.L.isInnermost() || none_of(Run.P.Memory.groups(), IsSparse));
}

/// Whether the steady loop still makes use \p U.
static bool isKept(const Plan &P, const Use &U) {
  auto *I = cast<Instruction>(U.getUser());
  if (P.Replaced.contains(I))
    return false;
  if (auto *Phi = dyn_cast<PHINode>(I))
    return P.Edges.contains({Phi->getIncomingBlock(U), Phi->getParent()});
  if (auto Pick = P.Picks.find(dyn_cast<SelectInst>(I)); Pick != P.Picks.end())
    return U.getOperandNo() == (Pick->second ? 1 : 2);
  return true;
}

/// Whether \p Phi feeds itself, other than as a reduction that may be reordered
/// and that nothing looks at before the loop ends.
static bool isOrderedRecurrence(const Candidate &Run, PHINode &Phi,
                                const Loop &Of) {
  if (Run.P.Replaced.contains(&Phi))
    return false;
  SmallSetVector<Instruction *, 16> Fed;
  Fed.insert(&Phi);
  for (size_t N = 0; N < Fed.size(); ++N)
    for (Use &U : Fed[N]->uses())
      if (Of.contains(cast<Instruction>(U.getUser())) && isKept(Run.P, U))
        Fed.insert(cast<Instruction>(U.getUser()));
  auto *Next =
      dyn_cast<Instruction>(Phi.getIncomingValueForBlock(Of.getLoopLatch()));
  if (!Fed.contains(Next))
    return false;
  return any_of(Fed, [&](Instruction *I) {
    if (auto *Store = dyn_cast<StoreInst>(I))
      return is_contained(
          map_range(Run.P.Memory.inMemory(), std::mem_fn(&Access::Inst)),
          Store);
    return Phi.getType()->isFloatingPointTy() && isa<FPMathOperator>(I) &&
           !isa<PHINode, SelectInst>(I) && !I->hasAllowReassoc();
  });
}

bool froe::isSerial(const Candidate &Run) {
  return any_of(hotLoops(Run), [&](Loop *Of) {
    return any_of(Of->getHeader()->phis(), [&](PHINode &Phi) {
      return isOrderedRecurrence(Run, Phi, *Of);
    });
  });
}
