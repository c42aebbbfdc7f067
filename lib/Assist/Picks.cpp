//===- Picks.cpp - A load from one of two places in an array --------------===//
//
//     x = u[flux[i] < 0 ? i + 1 : i - 2];
//
// is a gather to the vectorizer, which makes two masked loads of
//
//     if (flux[i] < 0) x = u[i + 1]; else x = u[i - 2];
//
// In the scalar loops that it leaves, InstCombine joins the two again.
//
// Invariant: one load runs, at the same point and from the same address.
// Refused: an address that hangs on two conditions, or is not consecutive under
// both outcomes; two arrays, since a masked load is very slow on pages that are
// not there; an array that the loop writes; and targets without masked loads.
//
//===----------------------------------------------------------------------===//

#include "Analysis/LoopFacts.h"
#include "Assist/Assist.h"
#include "Support/Compat.h"
#include "Support/Options.h"
#include "Utils/Marks.h"
#include "Utils/TripCount.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace froe;

namespace {

struct Pick {
  LoadInst *Load;
  Value *Condition;
  const SCEV *IfTrue, *IfFalse;
};

/// Rewrites an expression for one outcome of the first condition that it meets.
class Outcome : public SCEVRewriteVisitor<Outcome> {
public:
  Outcome(ScalarEvolution &SE, const Loop &L, bool Holds, Value *&Condition)
      : SCEVRewriteVisitor(SE), L(L), Holds(Holds), Condition(Condition) {}

  const SCEV *visitUnknown(const SCEVUnknown *Unknown) {
    auto *I = dyn_cast<Instruction>(Unknown->getValue());
    Value *Chosen = I && L.contains(I) ? chosenBy(*I) : nullptr;
    return Chosen ? visit(SE.getSCEV(Chosen)) : Unknown;
  }

private:
  bool decides(Value *Own) {
    if (!Condition && !L.isLoopInvariant(Own))
      Condition = Own;
    return Own == Condition;
  }

  Value *chosenBy(Instruction &I) {
    if (I.getType()->isIntegerTy(1))
      return decides(&I) ? ConstantInt::getBool(I.getType(), Holds) : nullptr;
    if (auto *Select = dyn_cast<SelectInst>(&I))
      return decides(Select->getCondition()) ? I.getOperand(Holds ? 1 : 2)
                                             : nullptr;
    auto *Phi = dyn_cast<PHINode>(&I);
    if (!Phi || Phi->getParent() == L.getHeader())
      return nullptr;
    BasicBlock *Then, *Else;
    BrInst *Fork = GetIfCondition(Phi->getParent(), Then, Else);
    return Fork && decides(Fork->getCondition())
               ? Phi->getIncomingValueForBlock(Holds ? Then : Else)
               : nullptr;
  }

  const Loop &L;
  bool Holds;
  Value *&Condition;
};

} // namespace

static std::optional<Pick> planPick(LoadInst &Load, const Loop &L,
                                    const Analyses &A) {
  Type *Ty = Load.getType();
  const SCEV *Address = A.SE.getSCEV(Load.getPointerOperand());
  Pick P{&Load, nullptr, nullptr, nullptr};
  P.IfTrue = Outcome(A.SE, L, true, P.Condition).visit(Address);
  P.IfFalse = Outcome(A.SE, L, false, P.Condition).visit(Address);
  auto IsStream = [&](const SCEV *Own) {
    return isConsecutive(Own, Ty, L, A.SE) && canExpandAt(Own, Load, A.SE);
  };
  constexpr unsigned Lanes = 8;
  if (!P.Condition || !Load.isSimple() ||
      A.SE.getPointerBase(P.IfTrue) != A.SE.getPointerBase(P.IfFalse) ||
      !IsStream(P.IfTrue) || !IsStream(P.IfFalse) ||
      !(options().Force ||
        hasMaskedAccess(A.TTI, /*IsStore=*/false,
                        FixedVectorType::get(Ty, Lanes), Load.getAlign(),
                        Load.getPointerAddressSpace())))
    return std::nullopt;
  return P;
}

