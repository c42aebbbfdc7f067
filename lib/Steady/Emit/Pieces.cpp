//===- Pieces.cpp - The control flow around steady loops ------------------===//

#include "Steady/Emit/Pieces.h"

#include "Analysis/Effects.h"
#include "Steady/Emit/Body.h"
#include "Steady/Emit/Entry.h"
#include "Steady/Emit/KeepSelects.h"
#include "Support/Compat.h"
#include "Utils/Marks.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;
using namespace froe;

/// The penalties at which entry is given up: after about 1,000 iterations in
/// the head, and after about 10.
static constexpr uint64_t PatientPenalty = 4096, ImpatientPenalty = 32;
/// The iterations, or vectors, that LLVM is told a steady loop runs for.
static constexpr unsigned DefaultLength = 512;

bool froe::isPiece(const Loop &L) { return findOptionMDForLoop(&L, PieceMark); }

/// Gives the loop whose latch ends in \p Latch an identity of its own.
static void mark(Instruction *Latch, MDNode *Original,
                 ArrayRef<StringRef> Extra = {}) {
  SmallVector<StringRef> Marks{PieceMark};
  append_range(Marks, Extra);
  if (!is_contained(Marks, SteadyLoopMark))
    Marks.push_back(NoLanesMark);
  markLoop(*Latch, Original, Marks);
}

namespace {

class PieceBuilder {
public:
  PieceBuilder(const LoopPlan &Plans, std::vector<AllocaInst *> &Temporaries);
  void run();

private:
  BasicBlock *newBlock(const Twine &Name);
  AllocaInst *newTemporary(Type *Ty, Value *Initial = nullptr);
  void saveState(const BlockCopy &From);
  void defineState(Expander &Code);
  Value *backOff(Value *Progress);
  void forgetWitnessesAtCalls(const BlockCopy &In);
  void buildHead();
  void buildVersion(const Plan &P, BasicBlock *Never, BasicBlock *NotYet);
  void connectSteadyBlock(const Plan &P, BasicBlock *BB,
                          const BlockCopy &Steady, Body &Inside,
                          BasicBlock *Step);
  void leaveSteady(const BlockCopy &Steady, Body &Inside, Plan::Edge Original);
  void joinSideExits();

  const LoopPlan &Plans;
  Loop &L;
  std::vector<AllocaInst *> &Temporaries;
  BasicBlock *Preheader, *Header, *Latch, *Top = nullptr, *Tail = nullptr;
  MDNode *LoopID;
  Builder B;
  SymbolId Iteration;

  MapVector<PHINode *, AllocaInst *> State;
  MapVector<Instruction *, AllocaInst *> Witnesses;
  /// How many iterations the head runs before the next attempt at entry, and a
  /// measure of how badly recent attempts have fared.
  AllocaInst *Wait = nullptr, *Penalty = nullptr;
  /// The least wait that a version has asked for in this attempt.
  AllocaInst *Soonest = nullptr;
  /// One more than the index of a version whose very first iteration has just
  /// taken a side exit, or zero. The next attempt skips it, to try the others.
  AllocaInst *Skipped = nullptr;
  std::optional<BlockCopy> HeadCopy;
  std::deque<BlockCopy> Steadies;
  std::deque<Expander> Expanders;
  std::deque<Body> Bodies;
};

} // namespace

PieceBuilder::PieceBuilder(const LoopPlan &Plans,
                           std::vector<AllocaInst *> &Temporaries)
    : Plans(Plans), L(*Plans.L), Temporaries(Temporaries),
      Preheader(L.getLoopPreheader()), Header(L.getHeader()),
      Latch(L.getLoopLatch()), LoopID(L.getLoopID()),
      B(Header->getContext(), InstSimplifyFolder(Header->getDataLayout())),
      Iteration(Plans.Symbols->counterOf(L)) {}

