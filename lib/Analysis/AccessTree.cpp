//===- AccessTree.cpp - The memory traffic of a loop nest -----------------===//

#include "Analysis/AccessTree.h"

#include "Analysis/Overlap.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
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

std::vector<AccessGroup> AccessTree::groups() const {
  std::vector<AccessGroup> Groups;
  std::map<Polynomial, size_t> ByAnchor;
  for (const Access &A : inMemory()) {
    int64_t Offset = A.Address.Sum.offset(), End = Offset + A.Size;
    auto [At, Added] =
        ByAnchor.try_emplace(A.Address.Sum.withoutOffset(), Groups.size());
    if (Added)
      Groups.push_back({At->first, {}, Offset, End});
    AccessGroup &Group = Groups[At->second];
    Group.Members.push_back(&A);
    Group.Least = std::min(Group.Least, Offset);
    Group.End = std::max(Group.End, End);
  }
  return Groups;
}

const Loop *AccessTree::levelOf(const Polynomial &Sum) const {
  const Loop *Deepest = nullptr;
  Symbols->dependsOn(Sum, [&](SymbolId Id) {
    const Symbol &S = (*Symbols)[Id];
    if (S.K != Symbol::Counter && S.K != Symbol::Varying)
      return false;
    // A value that the root carries around has no origin.
    auto *I = dyn_cast_or_null<Instruction>(S.Origin);
    const Loop *Own = S.Origin ? LI->getLoopFor(I ? I->getParent()
                                                  : cast<BasicBlock>(S.Origin))
                               : Root;
    if (Own && (!Deepest || Own->getLoopDepth() > Deepest->getLoopDepth()))
      Deepest = Own;
    return false;
  });
  return Deepest;
}

AccessTree::Node AccessTree::classify(const AccessGroup &Group) const {
  Node N{Group, -1, levelOf(Group.Anchor)};
  if (!N.Level)
    return N;
  SymbolId Counter = Symbols->counterOf(*N.Level);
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

std::vector<AccessTree::Node> AccessTree::nodes() const {
  std::vector<Node> Nodes;
  std::vector<AccessGroup> Groups = groups();
  std::map<Polynomial, int> ByAnchor;
  for (auto [Index, Group] : enumerate(Groups))
    ByAnchor[Group.Anchor] = Index;

  // Of several loads that an address comes from, the latest is its parent.
  std::map<int, SmallVector<int>> Children;
  for (auto [Index, Group] : enumerate(Groups)) {
    int Parent = -1;
    Symbols->dependsOn(Group.Anchor, [&](SymbolId Id) {
      const Symbol &S = (*Symbols)[Id];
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
  return Nodes;
}

std::vector<AccessTree::Dependence>
AccessTree::dependences(const Loop &L, unsigned Farthest) const {
  std::vector<Dependence> Found;
  SymbolId Counter = Symbols->counterOf(L);
  for (const AccessGroup &Group : groups()) {
    Polynomial Step = Group.Anchor.coefficient(Counter);
    if (!Group.hasStore() || !Step.isConstant() ||
        !Symbols->isAffine(Group.Anchor))
      continue;
    for (const Access *Earlier : Group.Members)
      for (const Access *Later : Group.Members) {
        if ((!Earlier->IsStore && !Later->IsStore) || !Symbols->Steps.spend())
          continue;
        auto Apart = separationOf(*Later, *Earlier, *Symbols);
        for (unsigned Distance = 1; Apart && Distance <= Farthest; ++Distance)
          if (!Apart->holdsAfter((Step * Distance).offset())) {
            Found.push_back({Earlier, Later, Distance});
            break;
          }
      }
  }
  return Found;
}
