//===- Carried.cpp - What each iteration hands to the next ----------------===//

#include "Steady/DryRun.h"
#include "Support/Options.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace froe;

static constexpr unsigned MaxRevisions = 3;

void CarriedAssumptions::restart() {
  Uses.clear();
  Reloads.clear();
}

CarriedAssumptions::Hypothesis &
CarriedAssumptions::hypothesisFor(SymbolId Carrier) {
  auto [At, Added] = Hypotheses.try_emplace(Carrier);
  if (Added)
    At->second.Start = Run.Symbols.formOf(Carrier);
  return At->second;
}

Form CarriedAssumptions::enter(PHINode &Phi) {
  SymbolId Carrier = Run.Symbols.intern({Symbol::State, Phi.getType(), &Phi});
  if (!NoReloads.contains(Carrier))
    if (SymbolId Content = Run.Memory.loadBehind(Phi)) {
      Run.require(Polynomial::symbol(Carrier) - Polynomial::symbol(Content),
                  APInt(Run.Symbols.widthOf(Phi.getType()), 0));
      Reloads[Carrier] = Content;
      return Run.Memory.contentAtTop(Content);
    }
  if (!Hypotheses.contains(Carrier)) {
    Hypothesis &H = hypothesisFor(Carrier);
    Value *Next = Phi.getIncomingValueForBlock(Run.S.L.getLoopLatch());
    if (std::optional<Polynomial> Step = Run.Values.stepOf(Phi, Run.S.L)) {
      H.Step = *Step;
      H.Plain = true;
    } else if (!Run.S.steers(&Phi) && !isa<LoadInst>(Next)) {
      H.K = Hypothesis::Varying;
    }
  }
  return enter(Carrier);
}

Form CarriedAssumptions::enter(SymbolId Carrier) {
  auto [At, Added] = Uses.try_emplace(Carrier);
  if (Added)
    At->second = {formAtTop(Carrier),
                  KnownBits(Run.Symbols.widthOf(Run.Symbols[Carrier].Ty))};
  return At->second.AtTop;
}

Form CarriedAssumptions::formAtTop(SymbolId Carrier) {
  SymbolTable &Symbols = Run.Symbols;
  Hypothesis &H = hypothesisFor(Carrier);
  Type *Ty = Symbols[Carrier].Ty;
  std::optional<Polynomial> Gain =
      H.Step.times(Polynomial::symbol(Run.Iteration));
  if (!Gain)
    H.K = Hypothesis::Varying;
  if (H.K == Hypothesis::Varying)
    return Symbols.make({Symbol::Varying, Ty, nullptr, 0, Carrier});

  Form Result = H.Start;
  if (H.TagWidth) {
    // With its tag spelled out, untagging a counter is plain algebra.
    SaveAndRestore Recoverable(Run.Recoverable, true);
    Run.require(H.Start.Sum, APInt(H.TagWidth, H.Tag));
    Form Payload = Symbols.operation(
        Instruction::AShr, Ty,
        {Symbols.formOf(Carrier), Symbols.integer(Ty, H.TagWidth)});
    Result.Sum = Payload.Sum * (int64_t(1) << H.TagWidth) + H.Tag;
  }
  Result.Sum = Result.Sum + *Gain;
  Result.ZeroExact &= Gain->isZero() || Symbols.widthOf(Ty) == 64;
  return Result;
}

bool CarriedAssumptions::isErratic(const Polynomial &Sum) const {
  return Run.Symbols.dependsOn(Sum, [&](SymbolId Id) {
    auto At = Hypotheses.find(Id);
    return At != Hypotheses.end() && Uses.contains(Id) && !At->second.Plain;
  });
}

bool CarriedAssumptions::isVarying(SymbolId Id) const {
  return Run.Symbols[Id].K == Symbol::Varying && !Run.Symbols[Id].Origin;
}

bool CarriedAssumptions::hasAssumedBits() const {
  return any_of(Uses, [&](auto &Entry) {
    return Hypotheses.at(Entry.first).TagWidth ||
           !Entry.second.Assumed.isUnknown();
  });
}

SmallVector<Value *> CarriedAssumptions::resting() const {
  SmallVector<Value *> Found;
  for (auto &[Carrier, U] : Uses)
    if (Run.Symbols[Carrier].K == Symbol::State &&
        Run.Symbols.isFixed(U.AtTop.Sum))
      Found.push_back(Run.Symbols[Carrier].Origin);
  return Found;
}