BasicBlock *PieceBuilder::newBlock(const Twine &Name) {
  return BasicBlock::Create(B.getContext(), Name, Header->getParent(),
                            Tail ? Tail : Header);
}

AllocaInst *PieceBuilder::newTemporary(Type *Ty, Value *Initial) {
  AllocaInst *Slot = createTemporary(*Header->getParent(), Ty, Temporaries);
  if (Initial)
    B.CreateStore(Initial, Slot);
  return Slot;
}

void froe::markAsUntouched(const BlockCopy &Copy) {
  for (BasicBlock *BB : Copy.blocks())
    if (MDNode *Inner = BB->getTerminator()->getMetadata(LLVMContext::MD_loop))
      mark(BB->getTerminator(), Inner);
}

void PieceBuilder::saveState(const BlockCopy &From) {
  for (auto [Phi, Slot] : State)
    B.CreateStore(From[Phi->getIncomingValueForBlock(Latch)], Slot);
}

void PieceBuilder::defineState(Expander &Code) {
  for (auto [Phi, Slot] : State)
    Code.define(Plans.Symbols->intern({Symbol::State, Phi->getType(), Phi}),
                B.CreateLoad(Phi->getType(), Slot));
}

/// The first few attempts come one iteration apart, and later ones each a
/// quarter further apart. So a short border costs nothing, one odd element
/// costs one iteration, and data that never fits costs few attempts.
Value *PieceBuilder::backOff(Value *Progress) {
  Value *Owed = B.CreateBinaryIntrinsic(
      Intrinsic::usub_sat, B.CreateLoad(B.getInt64Ty(), Penalty), Progress);
  Owed = B.CreateAdd(B.CreateAdd(Owed, B.CreateLShr(Owed, 2)), B.getInt64(4));
  B.CreateStore(Owed, Penalty);
  B.CreateStore(B.CreateAdd(B.CreateLShr(Owed, 4), B.getInt64(1)), Wait);
  return Owed;
}

void PieceBuilder::forgetWitnessesAtCalls(const BlockCopy &In) {
  for (BasicBlock *BB : In.blocks())
    for (Instruction &I : *BB)
      if (mayFree(I))
        for (auto [Load, Slot] : Witnesses)
          new StoreInst(Constant::getNullValue(Slot->getAllocatedType()), Slot,
                        I.getIterator());
}

void PieceBuilder::buildHead() {
  const BlockCopy &Head = HeadCopy.emplace(L.getBlocks(), ".head", Tail);
  markAsUntouched(Head);
  for (BasicBlock *BB : L.blocks())
    for (BasicBlock *Exit : successors(BB))
      if (!L.contains(Exit))
        Head.addEdge(BB, Exit, Head[BB], Exit);

  BasicBlock *Enter = newBlock("froe.head"), *Step = newBlock("froe.head.step");
  BasicBlock *Attempt = newBlock("froe.entry");
  B.SetInsertPoint(Top);
  expect(*B.CreateCondBr(B.CreateIsNull(B.CreateLoad(B.getInt64Ty(), Wait)),
                         Attempt, Enter),
         true);
  B.SetInsertPoint(Enter);
  for (auto [Phi, Slot] : State) {
    auto *Own = cast<PHINode>(Head[Phi]);
    Own->removeIncomingValueIf([](unsigned) { return true; }, false);
    Own->addIncoming(B.CreateLoad(Phi->getType(), Slot), Enter);
  }
  B.CreateBr(Head[Header]);

  Instruction *Last = Head[Latch]->getTerminator();
  Last->replaceSuccessorWith(Head[Header], Step);
  Last->setMetadata(LLVMContext::MD_loop, nullptr);
  B.SetInsertPoint(Step);
  saveState(Head);
  B.CreateStore(B.CreateSub(B.CreateLoad(B.getInt64Ty(), Wait), B.getInt64(1)),
                Wait);
  SmallVector<StringRef> Limits{"llvm.loop.disable_nonforced"};
  mark(B.CreateBr(Top), nullptr,
       !Plans.retries() && Plans.warmup() <= 2 ? ArrayRef<StringRef>()
                                               : Limits);

  forgetWitnessesAtCalls(Head);
  auto Seen = setOf<SmallSetVector<std::pair<Instruction *, AllocaInst *>, 4>>(
      Witnesses);
  for (const Plan &P : Plans.Versions)
    for (const EntryLoad &Load : P.Loads)
      for (Instruction *Other : Load.Alike)
        Seen.insert({Other, Witnesses.lookup(Load.Model)});
  for (auto [Witness, Slot] : Seen) {
    auto *Own = cast<Instruction>(Head[Witness]);
    new StoreInst(getLoadStorePointerOperand(Own), Slot, Own->getIterator());
  }
  B.SetInsertPoint(Attempt);
}

