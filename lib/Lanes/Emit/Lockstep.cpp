//===- Lockstep.cpp - The control flow of one group -----------------------===//
//
// The nodes of a loop's body are laid out in one line, and phis become selects.
// Each node and edge has a *predicate*, which says who takes it:
//
//     null      every lane that is in the loop
//     i1        those lanes or none, so a branch can skip the node
//     a mask    these lanes
//
// A loop goes on while any lane is left in it. What a lane takes out of a
// divergent loop is recorded on the iteration that it leaves.
//
//===----------------------------------------------------------------------===//

#include "Lanes/Emit/Lockstep.h"

#include "Support/Compat.h"
#include "Support/Options.h"
#include "Utils/Marks.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace froe;
using namespace froe::lanes;

static bool isMask(const Value *Predicate) {
  return Predicate && Predicate->getType()->isVectorTy();
}

namespace {

class Lockstep {
public:
  Lockstep(Group &G, MutableArrayRef<Value *> Carried)
      : G(G), N(G.N), B(G.B), Carried(Carried) {}
  void run();

private:
  using Predicates = DenseMap<Edge, Value *>;

  Value *asMask(Value *Predicate);
  Value *both(Value *Predicate, Value *Condition);
  Value *either(Value *A, Value *Other);
  Group::Parts select(Value *Predicate, const Group::Parts &Taken,
                      Group::Parts Otherwise);
  const Region &regionOf(const Loop &Own) const {
    return N.Regions.find(&Own)->second;
  }
  SmallVector<Instruction *> workIn(const Region::Node &Node) const;
  void verifyDecision(BasicBlock &BB);
  void joinPhis(const Region::Node &Node, const Predicates &Edges);
  void runBlock(BasicBlock &BB);
  void runNode(const Region::Node &Node, Value *Predicate);
  static Group::Key counterOf(const Loop &Own) {
    return {Own.getHeader(), nullptr};
  }
  Value *conditionFor(Edge E);
  /// Returns the predicates of the edges. A block's is that of its edge to
  /// null.
  Predicates runBody(const Loop &Own);
  void recordExit(const Region &Body, Edge E, Value *Predicate, Value *Reached);
  SmallVector<Group::Parts> openLoop(ArrayRef<Group::Key> State);
  SmallVector<Group::Parts> nextState(const Loop &Own,
                                      ArrayRef<Group::Key> State);
  void closeLoop(const Loop &Own, ArrayRef<Group::Parts> Phis,
                 ArrayRef<Group::Parts> Next, Value *Again);
  SmallVector<Group::Parts> runTogether(const Loop &Own,
                                        ArrayRef<Group::Key> State,
                                        Value *Count, unsigned AtATime);
  void runToEnd(const Loop &Own, SmallVector<Group::Key> State);
  void runInterchanged(const Loop &Own);
  void runLoop(const Loop &Own);

  Group &G;
  const Nest &N;
  IRBuilder<> &B;
  MutableArrayRef<Value *> Carried;
  /// The lanes that are in the present loop, or null for all. There is one.
  Value *Active = nullptr;
};

} // namespace

Value *Lockstep::asMask(Value *Predicate) {
  if (isMask(Predicate))
    return Predicate;
  Value *All = Active ? Active : G.Wide.splat(B.getTrue());
  return Predicate ? B.CreateSelect(Predicate, All,
                                    Constant::getNullValue(All->getType()))
                   : All;
}

/// \p Condition may be poison where \p Predicate does not hold.
Value *Lockstep::both(Value *Predicate, Value *Condition) {
  if (isMask(Predicate) || isMask(Condition))
    return B.CreateLogicalAnd(asMask(Predicate), G.Wide.splat(Condition));
  return Predicate ? B.CreateLogicalAnd(Predicate, Condition) : Condition;
}

Value *Lockstep::either(Value *A, Value *Other) {
  if (isMask(A) || isMask(Other))
    return B.CreateOr(asMask(A), asMask(Other));
  return A && Other ? B.CreateOr(A, Other) : nullptr;
}

