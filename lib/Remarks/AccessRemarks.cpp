//===- AccessRemarks.cpp - The access tree, for reports -------------------===//

#include "Analysis/AccessTree.h"
#include "Remarks/Accesses.h"
#include "Remarks/SourceTerms.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Dominators.h"

#include <map>

using namespace llvm;
using namespace froe;

/// `in[x]` stands for `in[x - 1]` and `in[x + 1]`.
static const Access &plainestOf(const AccessGroup &Group) {
  return **std::ranges::min_element(Group.Members, {}, [](const Access *A) {
    return std::pair(describeLocation(A->Pointer).size(),
                     A->Address.Sum.offset());
  });
}

/// The members of a struct each have a name worth giving.
static std::string listOf(const std::map<int64_t, const Access *> &Members) {
  constexpr size_t MaxNames = 4;
  SmallVector<std::string> Names;
  for (const Access *A : make_second_range(Members))
    if (Names.size() <= MaxNames)
      Names.push_back(Names.size() < MaxNames ? describeLocation(A->Pointer)
                                              : "...");
  return join(Names, ", ");
}

static void describeNode(OptimizationRemarkAnalysis &R,
                         const AccessTree::Node &N, int Parent) {
  const AccessGroup &Group = N.Group;
  bool IsListed = N.Kind == AccessTree::Pattern::Invariant;
  const Access &Named = plainestOf(Group);
  int64_t Origin = IsListed ? Group.Least : Named.Address.Sum.offset();
  std::map<int64_t, const Access *> Members;
  for (const Access *A : Group.Members)
    Members.try_emplace(uint64_t(A->Address.Sum.offset()) - Origin, A);
  auto YesOrNo = [](bool Truth) { return Truth ? "yes" : "no"; };
  R << ore::NV("Access",
               IsListed ? listOf(Members) : describeLocation(Named.Pointer))
    << ore::NV("Parent", Parent)
    << ore::NV("Level", N.Level ? N.Level->getLoopDepth() : 0)
    << ore::NV("Pattern", nameOf(N.Kind))
    << ore::NV("Kind", !Group.hasStore() ? "load"
                       : Group.hasLoad() ? "both"
                                         : "store")
    << ore::NV("Conditional",
               YesOrNo(all_of(Group.Members,
                              [](auto *A) { return A->Conditional; })))
    << ore::NV("ElementSize", Named.Size)
    << ore::NV("Offsets",
               join(map_range(make_first_range(Members), itostr), ","))
    << ore::NV("Gaps", YesOrNo(Group.storesLeaveGaps()));
}

/// The groups that \p L accesses, with those that they hang under.
static void remarkOnLoop(OptimizationRemarkEmitter &ORE, const Loop &L,
                         ArrayRef<AccessTree::Node> Nodes) {
  std::map<int, int> Shown;
  for (auto [Index, N] : enumerate(Nodes))
    if (any_of(N.Group.Members, [&](auto *A) { return L.contains(A->Inst); }))
      for (int Up = Index; Up >= 0; Up = Nodes[Up].Parent)
        Shown[Up] = 0;
  if (Shown.empty())
    return;
  OptimizationRemarkAnalysis R("froe", "Accesses", L.getStartLoc(),
                               L.getHeader());
  R << "the loop has " << utostr(Shown.size())
    << (Shown.size() == 1 ? " group" : " groups") << " of accesses"
    << ore::setExtraArgs();
  int Position = 0;
  for (auto &[Index, Own] : Shown) {
    Own = Position++;
    int Parent = Nodes[Index].Parent;
    describeNode(R, Nodes[Index], Parent < 0 ? -1 : Shown[Parent]);
  }
  ORE.emit(R);
}

void froe::remarkOnAccesses(Function &F, FunctionAnalysisManager &AM) {
  if (!OptimizationRemarkEmitter::allowExtraAnalysis(F, "froe"))
    return;
  LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
  for (Loop *Root : reverse(LI)) {
    SymbolTable Symbols(F.getDataLayout());
    AccessTree Tree = AccessTree::ofNest(
        Symbols, *Root, LI, AM.getResult<DominatorTreeAnalysis>(F));
    std::vector<AccessTree::Node> Nodes = Tree.nodes();
    for (Loop *L : Root->getLoopsInPreorder())
      remarkOnLoop(AM.getResult<OptimizationRemarkEmitterAnalysis>(F), *L,
                   Nodes);
  }
}
