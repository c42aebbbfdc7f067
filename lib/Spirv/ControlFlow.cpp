//===- ControlFlow.cpp - Edges, dominators and loops ----------------------===//
//
// LLVM's generic algorithms do the work. Their results are copied into the
// blocks, so that no other file has to instantiate them.
//
//===----------------------------------------------------------------------===//

#include "Spirv/ControlFlow.h"

#include "llvm/Support/GenericDomTreeConstruction.h"
#include "llvm/Support/GenericLoopInfoImpl.h"

using namespace llvm;
using froe::spirv::Block;
using froe::spirv::Function;

namespace {

template <SmallVector<Block *, 2> Block::*Edges> struct BlockGraph {
  using NodeRef = Block *;
  using ChildIteratorType = Block **;
  static Block **child_begin(Block *B) { return (B->*Edges).begin(); }
  static Block **child_end(Block *B) { return (B->*Edges).end(); }
  static Block *getEntryNode(Block *B) { return B; }
};

struct NaturalLoop : LoopBase<Block, NaturalLoop> {
  explicit NaturalLoop(Block *Header) : LoopBase(Header) {}
};

} // namespace

template <>
struct llvm::GraphTraits<Block *> : BlockGraph<&Block::Successors> {};
template <>
struct llvm::GraphTraits<Inverse<Block *>> : BlockGraph<&Block::Predecessors> {
};
template <>
struct llvm::GraphTraits<Function *> : BlockGraph<&Block::Successors> {
  static Block *getEntryNode(Function *F) { return &F->front(); }
  using nodes_iterator = pointer_iterator<std::deque<Block>::iterator>;
  static auto nodes_begin(Function *F) {
    return nodes_iterator(F->Blocks.begin());
  }
  static auto nodes_end(Function *F) { return nodes_iterator(F->Blocks.end()); }
};
template <> struct llvm::GraphTraits<const DomTreeNodeBase<Block> *> {
  using NodeRef = const DomTreeNodeBase<Block> *;
  using ChildIteratorType = DomTreeNodeBase<Block>::const_iterator;
  static auto child_begin(NodeRef Node) { return Node->begin(); }
  static auto child_end(NodeRef Node) { return Node->end(); }
  static NodeRef getEntryNode(NodeRef Node) { return Node; }
};

namespace froe::spirv {

static void findEdges(const Module &M, Function &F) {
  for (Block &B : F.Blocks) {
    // The line of the next block may stand before that block's label.
    B.Terminator = &*find_if_not(reverse(B.Instructions), [](Instruction &I) {
      return I.Op == spv::OpLine || I.Op == spv::OpNoLine;
    });
    for (Id Operand : B.Terminator->ids()) {
      const Instruction &Label = M.definition(Operand);
      if (Label.Op != spv::OpLabel || !Label.Parent)
        continue;
      auto &Predecessors = Label.Parent->Predecessors;
      if (!Predecessors.empty() && Predecessors.back() == &B)
        continue;
      Predecessors.push_back(&B);
      B.Successors.push_back(Label.Parent);
    }
  }
}

static void orderBlocks(Function &F, const DomTreeBase<Block> &Tree) {
  // Siblings keep the order of the binary, so arms come before their merge.
  DenseMap<Block *, SmallVector<Block *, 2>> Children;
  for (Block &B : drop_begin(F.Blocks))
    if (const DomTreeNodeBase<Block> *Node = Tree.getNode(&B)) {
      B.Dominator = Node->getIDom()->getBlock();
      Children[B.Dominator].push_back(&B);
    }

  SmallVector<Block *> Pending = {&F.front()};
  while (!Pending.empty()) {
    Block *B = Pending.pop_back_val();
    B->Order = F.Reachable.size();
    B->OrderEnd = B->Order + 1;
    F.Reachable.push_back(B);
    append_range(Pending, reverse(Children.lookup(B)));
  }
  for (Block *B : reverse(drop_begin(F.Reachable)))
    B->Dominator->OrderEnd = std::max(B->Dominator->OrderEnd, B->OrderEnd);
}

/// LLVM's IDFCalculator walks a whole subtree for each variable, which is
/// quadratic. The frontiers of structured code are small enough to keep.
static void findFrontiers(Function &F) {
  for (Block *Join : F.Reachable)
    for (Block *B : Join->Predecessors)
      for (; B && B->isReachable() && B != Join->Dominator; B = B->Dominator) {
        auto &Frontier = B->DominanceFrontier;
        if (!Frontier.empty() && Frontier.back() == Join)
          break;
        Frontier.push_back(Join);
      }
}

static void findLoops(Function &F, const DomTreeBase<Block> &Tree) {
  LoopInfoBase<Block, NaturalLoop> Info;
  Info.analyze(Tree);
  DenseMap<const NaturalLoop *, const Loop *> Copies;
  for (const NaturalLoop *L : Info.getLoopsInPreorder()) {
    Block *Entry = L->getLoopPredecessor();
    F.Loops.push_back(
        {.Header = L->getHeader(),
         .Preheader = Entry && Entry->Successors.size() == 1 ? Entry : nullptr,
         .Latch = L->getLoopLatch(),
         .Parent = Copies.lookup(L->getParentLoop())});
    Copies[L] = &F.Loops.back();
  }
  for (Block *B : F.Reachable)
    B->InnermostLoop = Copies.lookup(Info.getLoopFor(B));
}

void analyzeControlFlow(const Module &M, Function &F) {
  if (F.Blocks.empty())
    return;
  findEdges(M, F);
  DomTreeBase<Block> Tree;
  Tree.recalculate(F);
  orderBlocks(F, Tree);
  findFrontiers(F);
  findLoops(F, Tree);
}

} // namespace froe::spirv
