//===- NestAccesses.cpp - A nest's accesses as its author sees them -------===//
//
// The author of
//
//     out[x] = in[max(x - 1, 0)] + in[x] + in[x + 1 < w ? x + 1 : x];
//
// thinks of three neighbours. So an index is taken as it is away from the
// borders, and a load that LLVM has replaced by the value of an earlier
// iteration is put back.
//
//===----------------------------------------------------------------------===//

#include "Analysis/AccessTree.h"
#include "Analysis/Counters.h"
#include "Analysis/Evaluator.h"
#include "Analysis/Reloads.h"
#include "Support/Compat.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

/// A constant up to this is the width of a border, and not the size of a row.
static constexpr int64_t WidestBorder = 16;

namespace {
/// The forms that values have in the middle of a nest.
class Interior {
public:
  Interior(SymbolTable &Symbols, Evaluator &Values)
      : Symbols(Symbols), Values(Values) {}
  std::optional<Form> formOf(Instruction &I);

private:
  bool moves(const Form &F) const {
    return Symbols.isAffine(F.Sum) && !Symbols.isFixed(F.Sum);
  }
  std::optional<Form> choose(Value *Condition, Value *IfTrue, Value *IfFalse);
  std::optional<Form> decide(ICmpInst &Test);
  std::optional<Form> merge(PHINode &Phi);

  SymbolTable &Symbols;
  Evaluator &Values;
};
} // namespace

/// Of an index and a bound, the index. \p Condition may be null.
std::optional<Form> Interior::choose(Value *Condition, Value *IfTrue,
                                     Value *IfFalse) {
  Form A = Values.formOf(IfTrue), B = Values.formOf(IfFalse);
  if (A.Base != B.Base || !Symbols.isAffine(A.Sum) || !Symbols.isAffine(B.Sum))
    return std::nullopt;
  // A choice that the data makes is no border.
  Polynomial Truth = Condition ? Values.formOf(Condition).Sum : 0;
  if (!Truth.isConstant())
    return std::nullopt;
  if (moves(A) != moves(B))
    return moves(A) ? A : B;
  if (!Condition)
    return std::nullopt;
  return Truth.isZero() ? B : A;
}

/// An index is above a small constant and its own start, and below all else.
std::optional<Form> Interior::decide(ICmpInst &Test) {
  Form Index = Values.formOf(Test.getOperand(0));
  Form Bound = Values.formOf(Test.getOperand(1));
  CmpInst::Predicate Pred = Test.getPredicate();
  if (moves(Bound)) {
    std::swap(Index, Bound);
    Pred = Test.getSwappedPredicate();
  }
  if (!moves(Index) || !Symbols.isFixed(Bound.Sum))
    return std::nullopt;
  auto IsSmall = [](const Polynomial &N) {
    return N.isConstant() && N.offset() >= -WidestBorder &&
           N.offset() <= WidestBorder;
  };
  Polynomial Gain = Index.Sum - Symbols.start(Index.Sum);
  bool IsAbove = IsSmall(Symbols.start(Index.Sum) - Bound.Sum)
                     ? Gain.terms().front().Scale > 0
                     : IsSmall(Bound.Sum);
  return Symbols.integer(
      Test.getType(),
      ICmpInst::compare(APInt(8, IsAbove), APInt(8, !IsAbove), Pred));
}

std::optional<Form> Interior::merge(PHINode &Phi) {
  if (all_equal(map_range(Phi.incoming_values(),
                          [&](Value *V) { return Values.formOf(V); })))
    return Values.formOf(Phi.getIncomingValue(0));
  BasicBlock *IfTrue, *IfFalse;
  if (BrInst *Branch = GetIfCondition(Phi.getParent(), IfTrue, IfFalse))
    return choose(Branch->getCondition(), Phi.getIncomingValueForBlock(IfTrue),
                  Phi.getIncomingValueForBlock(IfFalse));
  return std::nullopt;
}

std::optional<Form> Interior::formOf(Instruction &I) {
  Value *A, *B;
  if (!Symbols.widthOf(I.getType()))
    return std::nullopt;
  if (auto *Phi = dyn_cast<PHINode>(&I))
    return merge(*Phi);
  if (auto *Test = dyn_cast<ICmpInst>(&I))
    return decide(*Test);
  if (isa<SelectInst>(I) && !I.getType()->isIntegerTy(1))
    return choose(I.getOperand(0), I.getOperand(1), I.getOperand(2));
  if (isa<MinMaxIntrinsic>(I))
    return choose(nullptr, I.getOperand(0), I.getOperand(1));
  if ((match(&I, m_ZExtOrSExt(m_Value(A))) && !A->getType()->isIntegerTy(1)) ||
      match(&I, m_And(m_Value(A), m_SpecificInt(0xffffffff))))
    return Symbols.integer(I.getType(), Values.formOf(A).Sum);

  if (!isa<CallInst, BinaryOperator>(I) ||
      !moves(Values.formOf(I.getOperand(0))))
    return std::nullopt;
  Polynomial Index = Values.formOf(I.getOperand(0)).Sum;
  if (match(&I, m_Intrinsic<Intrinsic::usub_sat>(m_Value(), m_ConstantInt())))
    return Symbols.integer(I.getType(),
                           Index - Values.formOf(I.getOperand(1)).Sum);
  // `(x + w - 1) % w` is `x - 1`.
  if (match(&I, m_IRem(m_Value(), m_Value(B))))
    if (SymbolId Period = Values.formOf(B).Sum.asSymbol();
        Period && Symbols[Period].Fixed &&
        Index.coefficient(Period).isConstant())
      return Symbols.integer(I.getType(), Index.substitute(Period, 0));
  return std::nullopt;
}