Form CarriedAssumptions::atLatch(SymbolId Carrier) {
  BasicBlock *Latch = Run.S.L.getLoopLatch();
  if (const Symbol &S = Run.Symbols[Carrier]; S.K == Symbol::State)
    return Run.Values.formOf(
        cast<PHINode>(S.Origin)->getIncomingValueForBlock(Latch));
  return Run.Memory.contentAfter(Latch, Carrier);
}

void CarriedAssumptions::justifyBits(Hypothesis &H, const Use &U,
                                     const Form &Next) {
  if (!U.Assumed.getBitWidth() || U.Assumed.isUnknown())
    return;
  KnownBits Kept = Run.Values.knownBits(Next).intersectWith(U.Assumed);
  APInt Lost = (U.Assumed.Zero | U.Assumed.One) & ~(Kept.Zero | Kept.One);
  H.LostBits |= Lost.getZExtValue();
  if (!Lost.isZero())
    Run.again();
}

/// Whether \p Next is the carrier's form for the following iteration.
bool CarriedAssumptions::confirm(SymbolId Carrier, const Use &U,
                                 const Form &Next) {
  SymbolTable &Symbols = Run.Symbols;
  Hypothesis &H = Hypotheses[Carrier];
  unsigned Width = Symbols.widthOf(Next.Ty);
  Form Expected = U.AtTop;
  Expected.Sum = Expected.Sum + H.Step;
  Expected = Run.Values.withPins(Expected);
  Polynomial Error = Next.Sum - Expected.Sum;

  if (H.K == Hypothesis::Stepping) {
    if (Next.Base != Expected.Base ||
        !Error.wrapped(Width ? Width : 64).isZero())
      return false;
  } else {
    // The first value must be the one that an earlier iteration would have
    // left, and every later one follows from that.
    Polynomial Earlier = Symbols.start(Next.Sum) - H.Step;
    Polynomial First = Polynomial::symbol(Carrier);
    bool OwnStart = Symbols.dependsOn(
        H.Start.Sum, [&](SymbolId Id) { return Id == Carrier; });
    if (!mayTrail(Carrier, Next) || !Symbols.isAffine(Next.Sum) ||
        !(OwnStart ? Symbols.isFixed(Error) : Error.wrapped(Width).isZero()))
      return false;
    if (!Width) {
      Type *Bits = Type::getIntNTy(Next.Ty->getContext(),
                                   Next.Ty->getPrimitiveSizeInBits());
      Width = Bits->getIntegerBitWidth();
      First = Symbols.operation(Instruction::BitCast, Bits, {H.Start}).Sum;
      Earlier = Symbols.operation(Instruction::BitCast, Bits, {Next}).Sum;
    }
    SaveAndRestore Recoverable(Run.Recoverable, !OwnStart && !H.Plain);
    if (!Run.require(
            (OwnStart && Next.Ty->isPointerTy() ? H.Start.Sum : First) -
                Earlier,
            APInt(Width, 0)))
      return false;
    bool Reloaded = Symbols[Next.Sum.asSymbol()].K == Symbol::Content;
    if (Next.Base && !Reloaded &&
        !Run.require(H.Start.Sum, ConstantRange(APInt(Width, 0)).inverse()))
      return false;
    if (Reloaded ? Next.Ty->isPointerTy() && !startsAsLoadOf(Carrier, Next)
                 : !Run.Choices.atFirstIteration(First - Earlier).isZero())
      Run.P.Warmup = std::max(Run.P.Warmup, 1U);
    Error = OwnStart ? Polynomial(1) : Error;
  }

  if (Width && Width < 64 && H.Start.SignExact && !H.Step.isZero() &&
      !(Next.SignExact && Error.isZero())) {
    H.Start.SignExact = H.Start.ZeroExact = false;
    Run.again();
  }
  return true;
}

bool CarriedAssumptions::mayTrail(SymbolId Carrier, const Form &Next) const {
  const SymbolTable &Symbols = Run.Symbols;
  const Symbol &S = Symbols[Carrier];
  bool Reloaded = Symbols[Next.Sum.asSymbol()].K == Symbol::Content;
  if (!options().Carried && !Reloaded)
    return false;
  if (!Symbols.widthOf(S.Ty))
    return Reloaded && (S.Ty->isFloatTy() || S.Ty->isDoubleTy());
  if (S.K == Symbol::State && !Run.S.steers(S.Origin) && !Reloaded)
    return false;
  if (!S.Ty->isPointerTy() || Next.Sum.isZero())
    return true;
  if (S.K == Symbol::State && !Reloaded) {
    SmallVector<const Value *> Objects;
    getUnderlyingObjects(S.Origin, Objects);
    // The entry refuses a null start.
    erase_if(Objects, IsaPred<ConstantPointerNull>);
    return Objects.size() == 1 && Run.S.L.isLoopInvariant(Objects.front());
  }
  // GVN turns a reload into a phi of two loads. Once an iteration has run, or
  // if both read the same cell, the phi is a copy of that cell.
  return Reloaded && S.K == Symbol::State &&
         (isa<LoadInst>(cast<PHINode>(S.Origin)->getIncomingValueForBlock(
              Run.S.L.getLoopLatch())) ||
          startsAsLoadOf(Carrier, Next));
}

