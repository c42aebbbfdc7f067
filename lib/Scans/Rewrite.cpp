//===- Rewrite.cpp - The control flow around groups -----------------------===//
//
//         preheader --- too short ----------------+
//             |                                   |
//     +---> head     `wait` unchanged iterations  |
//     |       |                                   |
//     |     entry --- too few are left ---------> |
//     |       |                                   |
//     |<---- run <--+  to the end of a granule -> |
//     |       |     |                             |
//     |     group --+                             |
//     |       |                                   v
//     +---- event --- it is an exit, or -------> tail    the original loop
//                     groups keep failing
//
// Only the head and the tail leave the loop. Groups advance the phis of its
// header, and nothing else that it computes.
//
//===----------------------------------------------------------------------===//

#include "Scans/Rewrite.h"

#include "Scans/Group.h"
#include "Support/Options.h"
#include "Utils/Cloning.h"
#include "Utils/Marks.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;
using namespace froe;
using namespace froe::scans;

/// Most scans end within a few iterations, which run before any group does.
static constexpr uint64_t Warmup = 8;
/// An attempt at groups takes about as long as this many iterations.
static constexpr uint64_t AttemptCost = 12;
/// An attempt that gains less doubles the penalty, and adds this for each lane
/// that had an event. The head then runs for that long, up to a last attempt.
static constexpr uint64_t PenaltyPerEvent = 4, MaxPenalty = 4096;

namespace {

class Rewriter {
public:
  Rewriter(const Plan &P, std::vector<AllocaInst *> &Temporaries);
  void run();

private:
  BasicBlock *newBlock(const Twine &Name) {
    return BasicBlock::Create(B.getContext(), Name, Header->getParent(),
                              Tail ? Tail : Header);
  }
  AllocaInst *newTemporary(Value *Initial);
  Value *read(AllocaInst *Slot) {
    return B.CreateLoad(Slot->getAllocatedType(), Slot);
  }
  Value *least(Value *X, Value *Y) {
    return B.CreateBinaryIntrinsic(Intrinsic::umin, X, Y);
  }
  Value *isBelow(Value *X, uint64_t Bound) {
    return B.CreateICmpULT(X, B.getInt64(Bound));
  }
  BranchInst *branch(Value *Condition, BasicBlock *Yes, BasicBlock *No);
  void leaveIf(Value *Condition, BasicBlock *To);

  void skipShortLoops();
  void buildHead();
  void buildEntry();
  void buildGroups();
  void buildEvent(Group &Vectors, Value *Start);
  void pause(Value *Iteration, Value *Iterations);
  void backOff(Value *Iteration, Value *Iterations, Value *Events);
  void saveCounters(Value *Iteration);
  State verify(Value *Start);

  const Plan &P;
  Loop &L;
  std::vector<AllocaInst *> &Temporaries;
  BasicBlock *Preheader, *Header, *Latch;
  BasicBlock *Tail = nullptr, *Head = nullptr;
  Builder B;
  Scalars Code;
  /// The phis of the header, wherever control is between two iterations.
  MapVector<PHINode *, AllocaInst *> Slots;
  AllocaInst *Wait = nullptr, *Penalty = nullptr;
  /// For how many iterations from the entry all limits hold.
  Value *Count = nullptr;
};

} // namespace

Rewriter::Rewriter(const Plan &P, std::vector<AllocaInst *> &Temporaries)
    : P(P), L(*P.L), Temporaries(Temporaries), Preheader(L.getLoopPreheader()),
      Header(L.getHeader()), Latch(L.getLoopLatch()),
      B(Header->getContext(), InstSimplifyFolder(Header->getDataLayout())),
      Code(P, B) {}

AllocaInst *Rewriter::newTemporary(Value *Initial) {
  AllocaInst *Slot =
      createTemporary(*Header->getParent(), Initial->getType(), Temporaries);
  B.CreateStore(Initial, Slot);
  return Slot;
}

BranchInst *Rewriter::branch(Value *Condition, BasicBlock *Yes,
                             BasicBlock *No) {
  BranchInst *Branch = B.CreateCondBr(Condition, Yes, No);
  Branch->setMetadata(OwnTestMark, MDNode::get(B.getContext(), {}));
  return Branch;
}

void Rewriter::leaveIf(Value *Condition, BasicBlock *To) {
  BasicBlock *Next = newBlock("froe.scan");
  branch(Condition, To, Next);
  B.SetInsertPoint(Next);
}

