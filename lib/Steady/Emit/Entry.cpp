//===- Entry.cpp - The test before a steady loop --------------------------===//

#include "Steady/Emit/Entry.h"

#include "Steady/Emit/WindowCode.h"
#include "Support/Compat.h"
#include "Utils/Marks.h"

#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace froe;

namespace {

class EntryEmitter : EntrySite {
public:
  explicit EntryEmitter(const EntrySite &Site)
      : EntrySite(Site), Pending(P.Windows) {}

  void testShortLoop(unsigned Trips);
  void testLongSteps(unsigned Trips);
  void testEarlyEnd(unsigned Trips);
  void testShortLaps();
  void testLongTaps(BasicBlock *Long);
  Value *run(const MapVector<Instruction *, AllocaInst *> &Witnesses);

private:
  bool isReady(const Window &W) const;
  Value *signedValue(const Polynomial &Sum, unsigned Width);
  WindowOperands operandsOf(const Window &W, Value *&Small);
  WindowCode emit(const Window &W);
  void waitUnless(Value *Condition,
                  ArrayRef<std::pair<Window, WindowCode>> Tested, Value *Until);
  void limit(Value *Iteration);
  void leaveUnless(Value *Condition, BasicBlock *To);
  /// A test for the sake of speed alone.
  void preferTailUnless(Value *Pays) { leaveUnless(Pays, Never); }
  void testWhatIsKnown();

  std::vector<Window> Pending;
  /// The last iteration that every window so far allows.
  Value *Last = nullptr;
  /// Whether that is known to be below MaxLast.
  bool IsCapped = false;
};

} // namespace

bool EntryEmitter::isReady(const Window &W) const {
  return Code.canExpand(W.Subject) && all_of(P.Extents, [&](auto &Extent) {
           return !W.Subject.mentions(Extent.first) ||
                  Code.canExpand(Extent.second);
         });
}

Value *EntryEmitter::signedValue(const Polynomial &Sum, unsigned Width) {
  return B.CreateSExt(B.CreateTrunc(Code.expand(Sum), B.getIntNTy(Width)),
                      B.getInt64Ty());
}

/// \p Small is narrowed to the condition under which the span is right.
WindowOperands EntryEmitter::operandsOf(const Window &W, Value *&Small) {
  unsigned Width = W.Allowed.getBitWidth();
  WindowOperands X{Code.expand(Symbols.start(W.Subject)),
                   signedValue(W.Subject.coefficient(Iteration), Width),
                   B.getInt64(0)};
  // With extents below 2^28 and strides below 2^32, no sum of spans overflows.
  for (auto &[Counter, Extent] : P.Extents) {
    if (!W.Subject.mentions(Counter))
      continue;
    Value *Stride = signedValue(W.Subject.coefficient(Counter), Width);
    Value *Falls = B.CreateIsNeg(Stride);
    Value *Speed = B.CreateSelect(Falls, B.CreateNeg(Stride), Stride);
    Value *Span = B.CreateMul(Speed, Code.expand(Extent));
    Small = B.CreateAnd(Small, B.CreateICmpULT(Speed, B.getInt64(1ULL << 32)));
    X.Start = B.CreateSub(X.Start, B.CreateSelect(Falls, Span, B.getInt64(0)));
    X.Span = B.CreateAdd(X.Span, Span);
  }
  return X;
}

WindowCode EntryEmitter::emit(const Window &W) {
  Value *Small = B.getTrue();
  WindowCode Result = emitWindow(B, W.Allowed, operandsOf(W, Small));
  Result.Holds = B.CreateAnd(Result.Holds, Small);
  return Result;
}

void EntryEmitter::limit(Value *Bound) {
  Last = Last ? B.CreateBinaryIntrinsic(Intrinsic::umin, Last, Bound) : Bound;
}