Group::Parts Lockstep::select(Value *Predicate, const Group::Parts &Taken,
                              Group::Parts Otherwise) {
  if (!Predicate || Otherwise.empty())
    return Taken;
  for (auto [New, Old] : zip(Taken, Otherwise))
    Old = B.CreateSelect(Predicate, New, Old);
  return Otherwise;
}

SmallVector<Instruction *> Lockstep::workIn(const Region::Node &Node) const {
  SmallVector<Instruction *> Work;
  for (Instruction &I : *Node.Block)
    if (N.Work.contains(&I) && !isa<PHINode>(I))
      Work.push_back(&I);
  return Work;
}

static void trapIf(Group &G, Value *Condition) {
  G.branch(isMask(Condition) ? G.Wide.any(Condition)
                             : G.B.CreateFreeze(Condition),
           [&] { callIntrinsic(G.B, Intrinsic::trap); });
}

void Lockstep::verifyDecision(BasicBlock &BB) {
  auto *Branch = cast<BrInst>(BB.getTerminator());
  BasicBlock *Only = N.Taken.lookup(Branch);
  if (!Only || !isa<CmpInst>(Branch->getCondition()))
    return;
  for (Value *Holds : G.get(Branch->getCondition()))
    trapIf(G, both(nullptr, Branch->getSuccessor(0) == Only ? B.CreateNot(Holds)
                                                            : Holds));
}

void Lockstep::joinPhis(const Region::Node &Node, const Predicates &Edges) {
  // A divergent loop has defined the phis of its exits.
  if (N.followsDivergentLoop(Node))
    return;
  for (PHINode &Phi : Node.Block->phis()) {
    if (!N.Work.contains(&Phi))
      continue;
    Group::Parts Joined;
    for (Edge E : Node.In)
      Joined =
          select(Edges.at(E),
                 G.getAs(Phi.getIncomingValueForBlock(E.first), &Phi), Joined);
    G.define(&Phi, Joined);
  }
}

void Lockstep::runBlock(BasicBlock &BB) {
  SmallVector<Instruction *> Pending;
  bool IsDue = false;
  for (Instruction &I : BB) {
    if (!isa<PHINode>(I) && std::exchange(IsDue, false)) {
      G.run(std::exchange(Pending, {}), Active);
      G.runUpdates(Carried);
    }
    if (N.Work.contains(&I) && !isa<PHINode>(I) && !N.Updates.contains(&I))
      Pending.push_back(&I);
    IsDue |= &I == N.CarriedInput;
  }
  G.run(Pending, Active);
  if (options().Verify)
    verifyDecision(BB);
}

void Lockstep::runNode(const Region::Node &Node, Value *Predicate) {
  auto Run = [&] { Node.Inner ? runLoop(*Node.Inner) : runBlock(*Node.Block); };
  auto RunIn = [&](Value *Lanes) {
    SaveAndRestore Only(Active, Lanes);
    Run();
  };
  if (!isMask(Predicate))
    return Predicate ? G.branch(Predicate, Run) : Run();
  SmallVector<Instruction *> Work = workIn(Node);
  auto IsHarmless = [](Instruction *I) {
    return !isa<LoadInst>(I) &&
           isSafeToSpeculativelyExecuteWithVariableReplaced(I);
  };
  if (!Node.Inner && all_of(Work, IsHarmless) && !options().Verify)
    return RunIn(Predicate);
  auto RunIfAny = [&] {
    G.branch(G.Wide.any(Predicate), [&] { RunIn(Predicate); });
  };
  // Masked accesses are slow, and at a border or a diagonal they are rare.
  if (!Active && (Node.Inner || any_of(Work, [&](Instruction *I) {
                    return isa<LoadInst, StoreInst>(I) && N.isVarying(I);
                  })))
    return G.branch(G.Wide.all(Predicate), Run, RunIfAny);
  RunIfAny();
}

