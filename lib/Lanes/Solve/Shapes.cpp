//===- Shapes.cpp - Which values and branches differ by lane --------------===//
//
// Everything starts out uniform. A value varies if an operand does, or if it is
// a phi that the lanes may reach by different ways or at different times.
//
//===----------------------------------------------------------------------===//

#include "Lanes/Solve/Solve.h"
#include "Lanes/Widener.h"
#include "Support/Compat.h"
#include "Support/Options.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;
using namespace froe::lanes;

/// The node before \p Index through which every way to it leads, if every way
/// from there leads to it too; or else -1.
static int findTwin(const Region &R, int Index,
                    const DenseMap<BasicBlock *, int> &IndexOf) {
  // An exit has no index, and the back edge leads to node zero.
  auto Escapes = [&](Edge E) {
    int To = IndexOf.lookup(E.second);
    return !To || To > Index;
  };
  int Earliest = Index;
  for (int At = Index; At > 0; --At) {
    for (Edge E : R.Nodes[At].In)
      Earliest = std::min(Earliest, IndexOf.at(E.first));
    if (any_of(R.Nodes[At - 1].Out, Escapes))
      break;
    if (Earliest == At - 1)
      return Earliest;
  }
  return -1;
}

/// Fails if an edge leaves two loops at once, or none leaves an inner one.
static bool addRegion(Nest &N, const Loop &Own, const LoopInfo &LI) {
  Region R;
  DenseMap<BasicBlock *, int> IndexOf;
  for (BasicBlock *BB : N.Blocks) {
    if (!Own.contains(BB))
      continue;
    const Loop *Inner = LI.getLoopFor(BB);
    while (Inner != &Own && Inner->getParentLoop() != &Own)
      Inner = Inner->getParentLoop();
    if (Inner == &Own || BB == Inner->getHeader()) {
      IndexOf[BB] = R.Nodes.size();
      R.Nodes.push_back({BB, Inner == &Own ? nullptr : Inner});
    } else {
      int Whole = IndexOf.at(Inner->getHeader());
      IndexOf[BB] = Whole;
    }
    Region::Node &From = R.Nodes[IndexOf.at(BB)];
    for (BasicBlock *To : successors(BB))
      if (N.isLive({BB, To}) && (!From.Inner || !From.Inner->contains(To)))
        From.Out.push_back({BB, To});
  }
  for (Region::Node &From : R.Nodes) {
    for (Edge E : From.Out)
      if (!Own.contains(E.second) && From.Inner)
        return false;
      else if (!Own.contains(E.second))
        R.Exits.push_back(E);
      else if (E.second != Own.getHeader())
        R.Nodes[IndexOf.at(E.second)].In.push_back(E);
    if (From.Inner && !addRegion(N, *From.Inner, LI))
      return false;
  }
  for (auto [Index, Node] : enumerate(R.Nodes))
    Node.Twin = findTwin(R, Index, IndexOf);
  bool IsLoop = !R.Exits.empty() && N.Blocks.contains(Own.getLoopLatch()) &&
                N.isLive({Own.getLoopLatch(), Own.getHeader()});
  N.Regions[&Own] = std::move(R);
  return IsLoop;
}

/// Whether \p I only gives hints, which a group can do without.
static bool isHint(const Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && (isa<AssumeInst, NoAliasScopeDeclInst, PseudoProbeInst>(I) ||
                  Call->getIntrinsicID() == Intrinsic::prefetch);
}

static bool hasNoEffectButErrno(const Instruction &I,
                                const TargetLibraryInfo &TLI) {
  auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return isa<LoadInst, StoreInst>(I) ? !I.isVolatile() && !I.isAtomic()
                                       : !I.mayReadOrWriteMemory();
  return Call->willReturn() && Call->doesNotThrow() && !Call->isInlineAsm() &&
         !Call->hasOperandBundles() && Call->getCalledFunction() &&
         touchesOnlyErrno(*Call, TLI);
}