void EntryEmitter::leaveUnless(Value *Condition, BasicBlock *To) {
  if (Condition == B.getTrue())
    return;
  BasicBlock *From = B.GetInsertBlock();
  BasicBlock *Next = BasicBlock::Create(B.getContext(), "froe.entry",
                                        From->getParent(), From->getNextNode());
  BrInst *Test = B.CreateCondBr(Condition, Next, To);
  weigh(*Test, 3, 1);
  expect(*Test, true);
  B.SetInsertPoint(Next);
}

void EntryEmitter::testShortLoop(unsigned Trips) {
  Value *Long = B.getTrue();
  erase_if(Pending, [&](const Window &W) {
    if (!W.Closing || !isReady(W))
      return false;
    WindowCode Latch = emit(W);
    Long = B.CreateAnd(Long, Latch.Holds);
    if (!Latch.Last)
      return true;
    // One compare also refuses a run too long to count, unless the bound may
    // be a placeholder that another exit keeps the loop from reaching, or the
    // limit of a type, which only a small constant step can ignore.
    Polynomial Step = W.Subject.coefficient(Iteration);
    uint64_t Fewest = std::max(Trips, 2U) - 2;
    bool Caps =
        !P.MayLeaveEarly && Step.isConstant() && isInt<17>(Step.offset());
    Long = B.CreateAnd(
        Long, Caps
                  ? B.CreateICmpULT(B.CreateSub(Latch.Last, B.getInt64(Fewest)),
                                    B.getInt64(MaxLast - 1 - Fewest))
                  : B.CreateICmpUGE(Latch.Last, B.getInt64(Fewest)));
    IsCapped |= Caps;
    if (P.RowExtent && !P.RowExtent->isConstant() &&
        Code.canExpand(*P.RowExtent)) {
      // Each row pays for entering a vector loop, and the nest for the entry.
      constexpr uint64_t ShortestRow = 8, SmallestNest = 64;
      Value *Row = Code.expand(*P.RowExtent + 1);
      Value *Trips = B.CreateMul(B.CreateAdd(Latch.Last, B.getInt64(2)), Row);
      Long = B.CreateAnd({Long, B.CreateICmpUGE(Row, B.getInt64(ShortestRow)),
                          B.CreateICmpUGE(Trips, B.getInt64(SmallestNest))});
    }
    // Should this wrap to zero, that only shortens the run.
    limit(B.CreateAdd(Latch.Last, B.getInt64(1)));
    return true;
  });
  leaveUnless(Long, Never);
}

/// Unless \p Condition holds, works out when the \p Tested windows will all
/// have room for a run. The head waits for that if the run, which ends after \p
/// Until at the latest, would make up for it.
void EntryEmitter::waitUnless(Value *Condition,
                              ArrayRef<std::pair<Window, WindowCode>> Tested,
                              Value *Until) {
  if (Condition == B.getTrue())
    return;
  BasicBlock *Failed = BasicBlock::Create(
      B.getContext(), "froe.wait", B.GetInsertBlock()->getParent(), NotYet);
  leaveUnless(Condition, Failed);
  IRBuilderBase::InsertPointGuard Restore(B);
  B.SetInsertPoint(Failed);
  Value *Wait = B.getInt64(0), *Small = B.getTrue();
  Until = Until ? Until : B.getInt64(MaxLast - 1);
  for (auto &[W, Result] : Tested) {
    if (!W.IsForeseeable)
      continue;
    if (W.Transient)
      Wait = B.CreateBinaryIntrinsic(
          Intrinsic::umax, Wait,
          B.CreateSelect(Result.Holds, B.getInt64(0),
                         emitWait(B, W.Allowed, operandsOf(W, Small))));
    if (Result.Last)
      Until = B.CreateSelect(
          Result.Holds,
          B.CreateBinaryIntrinsic(Intrinsic::umin, Until, Result.Last), Until);
  }
  if (!isa<Constant>(Wait)) {
    Value *Run =
        B.CreateAdd(B.CreateMul(Wait, B.getInt64(P.Cost.TripsPerWait + 1)),
                    B.getInt64(P.MinTrips - 1));
    preferTailUnless(B.CreateICmpULE(Run, Until));
  }
  NoteWait(Wait, /*IsShort=*/false);
  B.CreateBr(NotYet);
}