static SmallVector<Pick> planPicks(Loop &L, const Analyses &A) {
  SmallVector<Pick> Picks;
  if (!mayRunLong(L) || !hasVectorShape(L, A))
    return Picks;
  bool HasGathers = false;
  SmallPtrSet<const SCEV *, 4> Written;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB) {
      Value *Pointer = getLoadStorePointerOperand(&I);
      if (!Pointer)
        continue;
      const SCEV *Address = A.SE.getSCEV(Pointer);
      if (isa<StoreInst>(I))
        Written.insert(A.SE.getPointerBase(Address));
      if (A.SE.isLoopInvariant(Address, &L) ||
          vectorizerRecurrence(A.SE, Address, L))
        continue;
      auto *Load = dyn_cast<LoadInst>(&I);
      if (std::optional<Pick> P = Load ? planPick(*Load, L, A) : std::nullopt)
        Picks.push_back(*P);
      else
        HasGathers = true;
    }
  auto IsWritten = [&](const Pick &P) {
    return Written.contains(A.SE.getPointerBase(P.IfTrue));
  };
  // The vectorizer cannot test a gather for overlap.
  if (any_of(Picks, IsWritten) ||
      (!Picks.empty() && HasGathers && !isVectorizable(L, A)))
    Picks.clear();
  return Picks;
}

static void split(LoadInst &Load, Value *Condition, Value *IfTrue,
                  Value *IfFalse) {
  // A select may be on undef, and a branch may not.
  IRBuilder<> B(&Load);
  Instruction *Then, *Else;
  SplitBlockAndInsertIfThenElse(B.CreateFreeze(Condition), &Load, &Then, &Else);
  B.SetInsertPoint(&Load);
  PHINode *Picked = B.CreatePHI(Load.getType(), 2, "froe.picked");
  for (auto [End, Address] : {std::pair(Then, IfTrue), {Else, IfFalse}}) {
    Instruction *Own = Load.clone();
    Own->setOperand(LoadInst::getPointerOperandIndex(), Address);
    Own->insertBefore(End->getIterator());
    Picked->addIncoming(Own, End->getParent());
  }
  Load.replaceAllUsesWith(Picked);
  Load.eraseFromParent();
}

bool froe::splitPicks(Function &F, FunctionAnalysisManager &AM) {
  if (!options().Assist)
    return false;
  Analyses A = analysesOf(F, AM);
  SmallVector<Pick> All;
  for (Loop *L : A.LI.getLoopsInPreorder()) {
    SmallVector<Pick> Own = planPicks(*L, A);
    if (Own.empty() || isCold(*L, AM) || !shouldTransform())
      continue;
    append_range(All, Own);
    AM.getResult<OptimizationRemarkEmitterAnalysis>(F).emit([&] {
      return OptimizationRemark("froe", "Picks", L->getStartLoc(),
                                L->getHeader())
             << "picks between two loads, in place of "
             << std::to_string(Own.size())
             << (Own.size() == 1 ? " gather" : " gathers");
    });
  }

  // Splitting spoils the analyses, and may replace another pick's condition.
  SmallVector<std::array<WeakTrackingVH, 3>> Operands;
  for (const Pick &P : All) {
    SCEVExpander Code = scevExpander(A.SE);
    Operands.push_back({P.Condition,
                        Code.expandCodeFor(P.IfTrue, nullptr, P.Load),
                        Code.expandCodeFor(P.IfFalse, nullptr, P.Load)});
  }
  SmallVector<WeakTrackingVH> Unused;
  for (auto [P, Own] : zip(All, Operands)) {
    Unused.push_back(P.Load->getPointerOperand());
    split(*P.Load, Own[0], Own[1], Own[2]);
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unused);
  return !All.empty();
}
