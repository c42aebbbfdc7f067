//===- Adjacent.cpp - Checks on neighbouring indices ----------------------===//

#include "Guards/Adjacent.h"

#include "Support/Compat.h"
#include "Utils/Cloning.h"
#include "Utils/Marks.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

static constexpr unsigned MaxRunSize = 96, MaxSizeAfter = 40;
static constexpr int64_t MaxOffset = 64;

namespace {

/// `Operand + Offset`, where Operand is Root or an extension of it.
struct Index {
  Value *Operand, *Root;
  int64_t Offset;
  /// The sum is taken before the extension, so it may wrap at Root's width.
  bool IsNarrowSum = false;
};

/// A term in the form `Subject < Limit`, or `Subject in Allowed`.
struct Bound {
  CheckTerm Term;
  Index Subject;
  Value *Limit;
  std::optional<ConstantRange> Allowed;
  bool IsSigned;
};

class Finder {
public:
  Finder(Function &F, FunctionAnalysisManager &AM) : F(F), AM(AM) {}
  std::optional<MergePlan> planFrom(BasicBlock &Start);

private:
  Loop *loopOf(const BasicBlock *BB) {
    return AM.getResult<LoopAnalysis>(F).getLoopFor(BB);
  }
  std::optional<bool> passingSide(BasicBlock &BB);
  bool stepsWithLoop(Value *V, Loop *L);
  bool pays(const CheckGroup &Group, BrInst &First);

  Function &F;
  FunctionAnalysisManager &AM;
};

} // namespace

static std::pair<Value *, int64_t> splitSum(Value *V) {
  Value *Base;
  const APInt *Offset;
  if (match(V, m_AddLike(m_Value(Base), m_APInt(Offset))) &&
      Offset->abs().ule(MaxOffset))
    return {Base, Offset->getSExtValue()};
  return {V, 0};
}

static Index parseIndex(Value *V) {
  auto [Operand, Offset] = splitSum(V);
  Value *Narrow;
  if (!match(Operand, m_ZExtOrSExt(m_Value(Narrow))))
    return {Operand, Operand, Offset};
  if (auto [Root, Inner] = splitSum(Narrow); Inner && !Offset)
    return {Operand, Root, Inner, /*IsNarrowSum=*/true};
  return {Operand, Narrow, Offset};
}

static void parseTerms(CheckTerm Term, SmallVectorImpl<Bound> &Bounds) {
  Value *Condition = *Term.Condition;
  if (Term.Passing ? match(Condition, m_OneUse(m_LogicalAnd()))
                   : match(Condition, m_OneUse(m_LogicalOr()))) {
    for (Use &Part : cast<Instruction>(Condition)->operands())
      parseTerms({Term.Branch, &Part, Term.Passing}, Bounds);
    return;
  }
  auto *Compare = dyn_cast<ICmpInst>(Condition);
  if (!Compare || !Compare->getOperand(0)->getType()->isIntegerTy() ||
      Compare->getOperand(0)->getType()->getIntegerBitWidth() < 8)
    return;
  CmpInst::Predicate Pred =
      Term.Passing ? Compare->getPredicate() : Compare->getInversePredicate();
  Value *Left = Compare->getOperand(0), *Right = Compare->getOperand(1);
  if (auto *Limit = dyn_cast<ConstantInt>(Right)) {
    Value *Base;
    const APInt *Shift;
    ConstantRange Allowed =
        ConstantRange::makeExactICmpRegion(Pred, Limit->getValue());
    if (match(Left, m_AddLike(m_Value(Base), m_APInt(Shift))))
      Allowed = Allowed.subtract(*Shift);
    else
      Base = Left;
    Bounds.push_back({Term, {Base, Base, 0}, nullptr, Allowed, false});
    return;
  }
  if (ICmpInst::isGT(Pred) || ICmpInst::isGE(Pred) ||
      (Pred == CmpInst::ICMP_NE && !parseIndex(Left).Offset)) {
    std::swap(Left, Right);
    Pred = CmpInst::getSwappedPredicate(Pred);
  }
  Index Subject = parseIndex(Left);
  // The end of a read, `o + 2 <= n`, is a check of its last element.
  if (ICmpInst::isLE(Pred) && Subject.Offset > 0)
    --Subject.Offset;
  if (Pred != CmpInst::ICMP_EQ &&
      Subject.Root->getType()->getIntegerBitWidth() >= 8)
    Bounds.push_back(
        {Term, Subject, Right, std::nullopt, CmpInst::isSigned(Pred)});
}