void EntryEmitter::testWhatIsKnown() {
  testShortLoop(P.MinTrips);
  // What cannot change comes first: it may spare the rest a division.
  Value *Settled = B.getTrue(), *Passing = Settled, *Lasting = Settled;
  erase_if(Pending, [&](const Window &W) {
    bool IsTested = W.IsSettled && !W.Transient && !W.Closing && isReady(W);
    if (IsTested)
      Settled = B.CreateAnd(Settled, emit(W).Holds);
    return IsTested;
  });
  leaveUnless(Settled, Never);
  Value *Until = Last;
  std::vector<Window> Later;
  SmallVector<std::pair<Window, WindowCode>> Tested;
  for (const Window &W : Pending) {
    Value *Holds = B.getTrue();
    if (isReady(W)) {
      WindowCode Result = emit(W);
      if (Result.Last)
        limit(Result.Last);
      // A border just ahead is as good as one here.
      if (Result.Last && W.Transient && W.IsForeseeable)
        Result.Holds = B.CreateAnd(
            Result.Holds,
            B.CreateICmpUGE(Result.Last, B.getInt64(P.MinTrips - 1)));
      Holds = Result.Holds;
      Tested.emplace_back(W, Result);
    } else {
      Later.push_back(W);
      if (Polynomial Start = Symbols.start(W.Subject);
          !W.Closing && Code.canExpand(Start))
        Holds = emit({Start, W.Allowed}).Holds;
    }
    Value *&All = W.Transient ? Passing : Lasting;
    All = B.CreateAnd(All, Holds);
  }
  Pending = std::move(Later);
  // A check behind `if (i > 0)` fails only for as long as that does.
  waitUnless(Passing, Tested, Until);
  leaveUnless(Lasting, Never);
}

Value *
EntryEmitter::run(const MapVector<Instruction *, AllocaInst *> &Witnesses) {
  for (const EntryLoad &Load : P.Loads) {
    const Symbol &Content = Symbols[Load.Content];
    if (Load.Safety != EntryLoad::Dereferenceable)
      testWhatIsKnown();
    Value *Address = Code.expand(Content.Operands[0]);
    if (Load.Safety == EntryLoad::Witnessed) {
      Value *Seen =
          B.CreateLoad(Address->getType(), Witnesses.lookup(Load.Model));
      waitUnless(B.CreateAnd(B.CreateIsNotNull(Seen),
                             B.CreateFreeze(B.CreateICmpEQ(Seen, Address))),
                 {}, Last);
    }
    Code.define(Load.Content,
                B.CreateAlignedLoad(Content.Ty, Address, Load.Alignment));
    // A length that nothing before the loop has loaded is known only now.
    if (P.MinTrips > 1 && P.End && P.End->Subject.mentions(Load.Content) &&
        !P.Forecasts.contains(Load.Content))
      testEarlyEnd(P.MinTrips);
  }
  testWhatIsKnown();
  if (!IsCapped)
    limit(B.getInt64(MaxLast - 1));
  Value *Count = B.CreateAdd(Last, B.getInt64(1), "froe.count");
  // SCEV would take a minimum apart, and rebuild it for every remainder loop.
  // This `and` hides it: it clears only bits that no count has, and its mask is
  // not one run of ones, which SCEV would take for a truncation.
  if (isa<MinMaxIntrinsic>(Last))
    Count = B.CreateAnd(Count, (MaxLast * 2 - 1) | MaxLast * 4);
  Value *IsLong = B.CreateICmpUGE(Count, B.getInt64(P.MinTrips));
  if (!NoteWait || all_of(P.Windows, [&](const Window &W) {
        return W.IsForeseeable || !W.Subject.mentions(Iteration);
      })) {
    leaveUnless(IsLong, Never);
    return Count;
  }
  // The head finishes this lap, and the next may be longer.
  BasicBlock *Short = BasicBlock::Create(
      B.getContext(), "froe.wait", B.GetInsertBlock()->getParent(), NotYet);
  leaveUnless(IsLong, Short);
  IRBuilderBase::InsertPointGuard Restore(B);
  B.SetInsertPoint(Short);
  NoteWait(Count, /*IsShort=*/true);
  B.CreateBr(NotYet);
  return Count;
}

