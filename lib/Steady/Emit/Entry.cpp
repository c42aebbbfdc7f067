//===- Entry.cpp - The test before a steady loop --------------------------===//

#include "Steady/Emit/Entry.h"

#include "Steady/Emit/WindowCode.h"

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
  Value *run(const MapVector<Instruction *, AllocaInst *> &Witnesses);

private:
  bool isReady(const Window &W) const;
  Value *signedValue(const Polynomial &Sum, unsigned Width);
  WindowCode emit(const Window &W);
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

WindowCode EntryEmitter::emit(const Window &W) {
  unsigned Width = W.Allowed.getBitWidth();
  WindowOperands X{Code.expand(Symbols.start(W.Subject)),
                   signedValue(W.Subject.coefficient(Iteration), Width),
                   B.getInt64(0)};
  // With extents below 2^28 and strides below 2^32, no sum of spans overflows.
  Value *Small = B.getTrue();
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
  WindowCode Result = emitWindow(B, W.Allowed, X);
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
  expect(*B.CreateCondBr(Condition, Next, To), true);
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
    if (P.RowExtent && Code.canExpand(*P.RowExtent)) {
      constexpr uint64_t SmallestNest = 64;
      Value *Trips = B.CreateMul(B.CreateAdd(Latch.Last, B.getInt64(2)),
                                 Code.expand(*P.RowExtent + 1));
      Long =
          B.CreateAnd(Long, B.CreateICmpUGE(Trips, B.getInt64(SmallestNest)));
    }
    // Should this wrap to zero, that only shortens the run.
    limit(B.CreateAdd(Latch.Last, B.getInt64(1)));
    return true;
  });
  leaveUnless(Long, Never);
}

void EntryEmitter::testWhatIsKnown() {
  testShortLoop(P.MinTrips);
  Value *Settled = B.getTrue(), *Passing = Settled, *Lasting = Settled;
  std::vector<Window> Later;
  for (const Window &W : Pending) {
    Value *Holds = B.getTrue();
    if (isReady(W)) {
      WindowCode Result = emit(W);
      Holds = Result.Holds;
      if (Result.Last)
        limit(Result.Last);
    } else {
      Later.push_back(W);
      if (Polynomial Start = Symbols.start(W.Subject);
          !W.Closing && Code.canExpand(Start))
        Holds = emit({Start, W.Allowed}).Holds;
    }
    Value *&All = W.Transient ? Passing : W.IsSettled ? Settled : Lasting;
    All = B.CreateAnd(All, Holds);
  }
  Pending = std::move(Later);
  leaveUnless(Settled, Never);
  // A check behind `if (i > 0)` fails only for as long as that does.
  leaveUnless(Passing, NotYet);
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
      leaveUnless(B.CreateAnd(B.CreateIsNotNull(Seen),
                              B.CreateFreeze(B.CreateICmpEQ(Seen, Address))),
                  NotYet);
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
  // It cannot see through a mask with a hole, here above the greatest count.
  if (isa<MinMaxIntrinsic>(Last))
    Count = B.CreateAnd(Count, (MaxLast * 2 - 1) | MaxLast * 4);
  leaveUnless(B.CreateICmpUGE(Count, B.getInt64(P.MinTrips)), NotYet);
  return Count;
}

void froe::expect(BranchInst &Branch, bool Truth) {
  if (!Branch.getFunction()->hasProfileData())
    return;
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

bool froe::findsShortLoopsFirst(const Plan &P, SymbolId Iteration) {
  return P.Closes && P.Forecasts.empty() &&
         none_of(P.Windows, [&](const Window &W) {
           return W.Closing && hasRunTimeStep(W, Iteration);
         });
}

void froe::emitShortLoopTest(const EntrySite &Site, unsigned Trips) {
  for (auto [Content, Likely] : Site.P.Forecasts)
    Site.Code.define(Content, Likely);
  EntryEmitter Emitter(Site);
  Emitter.testLongSteps(Trips);
  Emitter.testShortLoop(Trips);
  Emitter.testEarlyEnd(Trips);
}

Value *
froe::emitEntry(const EntrySite &Site,
                const MapVector<Instruction *, AllocaInst *> &Witnesses) {
  return EntryEmitter(Site).run(Witnesses);
}