/// The values that the group needs in order to run \p I.
static SmallVector<Value *, 4> operandsOf(const Nest &N, Instruction &I) {
  SmallVector<Value *, 4> Operands;
  if (isa<LoadInst, StoreInst>(I)) {
    append_range(Operands, N.inputsOf(N.accessOf(I).Address.Sum));
    if (auto *Store = dyn_cast<StoreInst>(&I))
      Operands.push_back(Store->getValueOperand());
  } else if (auto *Phi = dyn_cast<PHINode>(&I)) {
    for (auto [From, Incoming] : zip(Phi->blocks(), Phi->incoming_values()))
      if (N.isLive({From, I.getParent()}) || !N.L->contains(From))
        Operands.push_back(Incoming);
  } else if (auto *Call = dyn_cast<CallInst>(&I)) {
    append_range(Operands, Call->args());
  } else {
    append_range(Operands, I.operand_values());
  }
  return Operands;
}

static std::optional<Refusal> findWork(Nest &N, const LoopFacts &Facts) {
  SmallVector<Value *> Pending;
  for (BasicBlock *BB : N.Blocks) {
    for (Instruction &I : *BB) {
      if (isHint(I))
        continue;
      if (!hasNoEffectButErrno(I, Facts.A.TLI) ||
          (isa<LoadInst, StoreInst>(I) &&
           (!Widener::isLaneType(getLoadStoreType(&I)) ||
            !Facts.keepsBitsOf(getLoadStoreType(&I)) ||
            N.Symbols->widthOf(getLoadStorePointerOperand(&I)->getType()) !=
                64)))
        return Refusal{Refusal::Unsupported, &I};
      if (I.mayWriteToMemory())
        Pending.push_back(&I);
    }
    if (Value *Condition = N.conditionOf(BB))
      Pending.push_back(Condition);
  }
  append_range(Pending, make_pointer_range(N.L->getHeader()->phis()));
  for (PHINode &Phi : N.exit()->phis())
    Pending.push_back(Phi.getIncomingValueForBlock(N.L->getLoopLatch()));
  for (const Polynomial &Extent : make_second_range(N.Extents))
    append_range(Pending, N.inputsOf(Extent));
  if (options().Verify)
    for (BrInst *Decided : make_first_range(N.Taken))
      if (isa<CmpInst>(Decided->getCondition()))
        Pending.push_back(Decided->getCondition());

  while (!Pending.empty()) {
    auto *I = dyn_cast<Instruction>(Pending.pop_back_val());
    if (!I || !N.L->contains(I) || N.Closed.contains(I) ||
        !N.Work.insert(I).second)
      continue;
    if (!isa<StoreInst>(I) && (!Widener::isLaneType(I->getType()) ||
                               !Facts.keepsBitsOf(I->getType())))
      return Refusal{Refusal::Unsupported, I};
    SmallVector<Value *, 4> Operands = operandsOf(N, *I);
    if (any_of(Operands, [](Value *V) { return V->getType()->isVectorTy(); }))
      return Refusal{Refusal::Unsupported, I};
    append_range(Pending, Operands);
  }
  return std::nullopt;
}

static bool variesByOperands(const Nest &N, Instruction &I) {
  if (I.mayWriteToMemory())
    return true;
  if (!isa<LoadInst>(I))
    return !N.UniformTests.contains(&I) &&
           any_of(operandsOf(N, I), [&](Value *V) { return N.isVarying(V); });
  // One place that every lane updates is different each time that it is read.
  const Polynomial &Address = N.accessOf(I).Address.Sum;
  return N.isVarying(Address) ||
         any_of(N.Memory.accesses(), [&](const Access &Other) {
           Polynomial Distance = Other.Address.Sum - Address;
           return Other.IsStore && Distance.isConstant() &&
                  Distance.offset() > -int64_t(Other.Size) &&
                  Distance.offset() < int64_t(N.accessOf(I).Size);
         });
}

/// Returns whether anything more was found to vary.
static bool spreadThrough(Nest &N, const Loop &Own) {
  bool Changed = false;
  auto Raise = [&](bool &Flag, bool To) {
    Changed |= To && !std::exchange(Flag, true);
  };
  Region &R = N.Regions[&Own];
  DenseSet<Edge> VaryingEdges;
  auto Varies = [&](Edge E) { return VaryingEdges.contains(E); };
  for (Region::Node &Node : R.Nodes) {
    bool ComesByVaryingWays = any_of(Node.In, Varies);
    Raise(Node.IsVarying,
          Node.Twin < 0 ? ComesByVaryingWays : R.Nodes[Node.Twin].IsVarying);
    bool PhisVary = (ComesByVaryingWays && Node.In.size() > 1) ||
                    N.followsDivergentLoop(Node) ||
                    Node.Block == N.L->getHeader();
    if (Node.Inner)
      Changed |= spreadThrough(N, *Node.Inner);
    else
      for (Instruction &I : *Node.Block)
        if (!I.isTerminator() && !N.Closed.contains(&I) &&
            ((PhisVary && isa<PHINode>(I)) || variesByOperands(N, I)))
          Changed |= N.Varying.insert(&I).second;
    for (Edge E : Node.Out)
      if (N.isVarying(Node, E))
        VaryingEdges.insert(E);
  }
  Raise(R.IsDivergent,
        &Own != N.L && (any_of(R.Exits, Varies) ||
                        Varies({Own.getLoopLatch(), Own.getHeader()})));
  return Changed;
}