void froe::weigh(BrInst &Branch, uint32_t True, uint32_t False) {
  Branch.setMetadata(
      LLVMContext::MD_prof,
      MDBuilder(Branch.getContext()).createBranchWeights(True, False));
}

void froe::expect(BrInst &Branch, bool Truth) {
  if (!Branch.getFunction()->hasProfileData())
    return;
  Branch.setMetadata(OwnTestMark, MDNode::get(Branch.getContext(), {}));
  MDBuilder Weights(Branch.getContext());
  Branch.setMetadata(LLVMContext::MD_prof,
                     Truth ? Weights.createLikelyBranchWeights()
                           : Weights.createUnlikelyBranchWeights());
}

static bool hasRunTimeStep(const Window &W, SymbolId Iteration) {
  return !W.Subject.coefficient(Iteration).isConstant();
}

/// Looks ahead by so many steps, since counting them would take a division.
void EntryEmitter::testLongSteps(unsigned Trips) {
  auto LookAhead = [&](const Window &W) {
    if (!hasRunTimeStep(W, Iteration) || !isReady(W))
      return false;
    Polynomial Later = W.Subject.substitute(Iteration, std::max(Trips, 2U) - 2);
    preferTailUnless(emit({Later, W.Allowed}).Holds);
    return true;
  };
  erase_if(Pending, [&](const Window &W) { return W.Closing && LookAhead(W); });
  if (!P.Closes && P.End)
    LookAhead(*P.End);
}

void EntryEmitter::testEarlyEnd(unsigned Trips) {
  if (P.Closes || !P.End || !isReady(*P.End) ||
      hasRunTimeStep(*P.End, Iteration))
    return;
  if (WindowCode End = emit(*P.End); End.Last)
    preferTailUnless(
        B.CreateOr(B.CreateNot(End.Holds),
                   B.CreateICmpUGE(End.Last, B.getInt64(Trips - 1))));
}

void EntryEmitter::testShortLaps() {
  for (auto &[Period, Speed] : P.Laps)
    if (!Period.isConstant() && Code.canExpand(Period))
      preferTailUnless(
          B.CreateICmpUGE(Code.expand(Period), B.getInt64(Speed * P.MinTrips)));
}

void EntryEmitter::testLongTaps(BasicBlock *Long) {
  for (const Polynomial &Extent : make_second_range(P.Extents))
    if (!P.RowExtent && !Extent.isConstant())
      leaveUnless(
          B.CreateICmpSLT(Code.expand(Extent), B.getInt64(Plan::LongExtent)),
          Long);
}

void froe::emitLongTapsTest(const EntrySite &Site, BasicBlock *Long) {
  EntryEmitter(Site).testLongTaps(Long);
}

bool froe::findsShortLoopsFirst(const Plan &P, SymbolId Iteration) {
  return P.Closes && P.Forecasts.empty() &&
         none_of(P.Windows, [&](const Window &W) {
           return W.Closing && hasRunTimeStep(W, Iteration);
         });
}

void froe::emitShortLoopTest(const EntrySite &Site, unsigned Trips) {
  EntryEmitter Emitter(Site);
  Emitter.testLongSteps(Trips);
  Emitter.testShortLoop(Trips);
  Emitter.testEarlyEnd(Trips);
  Emitter.testShortLaps();
}

Value *
froe::emitEntry(const EntrySite &Site,
                const MapVector<Instruction *, AllocaInst *> &Witnesses) {
  return EntryEmitter(Site).run(Witnesses);
}
