//===- Groups.cpp - The loops over groups, ahead of the original ----------===//

#include "Lanes/Emit/Groups.h"

#include "Lanes/Emit/Lockstep.h"
#include "Lanes/Emit/Scout.h"
#include "Support/Compat.h"
#include "Utils/Cloning.h"
#include "Utils/Marks.h"

#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace froe;
using namespace froe::lanes;

namespace {

class GroupBuilder {
public:
  GroupBuilder(const Plan &P, std::vector<AllocaInst *> &Temporaries)
      : P(P), N(P.N), Header(N.L->getHeader()), Latch(N.L->getLoopLatch()),
        Temporaries(Temporaries), B(Header->getContext()),
        Ahead(Header->getContext(),
              InstSimplifyFolder(Header->getDataLayout())),
        Fixed(*N.Symbols, Ahead) {}
  void run();

private:
  BasicBlock *newBlock(const Twine &Name) {
    return BasicBlock::Create(B.getContext(), Name, Header->getParent(),
                              Tail ? Tail : Header);
  }
  AllocaInst *newTemporary(Type *Ty) {
    return createTemporary(*Header->getParent(), Ty, Temporaries);
  }
  Value *load(AllocaInst *Slot) {
    return B.CreateLoad(Slot->getAllocatedType(), Slot);
  }
  void goOnIf(function_ref<Value *()> Condition);
  bool overlaps(unsigned Width) const;
  void buildInterchange();
  void buildGroupsOf(unsigned Width, unsigned NextWidth);

  const Plan &P;
  const Nest &N;
  BasicBlock *Header, *Latch, *Tail = nullptr;
  std::vector<AllocaInst *> &Temporaries;
  IRBuilder<> B;
  /// Stays at the end of the entry, where Fixed adds what the groups ask for.
  Builder Ahead;
  Expander Fixed;
  Value *Count = nullptr;
  AllocaInst *Done = nullptr;
  /// What the phis of the header and of the exit are after the last group.
  MapVector<PHINode *, AllocaInst *> State, Results;
};

} // namespace

void GroupBuilder::goOnIf(function_ref<Value *()> Condition) {
  BasicBlock *Next = newBlock("froe.lanes.entry");
  BrInst *Test = B.CreateCondBr(B.getTrue(), Next, Tail);
  Test->setMetadata(OwnTestMark, MDNode::get(B.getContext(), {}));
  Ahead.SetInsertPoint(Test);
  Test->setCondition(Condition());
  B.SetInsertPoint(Next);
}

bool GroupBuilder::overlaps(unsigned Width) const {
  auto BlendsOften = [&](const Access &A) {
    return A.IsStore && !N.cellOf(A) &&
           any_of(*N.L, [&](Loop *Inner) { return Inner->contains(A.Inst); });
  };
  return P.M == Mode::Vector && N.MayRerun &&
         (Width != P.Widths.front() || !N.UpdatesInPlace ||
          none_of(N.Memory.accesses(), BlendsOften));
}

void GroupBuilder::buildInterchange() {
  Group G(P, /*Width=*/1, B, Fixed, B.getInt64(0), nullptr, Temporaries);
  G.branch(B.CreateICmpSGE(Count, B.getInt64(P.Widths.front())), [&] {
    runInLockstep(G, {});
    B.CreateStore(Count, Done);
  });
}