/// Keeps every later transform away from the loop that \p Again closes.
static void markFinal(Instruction *Again) {
  markLoop(*Again, nullptr, {ScannedMark, "llvm.loop.disable_nonforced"});
}

/// This also keeps the first run of the head within the regular limits.
void Rewriter::skipShortLoops() {
  Scalars Early(P, B);
  for (PHINode &Phi : Header->phis())
    Early.define(&Phi, Phi.getIncomingValueForBlock(Preheader));
  uint64_t Groups = P.EventsLeave || options().Force ? 1 : 2;
  for (const Limit &Own : P.Limits)
    if (Own.IsRegular)
      leaveIf(isBelow(Early.count(Own), Warmup + Groups * P.iterations()),
              Tail);
}

void Rewriter::buildHead() {
  Head = newBlock("froe.scan.head");
  B.CreateBr(Head);
  BlockCopy Copy(L.getBlocks(), ".head", Tail);
  for (BasicBlock *BB : L.blocks())
    for (BasicBlock *Exit : successors(BB))
      if (!L.contains(Exit))
        Copy.addEdge(BB, Exit, Copy[BB], Exit);
  // The head never waits beyond the limits, so its own count replaces theirs.
  for (auto [Exit, Stays] : P.CountedExits)
    cast<BranchInst>(Copy[Exit])->setCondition(B.getInt1(Stays));
  // The entry finds what was last read from values that may never be used.
  for (auto &[V, Own] : P.Forms)
    if (Own.Step && Copy.has(V))
      cast<Instruction>(Copy[V])->dropPoisonGeneratingFlags();

  BasicBlock *Step = newBlock("froe.scan.step");
  Instruction *Last = Copy[Latch]->getTerminator();
  Last->replaceSuccessorWith(Copy[Header], Step);
  Last->setMetadata(LLVMContext::MD_loop, nullptr);
  B.SetInsertPoint(Head);
  Value *First = read(Wait);
  for (auto [Phi, Slot] : Slots) {
    auto *Own = cast<PHINode>(Copy[Phi]);
    Own->removeIncomingValueIf([](unsigned) { return true; }, false);
    Own->addIncoming(read(Slot), Head);
    Own->addIncoming(Copy[Phi->getIncomingValueForBlock(Latch)], Step);
  }
  B.CreateBr(Copy[Header]);

  PHINode *Left =
      PHINode::Create(B.getInt64Ty(), 2, "froe.wait", Copy[Header]->begin());
  B.SetInsertPoint(Step);
  Value *Fewer = B.CreateSub(Left, B.getInt64(1));
  Left->addIncoming(First, Head);
  Left->addIncoming(Fewer, Step);
  for (auto [Phi, Slot] : Slots)
    B.CreateStore(Copy[Phi->getIncomingValueForBlock(Latch)], Slot);
  BasicBlock *Entry = newBlock("froe.scan.entry");
  markFinal(branch(B.CreateIsNull(Fewer), Entry, Copy[Header]));
  B.SetInsertPoint(Entry);
}

void Rewriter::buildEntry() {
  for (auto [Phi, Slot] : Slots) {
    Code.define(Phi, read(Slot));
    B.CreateStore(Code.first(Phi), Slot);
  }
  Count = B.getInt64(UINT64_MAX);
  auto Require = [&](Value *Own) {
    leaveIf(isBelow(Own, P.iterations()), Tail);
    Count = least(Count, Own);
  };
  for (const Limit &Own : P.Limits)
    Require(Code.count(Own));
  for (const Stream &S : P.Streams)
    if (S.Object)
      Require(Code.room(S, B.getInt64(0)));
  for (const Hazard &H : P.Hazards)
    Require(Code.count(H));

  for (PHINode *Phi : P.Followers) {
    Value *Next = Code.first(Phi->getIncomingValueForBlock(Latch));
    BasicBlock *Astray = newBlock("froe.scan.astray");
    leaveIf(B.CreateICmpNE(Code.at(Phi, B.getInt64(1)), Next), Astray);
    IRBuilderBase::InsertPointGuard Guard(B);
    B.SetInsertPoint(Astray);
    backOff(B.getInt64(0), B.getInt64(1), B.getInt64(1));
  }
}

void Rewriter::saveCounters(Value *Iteration) {
  for (auto [Phi, Slot] : Slots)
    if (P.Forms.contains(Phi))
      B.CreateStore(Code.at(Phi, Iteration), Slot);
}