/// Null if the branch at the start of \p E has no other way.
Value *Lockstep::conditionFor(Edge E) {
  Value *Tested = N.conditionOf(E.first);
  if (!Tested)
    return nullptr;
  Value *Holds = G.get(Tested).front();
  return E.first->getTerminator()->getSuccessor(0) == E.second
             ? Holds
             : B.CreateNot(Holds);
}

Lockstep::Predicates Lockstep::runBody(const Loop &Own) {
  Predicates Edges;
  const Region &Body = regionOf(Own);
  for (const Region::Node &Node : Body.Nodes) {
    Value *Predicate = nullptr;
    if (Node.Twin >= 0) {
      Predicate = Edges.at({Body.Nodes[Node.Twin].Block, nullptr});
    } else if (!Node.In.empty()) {
      Predicate = Edges.at(Node.In.front());
      for (Edge E : drop_begin(Node.In))
        Predicate = either(Predicate, Edges.at(E));
    }
    Edges[{Node.Block, nullptr}] = Predicate;
    if (!Node.Inner && !Node.In.empty())
      joinPhis(Node, Edges);
    runNode(Node, Predicate);

    for (Edge E : Node.Out) {
      Value *Condition = !Node.Inner           ? conditionFor(E)
                         : Node.Out.size() > 1 ? G.Defined.lookup(E).front()
                                               : nullptr;
      Edges[E] = Condition ? both(Predicate, Condition) : Predicate;
    }
  }
  return Edges;
}

/// All lanes that have \p Reached the exit record their values, since the last
/// record of each is the one that it leaves with.
void Lockstep::recordExit(const Region &Body, Edge E, Value *Predicate,
                          Value *Reached) {
  if (!Body.IsDivergent) {
    if (Body.Exits.size() > 1)
      G.Defined[E] = {Predicate};
    return;
  }
  G.Defined[E] = {B.CreateOr(G.Defined.lookup(E).front(), asMask(Predicate))};
  for (PHINode &Phi : E.second->phis())
    if (N.Work.contains(&Phi))
      G.define(&Phi,
               select(asMask(Reached),
                      G.getAs(Phi.getIncomingValueForBlock(E.first), &Phi),
                      G.get(&Phi)));
}

/// Starts a loop that carries \p State, and returns its phis.
SmallVector<Group::Parts> Lockstep::openLoop(ArrayRef<Group::Key> State) {
  BasicBlock *Before = B.GetInsertBlock(), *Header = G.newBlock("froe.inner");
  B.CreateBr(Header);
  B.SetInsertPoint(Header);
  SmallVector<Group::Parts> Phis;
  for (Group::Key Name : State) {
    for (Value *&Part : G.Defined[Name]) {
      PHINode *Phi = B.CreatePHI(Part->getType(), 2);
      Phi->addIncoming(std::exchange(Part, Phi), Before);
    }
    Phis.push_back(G.Defined[Name]);
  }
  return Phis;
}

/// What \p State is on the next iteration of \p Own.
SmallVector<Group::Parts> Lockstep::nextState(const Loop &Own,
                                              ArrayRef<Group::Key> State) {
  SmallVector<Group::Parts> Next;
  for (Group::Key Name : State) {
    auto *Phi = dyn_cast<PHINode>(Name.first);
    if (Phi && Phi->getParent() == Own.getHeader())
      Next.push_back(
          G.getAs(Phi->getIncomingValueForBlock(Own.getLoopLatch()), Phi));
    else if (Name == counterOf(Own))
      Next.push_back(
          {B.CreateNUWAdd(G.Defined.lookup(Name).front(), B.getInt64(1))});
    else
      Next.push_back(G.Defined.lookup(Name));
  }
  return Next;
}