/// A total, a minimum or a float that steps must be updated in a straight line
/// that no inner loop interrupts.
static std::optional<Refusal> findCarried(Nest &N, const LoopFacts &Facts) {
  BasicBlock *Latch = N.L->getLoopLatch();
  SmallSetVector<Value *, 8> Ahead, Behind;
  for (PHINode &Phi : N.L->getHeader()->phis())
    if (!N.Closed.contains(&Phi) && N.Work.contains(&Phi)) {
      N.Carried.push_back(&Phi);
      Ahead.insert(&Phi);
      Behind.insert(Phi.getIncomingValueForBlock(Latch));
    }
  DenseMap<Value *, SmallVector<Instruction *, 2>> Users;
  for (BasicBlock *BB : N.Blocks)
    for (Instruction &I : *BB)
      if (N.Work.contains(&I) && !is_contained(N.Carried, &I))
        for (Value *Operand : operandsOf(N, I))
          Users[Operand].push_back(&I);
  for (size_t At = 0; At < Ahead.size(); ++At)
    insertRange(Ahead, Users.lookup(Ahead[At]));
  // What no carried value goes into is computed for all lanes, as usual.
  for (size_t At = 0; At < Behind.size(); ++At)
    if (Ahead.contains(Behind[At]) && !is_contained(N.Carried, Behind[At]))
      insertRange(Behind, operandsOf(N, *cast<Instruction>(Behind[At])));

  for (BasicBlock *BB : N.Blocks)
    for (Instruction &I : *BB) {
      if (!Behind.contains(&I) || !N.Work.contains(&I) ||
          is_contained(N.Carried, &I))
        continue;
      if (Facts.A.LI.getLoopFor(BB) != N.L ||
          !Facts.A.DT.dominates(BB, Latch) ||
          (Ahead.contains(&I) && (isa<PHINode>(I) || I.mayReadOrWriteMemory())))
        return Refusal{Refusal::Carried, N.Carried.front()};
      if (Ahead.contains(&I))
        N.Updates.insert(&I);
      else
        N.CarriedInput = &I;
    }
  if (!N.CarriedInput)
    return std::nullopt;
  auto ComesLate = [&](Instruction *User) {
    return N.Updates.contains(User) ||
           Facts.A.DT.dominates(N.CarriedInput, User);
  };
  SmallVector<Instruction *> Serial(N.Carried.begin(), N.Carried.end());
  append_range(Serial, N.Updates);
  for (Instruction *I : Serial)
    if (!all_of(Users.lookup(I), ComesLate) ||
        any_of(N.Blocks, [&](BasicBlock *BB) {
          return N.conditionOf(BB) == I && !ComesLate(BB->getTerminator());
        }))
      return Refusal{Refusal::Carried, N.Carried.front()};
  return std::nullopt;
}

std::optional<Refusal> lanes::findShapes(Nest &N, const LoopFacts &Facts) {
  if (!addRegion(N, *N.L, Facts.A.LI) || N.Regions[N.L].Exits.size() != 1)
    return Refusal{Refusal::Irregular};
  // A later lane must not run, and perhaps trap, where an earlier one hangs.
  for (const Loop *Own : make_first_range(N.Regions))
    if (!N.Extents.contains(N.counterOf(*Own)) && !isMustProgress(Own) &&
        isa<SCEVCouldNotCompute>(
            Facts.A.SE.getSymbolicMaxBackedgeTakenCount(Own)))
      return Refusal{Refusal::Endless};
  if (std::optional<Refusal> Why = findWork(N, Facts))
    return Why;
  while (spreadThrough(N, *N.L))
    ;
  return findCarried(N, Facts);
}