/// Emits, at the builder's position, the way out of a steady loop.
void PieceBuilder::leaveSteady(const BlockCopy &Steady, Body &Inside,
                               Plan::Edge Original) {
  BasicBlock *Target = Original.second;
  Inside.writeBack(B);
  if (L.contains(Target)) {
    backOff(Inside.iteration());
    if (Skipped)
      B.CreateStore(B.CreateSelect(B.CreateIsNull(Inside.iteration()),
                                   B.getInt8(Steadies.size()), B.getInt8(0)),
                    Skipped);
    Target = (*HeadCopy)[Target];
  }
  Steady.addEdge(Original.first, Original.second, B.GetInsertBlock(), Target);
  B.CreateBr(Target);
}

void PieceBuilder::connectSteadyBlock(const Plan &P, BasicBlock *BB,
                                      const BlockCopy &Steady, Body &Inside,
                                      BasicBlock *Step) {
  Instruction *Original = BB->getTerminator();
  Instruction *Last = Steady[BB]->getTerminator();
  SmallVector<BasicBlock *, 2> Targets(successors(BB));
  if (BasicBlock *Only =
          BB == Latch && P.Closes ? Header : P.Taken.lookup(Original)) {
    Inside.noteDecision(*Original, *Only);
    bool IsInside = L.contains(Only) && Only != Header;
    // A switch may have had several edges there, and now has one.
    for (size_t Extra = count(Targets, Only) - 1; IsInside && Extra; --Extra)
      for (PHINode &Phi : Steady[Only]->phis())
        Phi.removeIncomingValue(Steady[BB]);
    Instruction *Jump =
        BrInst::Create(IsInside ? Steady[Only] : Only, Steady[BB]);
    Jump->setDebugLoc(Last->getDebugLoc());
    std::exchange(Last, Jump)->eraseFromParent();
    Targets = {Only};
  }
  for (auto [N, Target] : enumerate(Targets)) {
    Plan::Edge Edge{BB, Target};
    if (Target == Header) {
      Last->setSuccessor(N, Step);
      Last->setMetadata(LLVMContext::MD_loop, nullptr);
    } else if (!L.contains(Target) && Target->isEHPad()) {
      // No cell is promoted in a loop that can unwind.
      Steady.addEdge(BB, Target, Steady[BB], Target);
    } else if (!L.contains(Target) || P.SideExits.contains(Edge)) {
      B.SetInsertPoint(newBlock("froe.leave"));
      Last->setSuccessor(N, B.GetInsertBlock());
      leaveSteady(Steady, Inside, Edge);
    }
  }
}