/// Lets the head run from \p Iteration, which is within the limits.
void Rewriter::pause(Value *Iteration, Value *Iterations) {
  B.CreateStore(least(Iterations, B.CreateSub(Count, Iteration)), Wait);
  B.CreateBr(Head);
}

/// Pauses for longer if the attempt, which got to \p Iteration, did not pay.
void Rewriter::backOff(Value *Iteration, Value *Iterations, Value *Events) {
  Value *Owed = read(Penalty);
  BasicBlock *Paid = newBlock("froe.scan.paid");
  leaveIf(B.CreateICmpUGE(Iteration, B.getInt64(AttemptCost)), Paid);
  Value *More = B.CreateAdd(B.CreateShl(Owed, 1),
                            B.CreateMul(Events, B.getInt64(PenaltyPerEvent)));
  B.CreateStore(More, Penalty);
  leaveIf(B.CreateICmpUGT(More, B.getInt64(MaxPenalty)), Tail);
  pause(Iteration, B.CreateAdd(Iterations, Owed));
  B.SetInsertPoint(Paid);
  B.CreateStore(B.CreateLShr(Owed, 2), Penalty);
  pause(Iteration, Iterations);
}

void Rewriter::buildEvent(Group &Vectors, Value *Start) {
  if (P.EventsLeave && !P.isPure()) {
    saveCounters(Start);
    B.CreateBr(Tail);
    return;
  }
  // A sum fails for the whole group, and the last lane stands for that.
  Value *Bits = Vectors.eventBits();
  if (!P.Sums.empty())
    Bits = B.CreateOr(Bits, APInt::getSignMask(P.lanes()));
  Bits = B.CreateZExt(Bits, B.getInt64Ty());
  Value *Lane = B.CreateBinaryIntrinsic(Intrinsic::cttz, Bits, B.getTrue());
  Value *Ordinary = B.CreateUDiv(Lane, B.getInt64(P.LanesPerIteration));
  if (P.isPure()) {
    for (const Node *N : P.Carried)
      B.CreateStore(Vectors.carriedInto(*N, Lane), Slots[cast<PHINode>(N->V)]);
    Start = B.CreateAdd(Start, std::exchange(Ordinary, B.getInt64(0)));
  }
  saveCounters(Start);
  if (P.EventsLeave)
    B.CreateBr(Tail);
  else
    backOff(Start, B.CreateAdd(Ordinary, B.getInt64(1)),
            B.CreateUnaryIntrinsic(Intrinsic::ctpop, Bits));
}

/// Runs the group at \p Start in a copy of the loop, which traps if it leaves
/// the path. Returns the phis that the copy ends with.
State Rewriter::verify(Value *Start) {
  saveCounters(Start);
  BlockCopy Copy(L.getBlocks(), ".verify", Tail);
  BasicBlock *Step = newBlock("froe.verify"), *Wrong = newBlock("froe.wrong");
  IRBuilder<> Trap(Wrong);
  Trap.CreateIntrinsic(Intrinsic::trap, {});
  Trap.CreateUnreachable();
  for (BasicBlock *BB : L.blocks()) {
    Instruction *Last = Copy[BB]->getTerminator();
    Last->setMetadata(LLVMContext::MD_loop, nullptr);
    for (auto [N, To] : enumerate(successors(BB)))
      if (To == Header) {
        Last->setSuccessor(N, Step);
      } else if (To->isEHPad() && !L.contains(To)) {
        Copy.addEdge(BB, To, Copy[BB], To);
      } else if (!To->isEHPad() && !P.Edges.contains({BB, To})) {
        if (L.contains(To))
          for (PHINode &Phi : Copy[To]->phis())
            Phi.removeIncomingValue(Copy[BB], /*DeletePHIIfEmpty=*/false);
        Last->setSuccessor(N, Wrong);
      }
  }
  AllocaInst *Left = newTemporary(B.getInt64(P.iterations()));
  State After;
  for (auto [Phi, Slot] : Slots) {
    auto *Own = cast<PHINode>(Copy[Phi]);
    After[Phi] = Copy[Phi->getIncomingValueForBlock(Latch)];
    Own->removeIncomingValueIf([](unsigned) { return true; }, false);
    Own->addIncoming(read(Slot), B.GetInsertBlock());
    Own->addIncoming(After[Phi], Step);
  }
  B.CreateBr(Copy[Header]);
  B.SetInsertPoint(Step);
  Value *Fewer = B.CreateSub(read(Left), B.getInt64(1));
  B.CreateStore(Fewer, Left);
  leaveIf(B.CreateIsNotNull(Fewer), Copy[Header]);
  markFinal(Step->getTerminator());
  // A phi that was undefined or poison may be anything now.
  Value *End = B.CreateAdd(Start, B.getInt64(P.iterations()));
  for (auto [Phi, Own] : After)
    if (P.Forms.contains(Phi) && P.formOf(Phi).Step)
      leaveIf(B.CreateICmpNE(B.CreateFreeze(Own), Code.at(Phi, End)), Wrong);
  return After;
}

