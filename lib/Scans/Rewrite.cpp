//===- Rewrite.cpp - The control flow around groups -----------------------===//
//
//         preheader --- too short ----------------+
//             |                                   |
//     +---> head     `wait` unchanged iterations  |
//     |       |                                   |
//     |<--- entry --- too few are left ---------> |
//     |       |  ^                                |
//     |       v  |   at the end of a granule      |
//     |     groups --- at a limit --------------> |
//     |       |                                   v
//     +---- event --- it is an exit, or -------> tail    the original loop
//                     groups keep failing
//
// A tiny loop whose events leave runs its first iterations in one more copy.
// Only those copies leave the loop. Groups advance the phis of its header, and
// nothing else that it computes.
//
//===----------------------------------------------------------------------===//

#include "Scans/Rewrite.h"

#include "Scans/Group.h"
#include "Support/Compat.h"
#include "Support/Options.h"
#include "Utils/Cloning.h"
#include "Utils/Marks.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;
using namespace froe;
using namespace froe::scans;

/// Most scans end within a few iterations, which run before any group does.
static constexpr uint64_t Warmup = 8;
/// An attempt at groups takes about as long as this many iterations.
static constexpr int64_t AttemptCost = 12;
/// Attempts that skip fewer run up a debt, and the others a limited credit. The
/// head then pauses, and the pause doubles with the debt's every
/// DebtPerDoubling, so that all the pauses together are not much longer than
/// the last.
static constexpr int64_t MaxCredit = 128, FirstPause = 4, DebtPerDoubling = 8;
/// The head is slower than the tail, which LLVM unrolls. So the tail takes over
/// from a longer pause, or from one that is a larger part of what is left.
static constexpr uint64_t MaxPause = 4096, PausesInRest = 16;
/// For branch weights: an edge is taken once in so many times.
static constexpr unsigned Often = 2, Seldom = 8, Rarely = 32;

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
  BrInst *branch(Value *Condition, BasicBlock *Yes, BasicBlock *No,
                 unsigned Odds);
  void leaveIf(Value *Condition, BasicBlock *To, unsigned Odds = Seldom);

  /// A failed group with effects skips no lane, so it is a worse bet.
  int64_t caution() const { return P.isPure() ? 1 : 2; }

  void skipShortLoops();
  void favourPath(const BlockCopy &Copy);
  BrInst *copyLoop();
  void buildHead();
  void buildEntry();
  Value *findRoom();
  void buildGroups();
  void buildEvent(Group &Vectors, Value *Start);
  void pause(Value *Iterations);
  void backOff(Value *Skipped, Value *Iterations);
  void saveCounters(Value *Iteration);
  void verify(Value *Start);

  const Plan &P;
  Loop &L;
  std::vector<AllocaInst *> &Temporaries;
  BasicBlock *Preheader, *Header, *Latch;
  BasicBlock *Tail = nullptr, *Head = nullptr, *Entry = nullptr;
  Builder B;
  Scalars Code;
  /// The phis of the header, wherever control is between two iterations.
  MapVector<PHINode *, AllocaInst *> Slots;
  AllocaInst *Wait = nullptr, *Debt = nullptr;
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

BrInst *Rewriter::branch(Value *Condition, BasicBlock *Yes, BasicBlock *No,
                         unsigned Odds) {
  BrInst *Branch = B.CreateCondBr(
      Condition, Yes, No,
      MDBuilder(B.getContext()).createBranchWeights(1, Odds - 1));
  Branch->setMetadata(OwnTestMark, MDNode::get(B.getContext(), {}));
  return Branch;
}

void Rewriter::leaveIf(Value *Condition, BasicBlock *To, unsigned Odds) {
  BasicBlock *Next = newBlock("froe.scan");
  branch(Condition, To, Next, Odds);
  B.SetInsertPoint(Next);
}

/// Keeps Froe away from the loop that \p Again closes.
static void markScanned(Instruction *Again, MDNode *Original = nullptr) {
  markLoop(*Again, Original, {ScannedMark, PieceMark, NoLanesMark});
}

/// Keeps LLVM's transforms away too.
static void markFinal(Instruction *Again) {
  markLoop(*Again, nullptr, {"llvm.loop.disable_nonforced"});
  markScanned(Again, Again->getMetadata(LLVMContext::MD_loop));
}

/// This also keeps the first run of the head within the regular limits.
void Rewriter::skipShortLoops() {
  Scalars Early(P, B);
  for (PHINode &Phi : Header->phis())
    Early.define(&Phi, Phi.getIncomingValueForBlock(Preheader));
  uint64_t Groups = P.EventsLeave || options().MinTrips ? 1 : 2;
  uint64_t Fewest = Warmup * caution() + Groups * P.iterations();
  for (const Limit &Own : P.Limits)
    if (Own.IsRegular)
      leaveIf(isBelow(Early.count(Own), Fewest), Tail, Often);
}