void PieceBuilder::buildVersion(const Plan &P, BasicBlock *Never,
                                BasicBlock *NotYet) {
  Expander &Code = Expanders.emplace_back(*Plans.Symbols, B);
  defineState(Code);
  auto NoteWait = [&](Value *Iterations, bool IsShort) {
    B.CreateStore(
        B.CreateBinaryIntrinsic(Intrinsic::umin, Iterations,
                                B.CreateLoad(B.getInt64Ty(), Soonest)),
        Soonest);
    if (IsShort && !P.Cost.IsPatient)
      B.CreateStore(B.CreateAdd(B.CreateLoad(B.getInt64Ty(), Penalty),
                                B.getInt64(ImpatientPenalty / 4)),
                    Penalty);
  };
  EntrySite Site{P, *Plans.Symbols, Iteration, B, Code, Never, NotYet};
  if (Plans.retries())
    Site.NoteWait = NoteWait;
  Value *Count = emitEntry(Site, Witnesses);
  BasicBlock *Before = B.GetInsertBlock();

  const BlockCopy &Steady = Steadies.emplace_back(P.Blocks, ".steady", Tail);
  markAsUntouched(Steady);
  // The entry has seen that these are short: they need no unrolled copy, nor
  // more than one vector at a time.
  bool IsForLanes = findOptionMDForLoopID(LoopID, WantsLanesMark);
  for (Loop *Inner : L.getLoopsInPreorder())
    if (Inner != &L && !Plans.IsLifted && !IsForLanes &&
        Steady.has(Inner->getHeader()) && !P.extentOf(*Inner).isConstant()) {
      Instruction *Again = Steady[Inner->getLoopLatch()]->getTerminator();
      mark(Again, Again->getMetadata(LLVMContext::MD_loop),
           {"llvm.loop.disable_nonforced"});
    }
  BasicBlock *Step = newBlock("froe.steady.step"),
             *Done = newBlock("froe.done");
  for (auto [Phi, Slot] : State) {
    auto *Own = cast<PHINode>(Steady[Phi]);
    Own->removeIncomingValueIf([](unsigned) { return true; }, false);
    Own->addIncoming(B.CreateLoad(Phi->getType(), Slot), Before);
    Own->addIncoming(Steady[Phi->getIncomingValueForBlock(Latch)], Step);
  }
  for (BasicBlock *BB : drop_begin(P.Blocks))
    for (auto [Model, Phi] : zip(BB->phis(), Steady[BB]->phis()))
      for (unsigned N = Model.getNumIncomingValues(); N--;)
        if (Plan::Edge Edge{Model.getIncomingBlock(N), BB};
            !P.Edges.contains(Edge) || P.SideExits.contains(Edge))
          Phi.removeIncomingValue(N, false);
  B.SetInsertPoint(B.CreateBr(Steady[Header]));
  Body &Inside =
      Bodies.emplace_back(Plans, P, Steady, Code, B, Step, Temporaries);

  B.SetInsertPoint(Step);
  auto *Original = cast<BrInst>(Latch->getTerminator());
  // InstCombine may turn an equality into a shape that SCEV cannot count.
  BrInst *Again = B.CreateCondBr(B.CreateICmpUGE(Inside.advance(B), Count),
                                 Done, Steady[Header]);
  bool Promotes =
      !P.Chains.empty() || any_of(P.Cells, std::mem_fn(&Cell::IsWritten));
  SmallVector<StringRef, 3> Marks{SteadyLoopMark};
  if (Promotes)
    Marks.push_back(KeepSelectsMark);
  if (P.Cost.KeepsScalar)
    Marks.push_back("llvm.loop.disable_nonforced");
  if (IsForLanes)
    Marks.push_back(WantsLanesMark);
  mark(Again, LoopID, Marks);
  if (SmallVector<uint32_t> Weights; extractBranchWeights(*Original, Weights)) {
    Again->copyMetadata(*Original, LLVMContext::MD_prof);
    if (Original->getSuccessor(0) == Header)
      Again->swapProfMetadata();
  } else {
    // Behind so many tests it would count as cold, and get neither registers
    // nor alignment. The vectorizer divides this count among its lanes, and
    // gives the remainder loop what is left: here, as much as can be.
    weigh(*Again, 1, DefaultLength * P.Cost.LanesAfter - 2);
  }
  for (BasicBlock *BB : P.Blocks)
    connectSteadyBlock(P, BB, Steady, Inside, Step);

  B.SetInsertPoint(Done);
  Inside.writeBack(B);
  if (P.Closes) {
    bool StaysIfTrue = Original->getSuccessor(0) == Header;
    BasicBlock *Exit = Original->getSuccessor(StaysIfTrue);
    BasicBlock *More = newBlock("froe.more");
    Steady.addEdge(Latch, Exit, B.GetInsertBlock(), Exit);
    BrInst *Ends =
        B.CreateCondBr(Steady[Original->getCondition()],
                       StaysIfTrue ? More : Exit, StaysIfTrue ? Exit : More);
    weigh(*Ends, 1, 1);
    expect(*Ends, !StaysIfTrue);
    B.SetInsertPoint(More);
  }
  saveState(Steady);
  if (Plans.retries())
    B.CreateStore(B.getInt64(0), Penalty);
  B.CreateBr(Plans.retries() ? Top : Tail);
  forgetWitnessesAtCalls(Steady);
}