bool CarriedAssumptions::startsAsLoadOf(SymbolId Carrier,
                                        const Form &Content) const {
  SmallVector<const Value *> Sources;
  getUnderlyingObjects(Run.Symbols[Carrier].Origin, Sources);
  return all_of(Sources, [&](const Value *Source) {
    auto *Load = dyn_cast<LoadInst>(Source);
    return Load &&
           Run.Values.formOf(const_cast<Value *>(Load->getPointerOperand())) ==
               Run.Symbols[Content.Sum.asSymbol()].Operands[0];
  });
}

void CarriedAssumptions::revise(SymbolId Carrier, const Use &U,
                                const Form &Next) {
  SymbolTable &Symbols = Run.Symbols;
  Hypothesis &H = Hypotheses[Carrier];
  Run.again();
  auto IsOwn = [&](SymbolId Id) { return Id == Carrier; };
  auto IsLoaded = [&](SymbolId Id) { return Symbols[Id].K == Symbol::Content; };
  unsigned Width = Symbols.widthOf(Next.Ty);
  Form Top = Run.Values.withPins(U.AtTop);
  Polynomial Gain = (Next.Sum - Top.Sum).wrapped(Width ? Width : 64);
  bool Tagged = H.TagWidth, CanRevise = H.Revisions++ < MaxRevisions;
  H.Start = Symbols.formOf(Carrier);
  H.Plain = false;

  if (CanRevise && Width > 1 && Symbols.isFixed(Gain) &&
      Next.Base == Top.Base && !Symbols.dependsOn(Gain, IsOwn) &&
      Symbols.dependsOn(Next.Sum, IsOwn)) {
    H.K = Hypothesis::Stepping;
    H.Step = Gain;
    if (Tagged && !Gain.dividedBy(int64_t(1) << H.TagWidth)) {
      H.TagWidth = 0;
      H.NoTag = true;
    }
    return;
  }
  H.TagWidth = 0;
  Polynomial Step = Next.Sum.coefficient(Run.Iteration);
  Polynomial Earlier = Symbols.start(Next.Sum) - Step;
  if (!CanRevise || !Symbols.isAffine(Next.Sum) ||
      Symbols.dependsOn(Next.Sum, IsOwn) || !mayTrail(Carrier, Next)) {
    H.K = Hypothesis::Varying;
    H.Step = 0;
    return;
  }
  H.K = Hypothesis::Trailing;
  H.Step = Step;
  if (auto *Phi = dyn_cast<PHINode>(Symbols[Carrier].Origin)) {
    auto *Left = dyn_cast<Instruction>(
        Phi->getIncomingValueForBlock(Run.S.L.getLoopLatch()));
    bool IsJoin =
        isa_and_nonnull<PHINode>(Left) && Left->getParent() != Phi->getParent();
    H.Plain =
        !IsJoin && !isa_and_nonnull<SelectInst>(Left) && (!Left || Width > 1);
  }
  // The entry needs the start before it has loaded anything.
  if (!Symbols.dependsOn(Earlier, IsLoaded) && !Next.Base)
    H.Start = Symbols.integer(Next.Ty, Earlier);
  else if (Next.Ty->isPointerTy())
    H.Start = Symbols.operation(Instruction::Freeze, Next.Ty, {H.Start});
}

void CarriedAssumptions::justify() {
  for (auto &[Carrier, Content] : Reloads)
    if (atLatch(Carrier) !=
        Run.Memory.contentAfter(Run.S.L.getLoopLatch(), Content)) {
      NoReloads.insert(Carrier);
      return Run.again();
    }
  for (auto &[Carrier, U] : to_vector(Uses)) {
    // A cell that is written before it is read carries nothing.
    if (Run.Symbols[Carrier].K == Symbol::Content &&
        !Run.Memory.isLoaded(Carrier))
      continue;
    Hypothesis &H = Hypotheses[Carrier];
    Form Next = atLatch(Carrier);
    if (H.K == Hypothesis::Varying)
      justifyBits(H, U, Next);
    else if (!confirm(Carrier, U, Next))
      revise(Carrier, U, Next);
  }
}
