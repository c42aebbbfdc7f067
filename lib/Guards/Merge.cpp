//===- Merge.cpp - One test before a run of checks ------------------------===//
//
//     test --- passes ---> the run, without the merged terms ---+
//       `----- fails ----> a copy of the run, with all checks --+--> rejoin
//
// A check that fails does so in the copy, with its own arguments and after the
// same effects.
//
//===----------------------------------------------------------------------===//

#include "Guards/Adjacent.h"
#include "Guards/Guards.h"
#include "Remarks/Removals.h"
#include "Support/Compat.h"
#include "Support/Options.h"
#include "Utils/Cloning.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

using Builder = IRBuilder<InstSimplifyFolder>;

/// The original may never branch on \p V, since an earlier check may fail.
static Value *frozen(Builder &B, Value *V) {
  return isGuaranteedNotToBeUndefOrPoison(V) ? V : B.CreateFreeze(V);
}

static Value *plus(Builder &B, Value *V, int64_t Offset) {
  return B.CreateAdd(V, ConstantInt::getSigned(V->getType(), Offset));
}

static Value *emitTest(Builder &B, const CheckGroup &Group) {
  Value *Index = frozen(B, Group.Index);
  if (!Group.Limit) {
    CmpInst::Predicate Pred;
    APInt Bound, Offset;
    Group.Allowed->getEquivalentICmp(Pred, Bound, Offset);
    return B.CreateICmp(Pred, B.CreateAdd(Index, B.getInt(Offset)),
                        B.getInt(Bound));
  }
  Value *Limit = frozen(B, Group.Limit);
  Type *Ty = Limit->getType();
  if (Group.IsSigned)
    Limit = B.CreateBinaryIntrinsic(Intrinsic::smax, Limit,
                                    ConstantInt::get(Ty, 0));
  if (Index->getType() != Ty) {
    // Below this, neither a sum nor an extension changes an index.
    unsigned Bits = Index->getType()->getIntegerBitWidth() - Group.SignExtends;
    Limit = B.CreateBinaryIntrinsic(
        Intrinsic::umin, Limit,
        B.getInt(APInt::getLowBitsSet(Ty->getIntegerBitWidth(), Bits)));
  }
  Value *Room =
      B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Limit,
                              ConstantInt::get(Ty, Group.Last - Group.First));
  return B.CreateICmpULT(B.CreateZExt(plus(B, Index, Group.First), Ty), Room);
}

/// The test shows that `ext(o + 1)` is `ext(o) + 1`. Only in that form does
/// LLVM see that the elements are neighbours.
static void widenIndices(Builder &B, const CheckGroup &Group,
                         ArrayRef<BasicBlock *> Run) {
  if (!Group.Limit || Group.First > 0 || Group.Last < 0)
    return;
  bool IsNarrow = Group.Index->getType() != Group.Limit->getType();
  bool IsNonNegative = Group.SignExtends || (Group.IsSigned && !IsNarrow);
  for (BasicBlock *BB : Run)
    for (Instruction &I : *BB)
      for (Use &Operand : I.operands()) {
        auto *Extension = dyn_cast<CastInst>(Operand);
        const APInt *Offset;
        if (!isa_and_present<ZExtInst, SExtInst>(Extension) ||
            (isa<SExtInst>(Extension) && !IsNonNegative) ||
            !match(Extension->getOperand(0),
                   m_Add(m_Specific(Group.Index), m_APInt(Offset))) ||
            Offset->slt(Group.First) || Offset->sgt(Group.Last))
          continue;
        Value *Wide = B.CreateCast(Extension->getOpcode(), Group.Index,
                                   Extension->getType());
        Operand.set(plus(B, Wide, Offset->getSExtValue()));
      }
}