/// After a side exit, the head goes on with values that a steady loop computed.
void PieceBuilder::joinSideExits() {
  SmallVector<const BlockCopy *> Leaving;
  for (auto [P, Steady] : zip(Plans.Versions, Steadies))
    if (!P.SideExits.empty())
      Leaving.push_back(&Steady);
  if (Leaving.empty())
    return;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB) {
      auto *Own = cast<Instruction>((*HeadCopy)[&I]);
      // The head can now be entered past a scope's declaration.
      if (Plans.DeclaresAliasScopes) {
        Own->setMetadata(LLVMContext::MD_alias_scope, nullptr);
        Own->setMetadata(LLVMContext::MD_noalias, nullptr);
      }
      if (!Own->isUsedOutsideOfBlock(Own->getParent()))
        continue;
      SmallVector<Definition, 4> Twins;
      for (const BlockCopy *Steady : Leaving)
        if (Steady->has(BB))
          Twins.emplace_back((*Steady)[BB], (*Steady)[&I]);
      joinWithTwins(*Own, I.getName(), Twins, [Own](const Use &U) {
        auto *User = cast<Instruction>(U.getUser());
        return isa<PHINode>(User) || User->getParent() != Own->getParent();
      });
    }
}

void PieceBuilder::run() {
  Tail = newBlock("froe.tail");
  Preheader->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Preheader);
  if (DebugLoc Start = Latch->getTerminator()->getDebugLoc())
    B.SetCurrentDebugLocation(Start);
  for (PHINode &Phi : Header->phis())
    State[&Phi] =
        newTemporary(Phi.getType(), Phi.getIncomingValueForBlock(Preheader));
  for (const Plan &P : Plans.Versions)
    for (const EntryLoad &Load : P.Loads)
      if (Load.Safety == EntryLoad::Witnessed &&
          !Witnesses.contains(Load.Model)) {
        Type *Pointer = getLoadStorePointerOperand(Load.Model)->getType();
        Witnesses[Load.Model] =
            newTemporary(Pointer, Constant::getNullValue(Pointer));
      }

  if (const Plan &First = Plans.Versions.front();
      Plans.ShortestLoop > 1 && !Plans.IsBypassed &&
      (Plans.hasHead() || Plans.ShortestLoop > First.MinTrips ||
       !findsShortLoopsFirst(First, Iteration))) {
    Expander Code(*Plans.Symbols, B);
    defineState(Code);
    for (auto [Content, Likely] : First.Forecasts)
      Code.define(Content, Likely);
    emitShortLoopTest({First, *Plans.Symbols, Iteration, B, Code, Tail, Tail},
                      Plans.ShortestLoop);
  }
  if (Plans.hasHead()) {
    Wait = newTemporary(B.getInt64Ty(), B.getInt64(Plans.warmup()));
    Penalty = newTemporary(B.getInt64Ty(), B.getInt64(0));
    if (Plans.Versions.size() > 1)
      Skipped = newTemporary(B.getInt8Ty(), B.getInt8(0));
    Top = newBlock("froe.top");
    B.CreateBr(Top);
    buildHead();
  }

  if (!Plans.retries()) {
    buildVersion(Plans.Versions.front(), Tail, Tail);
  } else {
    Value *Forever = B.getInt64(UINT64_MAX);
    Soonest = newTemporary(B.getInt64Ty(), Forever);
    for (const Plan &P : Plans.Versions) {
      BasicBlock *Next = newBlock("froe.next");
      if (Skipped && !P.SideExits.empty()) {
        BasicBlock *Turn = newBlock("froe.entry"),
                   *NotYet = newBlock("froe.wait");
        B.CreateCondBr(B.CreateICmpEQ(B.CreateLoad(B.getInt8Ty(), Skipped),
                                      B.getInt8(Steadies.size() + 1)),
                       NotYet, Turn);
        B.SetInsertPoint(NotYet);
        B.CreateStore(B.getInt64(0), Soonest);
        B.CreateBr(Next);
        B.SetInsertPoint(Turn);
      }
      buildVersion(P, Next, Next);
      B.SetInsertPoint(Next);
    }
    if (Skipped)
      B.CreateStore(B.getInt8(0), Skipped);
    Value *Owed = backOff(B.getInt64(0));
    Value *Asked = B.CreateLoad(B.getInt64Ty(), Soonest);
    B.CreateStore(B.CreateBinaryIntrinsic(Intrinsic::umax, Asked,
                                          B.CreateLoad(B.getInt64Ty(), Wait)),
                  Wait);
    weigh(*B.CreateCondBr(
              B.CreateAnd(
                  B.CreateICmpNE(Asked, Forever),
                  B.CreateICmpULT(
                      Owed, B.getInt64(Plans.Versions.front().Cost.IsPatient
                                           ? PatientPenalty
                                           : ImpatientPenalty))),
              Top, Tail),
          1, 1);
  }
  joinSideExits();
  for (Body &Inside : Bodies)
    Inside.simplify();

  B.SetInsertPoint(Tail);
  for (auto [Phi, Slot] : State) {
    Phi->replaceIncomingBlockWith(Preheader, Tail);
    Phi->setIncomingValueForBlock(Tail, B.CreateLoad(Phi->getType(), Slot));
  }
  B.CreateBr(Header);
  // Iterations that miss the steady loop must run as fast as without Froe. But
  // unless a guess can be wrong or buffers overlap, only short loops and
  // borders do.
  const Plan &First = Plans.Versions.front();
  SmallVector<StringRef, 1> Limits;
  if (Plans.IsBypassed && !First.Cost.IsGuessed && !First.AssumesStrides &&
      !std::ranges::count(First.Premises, Premise::Apart, &Premise::K))
    Limits.push_back(
        L.isInnermost() && !Plans.retries() &&
                all_of(First.Windows, std::mem_fn(&Window::Closing))
            ? "llvm.loop.disable_nonforced"
            : "llvm.loop.unroll.runtime.disable");
  mark(Latch->getTerminator(), LoopID, Limits);
  // What reaches the tail is a border, and ends at once.
  if (auto *Again = cast<BrInst>(Latch->getTerminator());
      Again->isConditional() && !Plans.Versions.front().Closes)
    expect(*Again, Again->getSuccessor(0) != Header);
  if (Plans.IsLifted)
    for (Loop *Inner : L)
      mark(Inner->getLoopLatch()->getTerminator(), Inner->getLoopID());
}

void froe::buildPieces(const LoopPlan &Plans,
                       std::vector<AllocaInst *> &Temporaries) {
  PieceBuilder(Plans, Temporaries).run();
}