void Rewriter::buildGroups() {
  Group Vectors(P, B, Code);
  uint64_t Size = P.iterations();
  // Without effects, a group may go back over iterations that have passed. So
  // the last one of a granule, or of the loop, can end just where that does.
  bool MayRepeat = P.isPure() && P.Carried.empty();
  AllocaInst *Done = newTemporary(B.getInt64(0));
  BasicBlock *Run = newBlock("froe.scan.run"),
             *Finished = newBlock("froe.scan.finished"),
             *Blocked = newBlock("froe.scan.blocked"),
             *Test = newBlock("froe.scan.group"),
             *Event = newBlock("froe.scan.event");
  B.CreateBr(Run);

  B.SetInsertPoint(Run);
  Value *Now = read(Done), *Room = B.CreateSub(Count, Now);
  leaveIf(isBelow(Room, MayRepeat ? 1 : Size), Finished);
  for (const Stream &S : P.Streams)
    if (!S.Object)
      Room = least(Room, Code.room(S, Now));
  Value *End = B.CreateAdd(Now, Room);
  if (P.readsAhead())
    leaveIf(MayRepeat ? B.CreateOr(B.CreateIsNull(Room), isBelow(End, Size))
                      : isBelow(Room, Size),
            Blocked);
  Value *LastStart = B.CreateSub(End, B.getInt64(Size));
  if (MayRepeat)
    B.CreateStore(least(Now, LastStart), Done);
  B.CreateBr(Test);

  B.SetInsertPoint(Test);
  Value *Start = read(Done);
  State Before;
  for (auto [Phi, Slot] : Slots)
    if (!P.Forms.contains(Phi))
      Before[Phi] = read(Slot);
  leaveIf(Vectors.test(Start, Before), Event);
  if (options().Verify)
    verify(Start);
  for (auto [Phi, After] : Vectors.commit())
    B.CreateStore(After, Slots[Phi]);
  Value *Next = B.CreateAdd(Start, B.getInt64(Size));
  B.CreateStore(Next, Done);
  BasicBlock *Again = newBlock("froe.scan.again");
  markFinal(branch(B.CreateICmpULE(Next, LastStart), Test, Again));
  B.SetInsertPoint(Again);
  if (MayRepeat || P.readsAhead())
    markFinal(B.CreateBr(Run));
  else
    B.CreateBr(Finished);

  B.SetInsertPoint(Event);
  buildEvent(Vectors, Start);

  B.SetInsertPoint(Finished);
  saveCounters(read(Done));
  B.CreateBr(Tail);

  // The head crosses into the next granule.
  B.SetInsertPoint(Blocked);
  saveCounters(Now);
  pause(Now, B.CreateBinaryIntrinsic(Intrinsic::umax, Room, B.getInt64(1)));
}

void Rewriter::run() {
  MDNode *LoopID = L.getLoopID();
  Tail = newBlock("froe.scan.tail");
  Preheader->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Preheader);
  if (DebugLoc Start = Latch->getTerminator()->getDebugLoc())
    B.SetCurrentDebugLocation(Start);
  for (PHINode &Phi : Header->phis())
    Slots[&Phi] = newTemporary(Phi.getIncomingValueForBlock(Preheader));
  Wait = newTemporary(B.getInt64(Warmup));
  Penalty = newTemporary(B.getInt64(0));

  skipShortLoops();
  buildHead();
  buildEntry();
  buildGroups();

  B.SetInsertPoint(Tail);
  for (auto [Phi, Slot] : Slots) {
    Phi->replaceIncomingBlockWith(Preheader, Tail);
    Phi->setIncomingValueForBlock(Tail, read(Slot));
  }
  B.CreateBr(Header);
  markLoop(*Latch->getTerminator(), LoopID, {ScannedMark});
}

void scans::rewrite(const Plan &P, std::vector<AllocaInst *> &Temporaries) {
  restoreLCSSA(*P.L);
  Rewriter(P, Temporaries).run();
}