/// Gives each user outside \p Run the value from the path that was taken.
static void joinValues(ArrayRef<BasicBlock *> Run, const BlockCopy &Checked) {
  auto Inside = setOf<SmallPtrSet<BasicBlock *, 8>>(Run);
  for (BasicBlock *BB : Run)
    for (BasicBlock *Next : successors(BB))
      if (!Inside.contains(Next))
        Checked.addEdge(BB, Next, Checked[BB], Next);
  auto IsOutside = [&](const Use &U) {
    return !Inside.contains(cast<Instruction>(U.getUser())->getParent());
  };
  for (BasicBlock *BB : Run)
    for (Instruction &I : *BB)
      joinWithTwins(I, I.getName(), Definition(Checked[BB], Checked[&I]),
                    IsOutside);
}

/// The `and`s and `or`s of a check lose terms, so each path needs its own.
/// Moves them next to \p User, and returns the first of them or else \p User.
static Instruction *sinkLogic(Instruction &User) {
  Instruction *Earliest = &User;
  for (Value *Operand : User.operands())
    if (match(Operand, m_OneUse(m_LogicalOp()))) {
      cast<Instruction>(Operand)->moveBefore(*Earliest->getParent(),
                                             Earliest->getIterator());
      Earliest = sinkLogic(*cast<Instruction>(Operand));
    }
  return Earliest;
}

static void apply(const MergePlan &Plan, BasicBlock *Last) {
  BrInst *First = Plan.Checks.front();
  BasicBlock *Top = First->getParent();
  Function &F = *Top->getParent();
  Instruction *FirstLogic = sinkLogic(*First);
  for (BrInst *Check : drop_begin(Plan.Checks))
    sinkLogic(*Check);
  SplitBlock(Top, FirstLogic);
  SmallVector<BasicBlock *> Run;
  for (BrInst *Check : Plan.Checks)
    Run.push_back(Check->getParent());
  Run.push_back(Last);

  BlockCopy Checked(Run, ".checked");

  // Without this, SimplifyCFG would sink the last load into the shared block.
  callIntrinsic(IRBuilder<>(Checked[Last]->getTerminator()),
                Intrinsic::sideeffect);

  Top->getTerminator()->eraseFromParent();
  Builder B(Top, InstSimplifyFolder(F.getDataLayout()));
  B.SetCurrentDebugLocation(First->getDebugLoc());
  Value *Passes = B.getTrue();
  for (const CheckGroup &Group : Plan.Groups)
    Passes = B.CreateAnd(emitTest(B, Group), Passes);
  B.SetInsertPoint(
      B.CreateCondBr(Passes, Run.front(), Checked[Run.front()],
                     MDBuilder(F.getContext()).createLikelyBranchWeights()));
  for (const CheckGroup &Group : Plan.Groups) {
    for (const CheckTerm &Term : Group.Terms)
      Term.Condition->set(B.getInt1(Term.Passing));
    widenIndices(B, Group, Run);
  }
  joinValues(Run, Checked);
}

bool froe::mergeAdjacentChecks(Function &F, FunctionAnalysisManager &AM) {
  if (!options().Guards)
    return false;
  SmallVector<MergePlan, 0> Plans = findAdjacentChecks(F, AM);
  erase_if(Plans, [](const MergePlan &) { return !shouldTransform(); });
  for (const MergePlan &Plan : Plans) {
    SmallSetVector<Instruction *, 8> Merged;
    for (const CheckGroup &Group : Plan.Groups)
      for (const CheckTerm &Term : Group.Terms)
        Merged.insert(Term.Branch);
    remarkOnRemoval(AM, "Guard",
                    "merged " + Twine(Merged.size()) + " adjacent checks",
                    "check", Merged.getArrayRef());
  }
  // One run may start in the block where another ends.
  SmallVector<BasicBlock *> Ends;
  for (const MergePlan &Plan : Plans) {
    Ends.push_back(Plan.Rejoin->getParent());
    SplitBlock(Ends.back(), Plan.Rejoin);
  }
  // A plan names values that earlier runs define, and those may become phis.
  for (size_t N = Plans.size(); N--;)
    apply(Plans[N], Ends[N]);
  return !Plans.empty();
}