void Lockstep::closeLoop(const Loop &Own, ArrayRef<Group::Parts> Phis,
                         ArrayRef<Group::Parts> Next, Value *Again) {
  for (auto [Parts, Values] : zip(Phis, Next))
    for (auto [Phi, V] : zip(Parts, Values))
      cast<PHINode>(Phi)->addIncoming(V, B.GetInsertBlock());
  BasicBlock *Header = cast<PHINode>(Phis[0][0])->getParent(),
             *After = G.newBlock("froe.inner.done");
  SmallVector<StringRef> Marks;
  if (!G.P.IsBlocking)
    Marks = {PieceMark, NoLanesMark, "llvm.loop.unroll.runtime.disable"};
  markLoop(*B.CreateCondBr(Again, Header, After), Own.getLoopID(), Marks);
  B.SetInsertPoint(After);
}

/// Runs the first \p Count iterations of \p Own, which no lane leaves sooner,
/// so many at a time. Returns the state after them.
SmallVector<Group::Parts> Lockstep::runTogether(const Loop &Own,
                                                ArrayRef<Group::Key> State,
                                                Value *Count,
                                                unsigned AtATime) {
  SmallVector<Group::Parts> Phis = openLoop(State), Next = Phis;
  if (AtATime > 1)
    G.loadTiles(Own, AtATime);
  for (unsigned Done = 0; Done < AtATime; ++Done) {
    for (auto [Name, Now] : zip(State, Next))
      G.Defined[Name] = Now;
    runBody(Own);
    Next = nextState(Own, State);
  }
  G.storeTiles();
  closeLoop(Own, Phis, Next, B.CreateICmpSLT(Next[0][0], Count));
  return Next;
}

/// Runs \p Own until its exits have taken all lanes.
void Lockstep::runToEnd(const Loop &Own, SmallVector<Group::Key> State) {
  const Region &Body = regionOf(Own);
  Edge Back{Own.getLoopLatch(), Own.getHeader()};
  auto Carry = [&](Group::Key Name, Value *Initial) {
    if (!is_contained(State, Name))
      State.push_back(Name);
    G.Defined[Name] = {Initial};
  };
  if (Body.IsDivergent) {
    // The back end would pack a mask of bits, and unpack it, on every turn.
    Type *Wide = G.Wide.typeOf(B.getIntNTy(G.P.MaskBits));
    Carry(Back, B.CreateFreeze(B.CreateSExt(asMask(nullptr), Wide)));
    for (Edge E : Body.Exits) {
      Carry(E, G.Wide.splat(B.getFalse()));
      for (PHINode &Phi : E.second->phis())
        if (N.Work.contains(&Phi))
          Carry({&Phi, nullptr},
                Constant::getNullValue(G.Wide.typeOf(Phi.getType())));
    }
  }
  SmallVector<Group::Parts> Phis = openLoop(State);
  SaveAndRestore<Value *> Inside(
      Active, Body.IsDivergent ? B.CreateIsNeg(G.Defined[Back][0]) : Active);
  if (options().Verify && !Active && N.Extents.contains(N.counterOf(Own)))
    for (unsigned Lane : seq(G.Wide.width()))
      trapIf(G,
             B.CreateICmpSGT(Phis[0][0],
                             G.inLane(N.Extents.at(N.counterOf(Own)), Lane)));
  Predicates Edges = runBody(Own);
  Value *AtLatch = Edges.at({Back.first, nullptr});
  Value *Again = Edges.at(Back);
  // A uniform latch lets all lanes out at once, and so only at the very end.
  Value *Condition = N.conditionOf(Back.first);
  bool EndsAll = Condition && !N.isVarying(Condition);
  auto IsLate = [&](Edge E) { return EndsAll && E.first == Back.first; };
  for (Edge E : Body.Exits)
    if (!IsLate(E))
      recordExit(Body, E, Edges.at(E), Edges.at({E.first, nullptr}));
  if (Body.IsDivergent) {
    Value *Left = asMask(EndsAll ? AtLatch : Again);
    Value *&Live = G.Defined[Back][0];
    Live = B.CreateSExt(Left, Live->getType());
    Again = G.Wide.any(Left);
    if (EndsAll)
      Again = B.CreateLogicalAnd(Again, conditionFor(Back));
  }
  closeLoop(Own, Phis, nextState(Own, State), Again);
  for (Edge E : Body.Exits)
    if (IsLate(E))
      recordExit(Body, E, Body.IsDivergent ? AtLatch : Edges.at(E), AtLatch);
}