/// Lets the back end lay the path out in a line, where nothing says otherwise.
void Rewriter::favourPath(const BlockCopy &Copy) {
  for (BasicBlock *BB : L.blocks()) {
    SmallVector<uint32_t> Weights;
    for (BasicBlock *To : successors(BB))
      Weights.push_back(P.Edges.contains({BB, To}) ? Rarely : 1);
    Instruction &Last = *Copy[BB]->getTerminator();
    if (!all_equal(Weights) && !L.isLoopExiting(BB) && !hasProfMD(Last))
      setBranchWeights(Last, Weights, /*IsExpected=*/false);
  }
}

/// Goes on to the entry through as many unchanged iterations as Wait says.
/// Returns the branch that closes their loop.
BrInst *Rewriter::copyLoop() {
  BasicBlock *Top = B.GetInsertBlock();
  BlockCopy Copy(L.getBlocks(), ".head", Tail);
  for (BasicBlock *BB : L.blocks())
    for (BasicBlock *Exit : successors(BB))
      if (!L.contains(Exit))
        Copy.addEdge(BB, Exit, Copy[BB], Exit);
  favourPath(Copy);
  // The head never waits beyond the limits, so its own count replaces theirs.
  for (auto [Exit, Stays] : P.CountedExits)
    cast<BrInst>(Copy[Exit])->setCondition(B.getInt1(Stays));
  // The entry finds what was last read from values that may never be used.
  for (auto &[V, Own] : P.Forms)
    if (Own.Step && Copy.has(V))
      cast<Instruction>(Copy[V])->dropPoisonGeneratingFlags();

  BasicBlock *Step = newBlock("froe.scan.step");
  Instruction *Last = Copy[Latch]->getTerminator();
  Last->replaceSuccessorWith(Copy[Header], Step);
  Last->setMetadata(LLVMContext::MD_loop, nullptr);
  Value *First = read(Wait);
  for (auto [Phi, Slot] : Slots) {
    auto *Own = cast<PHINode>(Copy[Phi]);
    Own->removeIncomingValueIf([](unsigned) { return true; }, false);
    Own->addIncoming(read(Slot), Top);
    Own->addIncoming(Copy[Phi->getIncomingValueForBlock(Latch)], Step);
  }
  B.CreateBr(Copy[Header]);

  PHINode *Left =
      PHINode::Create(B.getInt64Ty(), 2, "froe.wait", Copy[Header]->begin());
  B.SetInsertPoint(Step);
  Value *Fewer = B.CreateSub(Left, B.getInt64(1));
  Left->addIncoming(First, Top);
  Left->addIncoming(Fewer, Step);
  for (auto [Phi, Slot] : Slots)
    B.CreateStore(Copy[Phi->getIncomingValueForBlock(Latch)], Slot);
  return branch(B.CreateIsNull(Fewer), Entry, Copy[Header], Seldom);
}

void Rewriter::buildHead() {
  Head = newBlock("froe.scan.head");
  Entry = newBlock("froe.scan.entry");
  if (P.UnrollsWarmup)
    markScanned(copyLoop());
  else
    B.CreateBr(Head);
  B.SetInsertPoint(Head);
  markFinal(copyLoop());
  B.SetInsertPoint(Entry);
}

