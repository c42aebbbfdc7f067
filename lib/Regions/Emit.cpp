//===- Emit.cpp - One loop for each region --------------------------------===//
//
//     if (trips are too few or too many, or a limit fails) the original loop;
//     at = 0;
//     for each region:  end = min(trips, max(at, its first cut));
//                       for (k = at; k < end; k++) its copy of the body;
//                       at = end;
//
// Counters are computed from `at`, so an idle region needs no loop at all.
//
//===----------------------------------------------------------------------===//

#include "Regions/Plan.h"
#include "Support/Compat.h"
#include "Support/Options.h"
#include "Utils/Cloning.h"
#include "Utils/Expander.h"
#include "Utils/Marks.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace froe;
using namespace froe::regions;

namespace {

class RegionBuilder {
public:
  explicit RegionBuilder(const regions::Cuts &P)
      : P(P), L(*P.L), Header(L.getHeader()), Latch(L.getLoopLatch()),
        Preheader(L.getLoopPreheader()),
        B(Header->getContext(), InstSimplifyFolder(Header->getDataLayout())),
        Code(*P.Symbols, B) {}
  void run(Value *Last, std::vector<AllocaInst *> &Temporaries);

private:
  BasicBlock *newBlock(StringRef Name) {
    return BasicBlock::Create(B.getContext(), Name, Header->getParent(),
                              Header);
  }
  Value *testLimits(Value *Last);
  Value *endOf(const Region &R, Value *At, Value *Trips);
  Value *stateAt(PHINode &Phi, Value *At);
  void buildLoop(const Region &R, Value *At, Value *End);

  const regions::Cuts &P;
  Loop &L;
  BasicBlock *Header, *Latch, *Preheader;
  Builder B;
  Expander Code;
  /// The header phis that do not count.
  MapVector<PHINode *, AllocaInst *> Carried;
};

} // namespace

Value *RegionBuilder::testLimits(Value *Last) {
  Value *Excess = B.getInt64(0);
  for (auto &[Bits, Sum] : P.Limits)
    Excess = B.CreateOr(Excess, B.CreateLShr(Code.expand(Sum), Bits));
  return B.CreateAnd(
      B.CreateICmpULT(B.CreateSub(Last, B.getInt64(P.MinTrips - 1)),
                      B.getInt64(P.MaxTrips - P.MinTrips)),
      B.CreateIsNull(Excess));
}

Value *RegionBuilder::endOf(const Region &R, Value *At, Value *Trips) {
  SymbolId Iteration = P.Symbols->counterOf(L);
  Value *Latest = At;
  for (ArrayRef<Polynomial> Cuts : R.Ends) {
    if (Cuts.empty())
      return Trips;
    Value *End = B.getInt64(INT64_MAX);
    for (const Polynomial &Cut : Cuts) {
      int64_t Step = Cut.coefficient(Iteration).offset();
      Value *Distance = Code.expand(P.Symbols->start(Cut) * -1 + (Step - 1));
      End = B.CreateBinaryIntrinsic(Intrinsic::smin, End,
                                    B.CreateSDiv(Distance, B.getInt64(Step)));
    }
    Latest = B.CreateBinaryIntrinsic(Intrinsic::smax, Latest, End);
  }
  // SCEV would take the minima apart, and rebuild them for every loop that the
  // vectorizer makes. This mask clears only a bit that no count has.
  return B.CreateAnd(B.CreateBinaryIntrinsic(Intrinsic::smin, Latest, Trips),
                     ~(uint64_t(1) << 30));
}

Value *RegionBuilder::stateAt(PHINode &Phi, Value *At) {
  if (AllocaInst *Slot = Carried.lookup(&Phi))
    return B.CreateLoad(Phi.getType(), Slot);
  Value *First = Phi.getIncomingValueForBlock(Preheader);
  Value *Gain = B.CreateMul(At, Code.expand(P.Steps.lookup(&Phi)));
  if (!Phi.getType()->isPointerTy())
    return B.CreateAdd(First, B.CreateTrunc(Gain, Phi.getType()));
  return B.CreatePtrAdd(
      First,
      B.CreateTrunc(Gain, P.Symbols->layout().getIndexType(Phi.getType())));
}

/// Traps where a branch would go otherwise than \p R says.
static void assertBranches(const Region &R, const BlockCopy &Copy) {
  for (const Substitute &S : R.Substitutes)
    for (User *U : to_vector(Copy[S.Of]->users()))
      if (auto *Branch = dyn_cast<BrInst>(U)) {
        IRBuilder<> B(Branch);
        B.SetInsertPoint(
            SplitBlockAndInsertIfThen(B.CreateICmpNE(Copy[S.Of], Copy[S.Same]),
                                      Branch, /*Unreachable=*/true));
        callIntrinsic(B, Intrinsic::trap);
      }
}