static Form recurrenceOf(PHINode &Phi, const Loop &L, SymbolTable &Symbols,
                         Evaluator &Values) {
  if (std::optional<Form> Plain = Values.recurrence(Phi, L))
    return *Plain;
  if (!Symbols.widthOf(Phi.getType()) || !L.getLoopLatch())
    return Values.varying(&Phi);
  // LLVM may keep a counter in two widths, of which one follows the other.
  auto Next = ShiftedPhi::of(Phi.getIncomingValueForBlock(L.getLoopLatch()));
  std::optional<Counter> Own = Next && Next->Phi->getParent() == L.getHeader()
                                   ? Counter::of(Next->Phi)
                                   : std::nullopt;
  if (!Own)
    return Values.varying(&Phi);
  Polynomial First =
      Values.formOf(Own->Phi->getIncomingValue(!Own->Latch)).Sum +
      (Next->Shift - Own->Step);
  return Symbols.integer(Phi.getType(),
                         First + Polynomial::symbol(Symbols.counterOf(L)) *
                                     Own->Step);
}

/// The load that \p Phi stands for: it starts as what an access would have had
/// one iteration before the first, and goes on as that access's value.
static std::optional<Access> carriedBy(PHINode &Phi, const Loop &L,
                                       const AccessTree &Tree,
                                       Evaluator &Values) {
  if (!L.getLoopPredecessor() || !L.getLoopLatch())
    return std::nullopt;
  Value *Next = Phi.getIncomingValueForBlock(L.getLoopLatch());
  auto *First =
      dyn_cast<LoadInst>(Phi.getIncomingValueForBlock(L.getLoopPredecessor()));
  SymbolId Iteration = Tree.counterOf(L);
  for (Access A : Tree.accesses()) {
    auto *Store = dyn_cast<StoreInst>(A.Inst);
    if (!First || (Store ? Store->getValueOperand() : A.Inst) != Next)
      continue;
    Polynomial Step = A.Address.Sum.coefficient(Iteration);
    A.Address.Sum = A.Address.Sum - Step;
    if (Step.isZero() || A.Address.Sum.substitute(Iteration, 0) !=
                             Values.formOf(First->getPointerOperand()).Sum)
      continue;
    A.Inst = &Phi;
    A.IsStore = false;
    return A;
  }
  return std::nullopt;
}

static void addCarriedLoads(AccessTree &Tree, const Loop &L,
                            Evaluator &Values) {
  auto Open = to_vector(make_pointer_range(L.getHeader()->phis()));
  // One such phi may take its value from another.
  for (size_t Left = 0; std::exchange(Left, Open.size()) != Open.size();)
    erase_if(Open, [&](PHINode *Phi) {
      std::optional<Access> Load = carriedBy(*Phi, L, Tree, Values);
      if (Load)
        Tree.add(*Load);
      return Load.has_value();
    });
}

AccessTree AccessTree::ofNest(SymbolTable &Symbols, Loop &Root, LoopInfo &LI,
                              DominatorTree &DT) {
  AccessTree Tree(Symbols, Root, LI);
  Evaluator Values(Symbols, Root);
  SmallPtrSet<Value *, 16> StoredTo;
  for (BasicBlock *BB : Root.blocks())
    for (Instruction &I : *BB)
      if (auto *Store = dyn_cast<StoreInst>(&I))
        StoredTo.insert(Store->getPointerOperand());

  LoopBlocksRPO Order(&Root);
  Order.perform(&LI);
  for (BasicBlock *BB : Order) {
    Loop &Own = *LI.getLoopFor(BB);
    SmallVector<BasicBlock *, 2> Latches;
    Own.getLoopLatches(Latches);
    for (Instruction &I : *BB) {
      for (Access A : accessesOf(I, Values)) {
        A.Conditional = any_of(Latches, [&](BasicBlock *Latch) {
          return !DT.dominates(BB, Latch);
        });
        Tree.add(A);
      }
      if (I.getType()->isVoidTy())
        continue;
      std::optional<Form> F;
      if (LoadInst *Load = findReload(&I)) {
        Value *Pointer = Load->getPointerOperand();
        F = Symbols.make(
            {StoredTo.contains(Pointer) ? Symbol::Varying : Symbol::Content,
             I.getType(),
             &I,
             0,
             0,
             {Values.formOf(Pointer)}});
      } else if (isa<PHINode>(I) && BB == Own.getHeader()) {
        F = recurrenceOf(cast<PHINode>(I), Own, Symbols, Values);
      } else {
        F = Interior(Symbols, Values).formOf(I);
      }
      Values.set(&I, F ? *F : Values.evaluate(I));
    }
  }
  for (Loop *L : Root.getLoopsInPreorder())
    addCarriedLoads(Tree, *L, Values);
  return Tree;
}