/// The group of all \p Bounds that share the index and limit of \p Leader.
static CheckGroup gather(const Bound &Leader, ArrayRef<Bound> Bounds) {
  auto Members = to_vector(make_filter_range(Bounds, [&](const Bound &B) {
    return B.Limit == Leader.Limit && B.Subject.Root == Leader.Subject.Root;
  }));
  bool IsNarrow = any_of(Members, [&](const Bound &B) {
    return B.Subject.IsNarrowSum || B.Subject.Operand != Leader.Subject.Operand;
  });
  CheckGroup Group{IsNarrow ? Leader.Subject.Root : Leader.Subject.Operand,
                   Leader.Limit, Leader.Allowed};
  // An extension of the bare index must not wrap either.
  Group.First = Group.Last = IsNarrow ? 0 : Leader.Subject.Offset;
  for (const Bound &B : Members) {
    if (B.Allowed) {
      std::optional<ConstantRange> Both =
          Group.Allowed->exactIntersectWith(*B.Allowed);
      if (!Both || Both->isEmptySet())
        continue;
      Group.Allowed = Both;
    }
    Group.First = std::min(Group.First, B.Subject.Offset);
    Group.Last = std::max(Group.Last, B.Subject.Offset);
    Group.IsSigned |= B.IsSigned;
    Group.SignExtends |= IsNarrow && isa<SExtInst>(B.Subject.Operand);
    Group.Terms.push_back(B.Term);
  }
  return Group;
}

static bool mayCopy(const Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  return mayClone(I) &&
         (!Call || (isa<IntrinsicInst>(Call) &&
                    !isa<NoAliasScopeDeclInst>(Call) && Call->willReturn()));
}

/// Whether all that \p BB does is to give up.
static bool isFailure(BasicBlock *BB) {
  Instruction *End = BB->getTerminator();
  if (auto *Invoke = dyn_cast<InvokeInst>(End))
    return Invoke->doesNotReturn();
  if (BasicBlock *Next = BB->getSingleSuccessor(); Next && BB->size() <= 8)
    End = Next->getTerminator();
  return isa<UnreachableInst>(End) ||
         (isa<ReturnInst>(End) && End->getParent()->hasNPredecessorsOrMore(2));
}

/// If \p BB ends in a check, the value of its condition when that passes.
std::optional<bool> Finder::passingSide(BasicBlock &BB) {
  auto *Branch = dyn_cast<BrInst>(BB.getTerminator());
  if (!Branch || !Branch->isConditional() || Branch->hasMetadata(OwnTestMark))
    return std::nullopt;
  uint64_t Weights[2] = {1, 1};
  extractBranchWeights(*Branch, Weights[0], Weights[1]);
  Loop *L = loopOf(&BB);
  // How surely a side is the failing one.
  auto Rank = [&](unsigned Side) {
    BasicBlock *To = Branch->getSuccessor(Side);
    return std::tuple(L && !L->contains(To),
                      Weights[Side] * 15 < Weights[!Side],
                      isa<UnreachableInst>(To->getTerminator()), isFailure(To),
                      isFailure(To) && !To->getSinglePredecessor());
  };
  bool Passing = Rank(0) < Rank(1);
  if (Rank(0) == Rank(1) ||
      !Branch->getSuccessor(!Passing)->getSinglePredecessor())
    return std::nullopt;
  return Passing;
}

bool Finder::stepsWithLoop(Value *V, Loop *L) {
  auto &SE = AM.getResult<ScalarEvolutionAnalysis>(F);
  return SE.hasComputableLoopEvolution(SE.getSCEV(V), L);
}

