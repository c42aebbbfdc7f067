//===- AccessTree.cpp - The memory traffic of a loop nest -----------------===//

#include "Access/AccessTree.h"

#include "Access/Evaluator.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

StringRef froe::nameOf(AccessTree::Pattern Kind) {
  static constexpr StringLiteral Names[] = {"invariant", "sequential",
                                            "strided", "random"};
  return Names[unsigned(Kind)];
}

std::optional<uint64_t> AccessTree::Node::footprint(uint64_t Iterations) const {
  if (Kind == Pattern::Random || !Step.isConstant())
    return std::nullopt;
  if (!Iterations)
    return 0;
  return Group.End - Group.Least + (Iterations - 1) * std::abs(Step.offset());
}

/// The load that \p I is, or that GVN has spread over the edges of a phi.
static LoadInst *loadBehind(Instruction &I) {
  auto *Phi = dyn_cast<PHINode>(&I);
  auto *First = dyn_cast<LoadInst>(Phi ? Phi->getIncomingValue(0) : &I);
  auto IsSame = [&](Value *V) {
    return match(V, m_Load(m_Specific(First->getPointerOperand())));
  };
  return First && (!Phi || all_of(Phi->incoming_values(), IsSame)) ? First
                                                                   : nullptr;
}

void AccessTree::evaluate(Loop &Root, DominatorTree &DT) {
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
        Accesses.push_back(A);
      }
      if (I.getType()->isVoidTy())
        continue;
      std::optional<Form> F;
      Value *Narrow;
      if (LoadInst *Load = loadBehind(I)) {
        Value *Pointer = Load->getPointerOperand();
        F = Symbols.make(
            {StoredTo.contains(Pointer) ? Symbol::Varying : Symbol::Content,
             I.getType(),
             &I,
             0,
             0,
             {Values.formOf(Pointer)}});
      } else if (auto *Phi = dyn_cast<PHINode>(&I)) {
        F = BB == Own.getHeader() ? Values.recurrence(*Phi, Own) : std::nullopt;
        F = F.value_or(Values.varying(Phi));
      } else if (Symbols.widthOf(I.getType()) &&
                 (match(&I, m_ZExtOrSExt(m_Value(Narrow))) ||
                  match(&I,
                        m_And(m_Value(Narrow), m_SpecificInt(0xffffffff))))) {
        F = Symbols.integer(I.getType(), Values.formOf(Narrow).Sum);
      }
      Values.set(&I, F ? *F : Values.evaluate(I));
    }
  }
}

const Loop *AccessTree::levelOf(const Polynomial &Sum) const {
  const Loop *Deepest = nullptr;
  Symbols.dependsOn(Sum, [&](SymbolId Id) {
    const Symbol &S = Symbols[Id];
    const Loop *Own =
        S.K == Symbol::Counter ? LI.getLoopFor(cast<BasicBlock>(S.Origin))
        : S.K == Symbol::Varying
            ? LI.getLoopFor(cast<Instruction>(S.Origin)->getParent())
            : nullptr;
    if (Own && (!Deepest || Own->getLoopDepth() > Deepest->getLoopDepth()))
      Deepest = Own;
    return false;
  });
  return Deepest;
}

AccessTree::Node AccessTree::classify(const AccessGroup &Group) {
  Node N{Group, -1, levelOf(Group.Anchor)};
  if (!N.Level)
    return N;
  SymbolId Counter = Symbols.counterOf(*N.Level);
  N.Step = Group.Anchor.coefficient(Counter);
  Polynomial Start =
      Group.Anchor.without([&](SymbolId Id) { return Id == Counter; });
  if (levelOf(Start) == N.Level || levelOf(N.Step) == N.Level) {
    N.Kind = Pattern::Random;
    return N;
  }
  // The members of one element, taken together, may fill it.
  uint64_t Stride = std::abs(N.Step.offset()), Filled = 0;
  SmallDenseSet<int64_t> Members;
  for (const Access *A : Group.Members)
    if (Stride && Members.insert(mod(A->Address.Sum.offset(), Stride)).second)
      Filled += A->Size;
  N.Kind = N.Step.isConstant() && Filled >= Stride ? Pattern::Sequential
                                                   : Pattern::Strided;
  return N;
}

AccessTree::AccessTree(Loop &Root, LoopInfo &LI, DominatorTree &DT)
    : LI(LI), Symbols(Root.getHeader()->getDataLayout()) {
  evaluate(Root, DT);
  std::vector<AccessGroup> Groups = groupNeighbours(Accesses);
  std::map<Polynomial, int> ByAnchor;
  for (auto [Index, Group] : enumerate(Groups))
    ByAnchor[Group.Anchor] = Index;

  // Of several loads that an address comes from, the latest is its parent.
  std::map<int, SmallVector<int>> Children;
  for (auto [Index, Group] : enumerate(Groups)) {
    int Parent = -1;
    Symbols.dependsOn(Group.Anchor, [&](SymbolId Id) {
      const Symbol &S = Symbols[Id];
      if (S.K != Symbol::Operation && !S.Operands.empty())
        if (auto At = ByAnchor.find(S.Operands[0].Sum.withoutOffset());
            At != ByAnchor.end() && At->second != int(Index))
          Parent = std::max(Parent, At->second);
      return false;
    });
    Children[Parent].push_back(Index);
  }
  auto Add = [&](auto &Self, int Group, int ParentNode) -> void {
    for (int Child : Children[Group]) {
      Nodes.push_back(classify(Groups[Child]));
      Nodes.back().Parent = ParentNode;
      Self(Self, Child, Nodes.size() - 1);
    }
  };
  Add(Add, -1, -1);
}
