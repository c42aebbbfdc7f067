//===- AccessRemarks.cpp - The access tree, for reports -------------------===//

#include "Analysis/Counters.h"
#include "Analysis/Reloads.h"
#include "Remarks/Accesses.h"
#include "Remarks/Neighbours.h"
#include "Support/Compat.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

#include <map>

using namespace llvm;
using namespace froe;

using Node = AccessTree::Node;

/// Whether the nest clamps or wraps an index that goes into \p A's address.
static bool hasBorder(const Access &A, const Loop &Root, const LoopInfo &LI) {
  constexpr size_t MaxValues = 64;
  SmallSetVector<Value *, 16> Slice;
  Slice.insert(A.Pointer);
  for (size_t N = 0; N < Slice.size() && N < MaxValues; ++N) {
    auto *I = dyn_cast<Instruction>(Slice[N]);
    if (!I || !Root.contains(I) || isa<LoadInst>(I) ||
        (isa<PHINode>(I) && LI.isLoopHeader(I->getParent())))
      continue;
    // GVN makes phis of equal loads and of equal sums, which choose nothing.
    if (auto Sum = ShiftedPhi::of(I);
        findReload(I) || (Sum && Counter::of(Sum->Phi)))
      continue;
    if (isa<SelectInst, PHINode, ICmpInst, MinMaxIntrinsic, SaturatingInst>(
            I) ||
        I->getOpcode() == Instruction::URem ||
        I->getOpcode() == Instruction::SRem)
      return true;
    insertRange(Slice, I->operand_values());
  }
  return false;
}

static void describe(OptimizationRemarkAnalysis &R, const Neighbours &Shown,
                     int Parent, const Loop &Root, const LoopInfo &LI) {
  const Node &First = *Shown.Nodes.front();
  SmallVector<const Access *> Members;
  for (const Node *N : Shown.Nodes)
    append_range(Members, N->Group.Members);
  size_t Stores = count_if(Members, std::mem_fn(&Access::IsStore));
  bool Moves = First.Level && First.Kind != AccessTree::Pattern::Random;
  std::set<int64_t> Offsets;
  for (const auto &Row : make_second_range(Shown.Rows))
    Offsets.insert(Row.begin(), Row.end());

  auto YesOrNo = [](bool Truth) { return Truth ? "yes" : "no"; };
  R << ore::NV("Access", Shown.Text) << ore::NV("Parent", Parent)
    << ore::NV("Level", First.Level ? First.Level->getLoopDepth() : 0)
    << ore::NV("Pattern", nameOf(First.Kind))
    << ore::NV("Kind", !Stores                   ? "load"
                       : Stores < Members.size() ? "both"
                                                 : "store")
    << ore::NV("Conditional",
               YesOrNo(all_of(Members, std::mem_fn(&Access::Conditional))))
    << ore::NV("Borders", YesOrNo(Moves && any_of(Members,
                                                  [&](auto *A) {
                                                    return hasBorder(*A, Root,
                                                                     LI);
                                                  })))
    << ore::NV("ElementSize", Shown.ElementSize)
    << ore::NV("Offsets", join(map_range(Offsets, itostr), ","))
    << ore::NV("Gaps", YesOrNo(Shown.Rows.size() == 1 &&
                               First.Group.storesLeaveGaps()));
  if (Shown.Rows.size() > 1)
    for (const auto &[Row, Own] : Shown.Rows)
      R << ore::NV("Row",
                   itostr(Row) + ":" + join(map_range(Own, itostr), ","));
}

/// The groups that \p L accesses, with those that they hang under.
static std::vector<Node> nodesOf(const Loop &L, ArrayRef<Node> Nest) {
  auto IsOwn = [&](const Access *A) { return L.contains(A->Inst); };
  std::map<int, int> Places;
  for (auto [Index, N] : enumerate(Nest))
    if (any_of(N.Group.Members, IsOwn))
      for (int Up = Index; Up >= 0; Up = Nest[Up].Parent)
        Places[Up] = 0;
  std::vector<Node> Nodes;
  for (auto &[Index, Place] : Places) {
    Place = Nodes.size();
    Node &N = Nodes.emplace_back(Nest[Index]);
    N.Parent = N.Parent < 0 ? -1 : Places[N.Parent];
    if (any_of(N.Group.Members, IsOwn))
      erase_if(N.Group.Members, std::not_fn(IsOwn));
  }
  return Nodes;
}

static void remarkOnLoop(OptimizationRemarkEmitter &ORE, const Loop &L,
                         ArrayRef<Node> Nodes, ArrayRef<Neighbours> All,
                         const LoopInfo &LI) {
  OptimizationRemarkAnalysis R("froe", "Accesses", L.getStartLoc(),
                               L.getHeader());
  R << "the loop has " << utostr(All.size())
    << (All.size() == 1 ? " group" : " groups") << " of accesses"
    << ore::setExtraArgs();
  std::map<int, int> Places{{-1, -1}};
  for (auto [Place, Shown] : enumerate(All)) {
    for (const Node *N : Shown.Nodes)
      Places[N - Nodes.data()] = Place;
    describe(R, Shown, Places[Shown.Nodes.front()->Parent],
             *L.getOutermostLoop(), LI);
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
    std::vector<Node> Nest = Tree.nodes();
    for (Loop *L : Root->getLoopsInPreorder())
      if (std::vector<Node> Nodes = nodesOf(*L, Nest); !Nodes.empty())
        remarkOnLoop(AM.getResult<OptimizationRemarkEmitterAnalysis>(F), *L,
                     Nodes, findNeighbours(Tree, Nodes, Symbols), LI);
  }
}