/// Runs the one lane for every iteration of the nest's loop, inside \p Own.
void Lockstep::runInterchanged(const Loop &Own) {
  auto Repeat = [&](const Loop &Counted, function_ref<void()> Body) {
    Group::Key Counter = counterOf(Counted);
    Value *Last = G.inLane(N.Extents.at(N.counterOf(Counted)), 0);
    G.Defined[Counter] = {B.getInt64(0)};
    SmallVector<Group::Parts> Phis = openLoop(Counter);
    Body();
    closeLoop(Own, Phis, nextState(Counted, Counter),
              B.CreateICmpSLT(Phis[0][0], Last));
    G.Defined[Counter] = {B.getInt64(0)};
  };
  Repeat(Own, [&] { Repeat(*N.L, [&] { runBody(Own); }); });
}

void Lockstep::runLoop(const Loop &Own) {
  if (&Own == G.P.Interchanged && G.Wide.width() == 1)
    return runInterchanged(Own);
  SmallVector<Group::Key> State{counterOf(Own)};
  G.Defined[State.back()] = {B.getInt64(0)};
  for (PHINode &Phi : Own.getHeader()->phis())
    if (N.Work.contains(&Phi)) {
      State.push_back({&Phi, nullptr});
      G.define(
          &Phi,
          G.getAs(Phi.getIncomingValueForBlock(Own.getLoopPreheader()), &Phi));
    }
  G.loadCells(Own, Active);
  bool IsSlanted = N.slantedExtentOf(Own);
  unsigned AtATime = G.tileLengthOf(Own);
  if (Active || (!IsSlanted && AtATime == 1)) {
    runToEnd(Own, State);
    return G.storeCells(Own, Active);
  }

  const Polynomial &Extent = N.Extents.at(N.counterOf(Own));
  Value *Last = G.inLane(Extent, 0);
  // On its last iteration, a lane of a triangle has its results recorded.
  Value *Common =
      IsSlanted ? B.CreateBinaryIntrinsic(Intrinsic::smin, Last,
                                          G.inLane(Extent, G.Wide.width() - 1))
                : B.CreateAdd(Last, B.getInt64(1));
  Common = B.CreateAnd(Common, -uint64_t(AtATime));
  auto NextOf = [&](Group::Key Name) {
    return Group::Key(Name.first, Own.getLoopPreheader());
  };
  for (Group::Key Name : State)
    G.Defined[NextOf(Name)] = G.Defined.lookup(Name);
  G.branch(B.CreateICmpSGT(Common, B.getInt64(0)), [&] {
    Group::Definitions Before = G.Defined;
    SmallVector<Group::Parts> Next = runTogether(Own, State, Common, AtATime);
    if (IsSlanted)
      G.Defined = std::move(Before);
    for (auto [Name, Then] : zip(State, Next))
      G.Defined[NextOf(Name)] = Then;
  });
  auto RunRest = [&] {
    for (Group::Key Name : State)
      G.Defined[Name] = G.Defined.lookup(NextOf(Name));
    runToEnd(Own, State);
  };
  if (IsSlanted)
    RunRest();
  else
    G.branch(B.CreateICmpSLE(Common, Last), RunRest);
  G.storeCells(Own, Active);
}

void Lockstep::run() {
  if (!N.CarriedInput)
    G.runUpdates(Carried);
  runBody(*N.L);
}

void lanes::runInLockstep(Group &G, MutableArrayRef<Value *> Carried) {
  Lockstep(G, Carried).run();
}