static void substitute(const Region &R, const BlockCopy &Copy) {
  // Users go first, since a substitute may have one of its own.
  for (const Substitute &S : reverse(R.Substitutes)) {
    auto *Own = cast<Instruction>(Copy[S.Of]);
    Own->replaceAllUsesWith(
        S.Minus ? IRBuilder<>(Own).CreateSub(Copy[S.Same], Copy[S.Minus])
                : Copy[S.Same]);
  }
}

void RegionBuilder::buildLoop(const Region &R, Value *At, Value *End) {
  SmallVector<Value *> State;
  for (PHINode &Phi : Header->phis())
    State.push_back(stateAt(Phi, At));
  BlockCopy Copy(L.getBlocks(), ".region", Header);
  dropFalseMarks(P.Marks, Copy);
  BasicBlock *Before = B.GetInsertBlock(), *Done = newBlock("froe.region.done"),
             *Next = newBlock("froe.region");
  B.CreateCondBr(B.CreateICmpSLT(At, End), Copy[Header], Next);
  for (auto [Phi, First] : zip_equal(Copy[Header]->phis(), State)) {
    Phi.replaceIncomingBlockWith(Preheader, Before);
    Phi.setIncomingValueForBlock(Before, First);
  }
  for (BasicBlock *BB : L.blocks())
    for (BasicBlock *Exit : successors(BB))
      if (!L.contains(Exit) && BB != Latch)
        Copy.addEdge(BB, Exit, Copy[BB], Exit);

  PHINode *Counter =
      PHINode::Create(B.getInt64Ty(), 2, "froe.k", Copy[Header]->begin());
  Copy[Latch]->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Copy[Latch]);
  Value *Stepped =
      B.CreateAdd(Counter, B.getInt64(1), "", /*HasNUW=*/true, /*HasNSW=*/true);
  markLoop(
      *B.CreateCondBr(R.IsSingle ? B.getFalse() : B.CreateICmpSLT(Stepped, End),
                      Copy[Header], Done),
      L.getLoopID(), {NoLanesMark});
  Counter->addIncoming(At, Before);
  Counter->addIncoming(Stepped, Copy[Latch]);

  B.SetInsertPoint(Done);
  for (auto [Phi, Slot] : Carried)
    B.CreateStore(Copy[Phi->getIncomingValueForBlock(Latch)], Slot);
  B.CreateBr(Next);
  B.SetInsertPoint(Next);
  if (options().Verify)
    assertBranches(R, Copy);
  else
    substitute(R, Copy);
}

void RegionBuilder::run(Value *Last, std::vector<AllocaInst *> &Temporaries) {
  BasicBlock *Long = newBlock("froe.region");
  Preheader->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Preheader);
  B.SetCurrentDebugLocation(Latch->getTerminator()->getDebugLoc());
  // A short loop leaves before anything is computed.
  BasicBlock *Cutting = newBlock("froe.region"),
             *Short = newBlock("froe.short");
  B.CreateCondBr(B.CreateICmpULT(Last, B.getInt64(P.MinTrips - 1)), Short,
                 Cutting);
  BrInst::Create(Header, Short);
  B.SetInsertPoint(Cutting);
  // Behind the full test, InstCombine would know enough to undo the masks of
  // endOf.
  Value *Trips = B.CreateAdd(Last, B.getInt64(1));
  SmallVector<Value *> Bounds{B.getInt64(0)};
  for (const Region &R : P.Regions)
    Bounds.push_back(endOf(R, Bounds.back(), Trips));
  B.CreateCondBr(testLimits(Last), Long, Short);

  B.SetInsertPoint(Long);
  for (PHINode &Phi : Header->phis())
    if (!P.Steps.contains(&Phi)) {
      Carried[&Phi] =
          createTemporary(*Header->getParent(), Phi.getType(), Temporaries);
      B.CreateStore(Phi.getIncomingValueForBlock(Preheader), Carried[&Phi]);
    }
  for (auto [N, R] : enumerate(P.Regions))
    if (!R.IsIdle || options().Verify)
      buildLoop(R, Bounds[N], Bounds[N + 1]);

  auto *Again = cast<BrInst>(Latch->getTerminator());
  BasicBlock *Exit = Again->getSuccessor(Again->getSuccessor(0) == Header);
  for (PHINode &Result : Exit->phis()) {
    Value *Final = Result.getIncomingValueForBlock(Latch);
    for (PHINode &Phi : Header->phis())
      if (Phi.getIncomingValueForBlock(Latch) == Final)
        Final = stateAt(Phi, Trips);
    Result.addIncoming(Final, B.GetInsertBlock());
  }
  B.CreateBr(Exit);
  Header->replacePhiUsesWith(Preheader, Short);
  markLoop(*Again, L.getLoopID(), {PieceMark, NoLanesMark, ShortMark});
}

void regions::buildRegions(const regions::Cuts &P, Value *Last,
                           std::vector<AllocaInst *> &Temporaries) {
  RegionBuilder(P).run(Last, Temporaries);
}