bool Finder::pays(const CheckGroup &Group, BrInst &First) {
  SmallPtrSet<BrInst *, 4> Checks;
  for (const CheckTerm &Term : Group.Terms)
    Checks.insert(Term.Branch);
  Loop *L = loopOf(First.getParent());
  bool HasFixedLimit = L && (!Group.Limit || L->isLoopInvariant(Group.Limit));
  if (Checks.size() < (HasFixedLimit ? 2 : 3))
    return false;
  auto &DT = AM.getResult<DominatorTreeAnalysis>(F);
  if (!DT.dominates(Group.Index, &First) ||
      (Group.Limit && !DT.dominates(Group.Limit, &First)))
    return false;
  return !L ||
         (!L->isLoopInvariant(Group.Index) && !stepsWithLoop(Group.Index, L) &&
          !(Group.Limit && stepsWithLoop(Group.Limit, L)));
}

/// The values that are put together from the elements come after the last
/// check. They are copied too, or a phi would part them from the loads.
static Instruction *findRejoin(BasicBlock &BB) {
  Instruction *Rejoin = &*BB.getFirstNonPHIIt();
  unsigned Size = 0;
  for (Instruction &I : make_range(BB.getFirstNonPHIIt(), BB.end())) {
    if (I.isTerminator() || !mayCopy(I) || ++Size > MaxSizeAfter)
      break;
    if (!I.getType()->isIntegerTy(1))
      Rejoin = I.getNextNode();
  }
  return Rejoin;
}

std::optional<MergePlan> Finder::planFrom(BasicBlock &Start) {
  MergePlan Plan;
  SmallVector<Bound, 8> Bounds;
  size_t Size = 0;
  for (BasicBlock *BB = &Start;
       std::optional<bool> Passing = passingSide(*BB);) {
    Size += BB == &Start ? 0 : BB->size();
    if (Size > MaxRunSize || (BB != &Start && !all_of(*BB, mayCopy)))
      break;
    auto *Check = cast<BrInst>(BB->getTerminator());
    parseTerms({Check, &Check->getOperandUse(0), *Passing}, Bounds);
    if (Bounds.empty())
      return std::nullopt;
    Plan.Checks.push_back(Check);
    BB = Check->getSuccessor(!*Passing);
  }
  if (Plan.Checks.size() < 2)
    return std::nullopt;

  SmallDenseSet<std::pair<Value *, Value *>> Seen;
  SmallDenseMap<BrInst *, bool> Merged;
  for (const Bound &Leader : Bounds) {
    if (!Seen.insert({Leader.Subject.Root, Leader.Limit}).second)
      continue;
    CheckGroup Group = gather(Leader, Bounds);
    if (!pays(Group, *Plan.Checks.front()))
      continue;
    for (const CheckTerm &Term : Group.Terms)
      Merged[Term.Branch] = Term.Passing;
    Plan.Groups.push_back(std::move(Group));
  }
  if (!Merged.contains(Plan.Checks.front()))
    return std::nullopt;
  while (!Merged.contains(Plan.Checks.back()))
    Plan.Checks.pop_back();
  BrInst *Last = Plan.Checks.back();
  Plan.Rejoin = findRejoin(*Last->getSuccessor(!Merged[Last]));
  return Plan;
}

SmallVector<MergePlan, 0>
froe::findAdjacentChecks(Function &F, FunctionAnalysisManager &AM) {
  SmallVector<MergePlan, 0> Plans;
  if (F.size() < 3)
    return Plans;
  Finder Search(F, AM);
  SmallPtrSet<BasicBlock *, 16> Taken;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F)) {
    if (Taken.contains(BB))
      continue;
    if (std::optional<MergePlan> Plan = Search.planFrom(*BB)) {
      for (BrInst *Check : Plan->Checks)
        Taken.insert(Check->getParent());
      Plans.push_back(std::move(*Plan));
    }
  }
  return Plans;
}