void GroupBuilder::buildGroupsOf(unsigned Width, unsigned NextWidth) {
  BasicBlock *Top = newBlock("froe.lanes"), *Body = newBlock("froe.group"),
             *After = newBlock("froe.lanes.done");
  Value *Size = B.getInt64(Width), *Last = B.CreateSub(Count, Size);
  // A group is worth it for more iterations than the next size would run.
  Value *Limit =
      overlaps(Width)
          ? B.CreateSelect(B.CreateIsNeg(Last), Last,
                           B.CreateSub(Count, B.getInt64(NextWidth + 1)))
          : Last;
  B.CreateBr(Top);
  B.SetInsertPoint(Top);
  Value *Next = load(Done), *First = Next, *Fresh = nullptr;
  B.CreateCondBr(B.CreateICmpSLE(Next, Limit), Body, After);
  B.SetInsertPoint(Body);
  if (overlaps(Width)) {
    First = B.CreateBinaryIntrinsic(Intrinsic::smin, Next, Last);
    Widener Wide(B, Width);
    if (N.UpdatesInPlace)
      Fresh = B.CreateICmpSGT(
          Wide.ramp(B.getInt32(1), B.getInt32(1)),
          Wide.splat(B.CreateTrunc(B.CreateSub(Next, First), B.getInt32Ty())));
  }
  Group G(P, Width, B, Fixed, First, Fresh, Temporaries);
  SmallVector<Value *> Carried;
  for (PHINode *Phi : N.Carried)
    Carried.push_back(load(State[Phi]));
  runInLockstep(G, Carried);
  for (auto [Phi, Now] : zip(N.Carried, Carried))
    B.CreateStore(Now, State[Phi]);
  for (auto [Phi, Slot] : Results)
    B.CreateStore(G.inLane(Phi->getIncomingValueForBlock(Latch), Width - 1),
                  Slot);
  for (auto [Phi, Slot] : State)
    if (N.Closed.contains(Phi))
      B.CreateStore(G.inLane(Phi, Width), Slot);
  B.CreateStore(B.CreateAdd(First, Size, "", /*HasNUW=*/true, /*HasNSW=*/true),
                Done);
  markLoop(*B.CreateBr(Top), nullptr,
           {PieceMark, NoLanesMark, "llvm.loop.disable_nonforced"});
  B.SetInsertPoint(After);
}

void GroupBuilder::run() {
  BasicBlock *Preheader = N.L->getLoopPreheader();
  B.SetCurrentDebugLocation(N.L->getStartLoc());
  BasicBlock *Entry = newBlock("froe.lanes.entry");
  Tail = newBlock("froe.lanes.tail");
  B.SetInsertPoint(Entry);
  for (PHINode &Phi : Header->phis())
    B.CreateStore(Phi.getIncomingValueForBlock(Preheader),
                  State[&Phi] = newTemporary(Phi.getType()));
  for (PHINode &Phi : N.exit()->phis())
    Results[&Phi] = newTemporary(Phi.getType());
  Done = newTemporary(B.getInt64Ty());
  B.CreateStore(B.getInt64(0), Done);

  goOnIf([&] {
    Count = Fixed.expand(N.Extents.at(N.Lane) + 1);
    return Ahead.CreateICmpSGE(Count, B.getInt64(P.Widths.back()));
  });
  goOnIf([&] {
    return testsAt(nullptr, P, Ahead,
                   [&](const Polynomial &Sum) { return Fixed.expand(Sum); });
  });
  if (!N.Scouted.empty())
    buildScout(P, B, Fixed, Count, Tail);
  for (auto [Index, Width] : enumerate(P.Widths))
    if (P.Interchanged && !Index)
      buildInterchange();
    else
      buildGroupsOf(Width,
                    Index + 1 < P.Widths.size() ? P.Widths[Index + 1] : 1);

  BasicBlock *Finished = newBlock("froe.lanes.exit");
  B.CreateCondBr(B.CreateICmpEQ(load(Done), Count), Finished, Tail);
  B.SetInsertPoint(Finished);
  for (auto [Phi, Slot] : Results)
    Phi->addIncoming(load(Slot), Finished);
  B.CreateBr(N.exit());

  B.SetInsertPoint(Tail);
  for (auto [Phi, Slot] : State)
    Phi->setIncomingValueForBlock(Preheader, load(Slot));
  markLoop(*Latch->getTerminator(), N.L->getLoopID(), {NoLanesMark});
  // Inner loops that could have had lanes of their own have only leftovers.
  if (!P.IsBlocking)
    for (const Loop *Inner : N.L->getLoopsInPreorder())
      markLoop(*Inner->getLoopLatch()->getTerminator(), Inner->getLoopID(),
               {NoLanesMark});
  B.CreateBr(Header);
  Header->replacePhiUsesWith(Preheader, Tail);
  Preheader->getTerminator()->setSuccessor(0, Entry);
}

void lanes::buildGroups(const Plan &P, std::vector<AllocaInst *> &Temporaries) {
  GroupBuilder(P, Temporaries).run();
}