void Rewriter::buildEntry() {
  for (auto [Phi, Slot] : Slots) {
    // Strength reduction would give the head a counter for each use of one. And
    // a pointer that follows another may belong to a different object.
    bool Hides =
        (P.Forms.contains(Phi) && P.formOf(Phi).Step) ||
        (Phi->getType()->isPointerTy() && is_contained(P.Followers, Phi));
    Value *Own = frozen(B, read(Slot));
    Code.define(Phi, Hides ? hidden(B, Own) : Own);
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
      Require(Code.room(S));
  for (const Hazard &H : P.Hazards)
    Require(Code.count(H));

  for (const Node *N : P.liveNodes())
    if (N->K == Node::Narrowed) {
      auto *Cast = cast<CastInst>(N->V);
      Value *Wide = Code.first(N->Operands[0]->V);
      Value *Restored =
          B.CreateCast(Cast->getOpcode(), B.CreateTrunc(Wide, Cast->getSrcTy()),
                       Wide->getType());
      leaveIf(B.CreateICmpNE(Restored, Wide), Tail);
    }

  for (PHINode *Phi : P.Followers) {
    Value *Next = Code.first(Phi->getIncomingValueForBlock(Latch));
    BasicBlock *Astray = newBlock("froe.scan.astray");
    leaveIf(B.CreateICmpNE(Code.at(Phi, B.getInt64(1)), Next), Astray);
    IRBuilderBase::InsertPointGuard Guard(B);
    B.SetInsertPoint(Astray);
    backOff(B.getInt64(0), B.getInt64(1));
  }
}

void Rewriter::saveCounters(Value *Iteration) {
  for (auto [Phi, Slot] : Slots)
    if (P.Forms.contains(Phi))
      B.CreateStore(Code.at(Phi, Iteration), Slot);
}

/// Lets the head run at least one iteration, and none beyond the limits.
void Rewriter::pause(Value *Iterations) {
  B.CreateStore(Iterations, Wait);
  B.CreateBr(Head);
}

/// Pauses for \p Iterations, or for longer if attempts have not paid.
void Rewriter::backOff(Value *Skipped, Value *Iterations) {
  auto AtLeast = [&](Value *V, int64_t Bound) {
    return B.CreateBinaryIntrinsic(Intrinsic::smax, V, B.getInt64(Bound));
  };
  Value *Cost = B.getInt64(AttemptCost * caution());
  Value *Owed =
      AtLeast(B.CreateSub(B.CreateAdd(read(Debt), Cost), Skipped), -MaxCredit);
  B.CreateStore(Owed, Debt);
  BasicBlock *Paid = newBlock("froe.scan.paid");
  leaveIf(B.CreateICmpSLE(Owed, B.getInt64(0)), Paid, Often);
  // MaxPause ends the attempts long before this shift could overflow.
  Value *More = B.CreateShl(B.getInt64(FirstPause),
                            B.CreateUDiv(Owed, B.getInt64(DebtPerDoubling)));
  Value *Left = B.CreateSub(Count, Skipped);
  Value *Most =
      least(B.CreateUDiv(Left, B.getInt64(PausesInRest)), B.getInt64(MaxPause));
  leaveIf(B.CreateICmpUGT(More, Most), Tail, Often);
  pause(least(B.CreateAdd(Iterations, More), Left));
  B.SetInsertPoint(Paid);
  pause(Iterations);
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
    backOff(Start, B.CreateAdd(Ordinary, B.getInt64(1)));
}

/// Runs the group at \p Start in a copy of the loop, which traps if it leaves
/// the path.
void Rewriter::verify(Value *Start) {
  saveCounters(Start);
  BlockCopy Copy(L.getBlocks(), ".verify", Tail);
  BasicBlock *Step = newBlock("froe.verify"), *Wrong = newBlock("froe.wrong");
  IRBuilder<> Trap(Wrong);
  callIntrinsic(Trap, Intrinsic::trap);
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
}

/// For how many iterations from the entry a group may read: one group at least.
Value *Rewriter::findRoom() {
  Value *Room = Count;
  for (const Stream &S : P.Streams)
    if (!S.Object)
      Room = least(Room, Code.room(S));
  if (Room == Count)
    return Count;
  // The head crosses into the next granule.
  BasicBlock *Blocked = newBlock("froe.scan.blocked");
  leaveIf(isBelow(Room, P.iterations()), Blocked, Rarely);
  IRBuilderBase::InsertPointGuard Guard(B);
  B.SetInsertPoint(Blocked);
  pause(B.CreateBinaryIntrinsic(Intrinsic::umax, Room, B.getInt64(1)));
  return P.FillsGranule ? Count : Room;
}

void Rewriter::buildGroups() {
  Value *Room = findRoom(), *Size = B.getInt64(P.iterations());
  Group Vectors(P, B, Code);
  Value *LastStart = B.CreateSub(Room, Size);
  // Without effects, a group may go back over iterations that have passed. So
  // the last one of a granule, or of the loop, can end just where that does.
  bool MayRepeat = P.isPure() && P.Carried.empty();
  AllocaInst *Done = newTemporary(B.getInt64(0));
  BasicBlock *Run = newBlock("froe.scan.run"), *Test = newBlock("froe.group"),
             *Event = newBlock("froe.scan.event"),
             *Finished = newBlock("froe.scan.finished");
  B.CreateBr(Run);

  // Were this block empty, LLVM would join two loops here and copy the group.
  B.SetInsertPoint(Run);
  if (MayRepeat)
    B.CreateStore(hidden(B, read(Done)), Done);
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
  Value *Next = B.CreateAdd(Start, Size);
  B.CreateStore(Next, Done);
  markFinal(branch(B.CreateICmpUGT(Next, LastStart), Finished, Test, Seldom));

  B.SetInsertPoint(Event);
  buildEvent(Vectors, hidden(B, Start));

  B.SetInsertPoint(Finished);
  Next = hidden(B, Next);
  if (MayRepeat) {
    BasicBlock *Back = newBlock("froe.scan.back");
    leaveIf(B.CreateICmpNE(Next, Room), Back, Often);
    IRBuilderBase::InsertPointGuard Guard(B);
    B.SetInsertPoint(Back);
    B.CreateStore(LastStart, Done);
    markFinal(B.CreateBr(Run));
  }
  saveCounters(Next);
  if (Room == Count)
    B.CreateBr(Tail);
  else
    markFinal(B.CreateBr(Entry));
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
  Wait = newTemporary(B.getInt64(Warmup * caution()));
  Debt = newTemporary(B.getInt64(0));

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
  markScanned(Latch->getTerminator(), LoopID);
}

void scans::rewrite(const Plan &P, std::vector<AllocaInst *> &Temporaries) {
  restoreLCSSA(*P.L);
  Rewriter(P, Temporaries).run();
}
