//===- Inductions.cpp - What each iteration hands to the next -------------===//

#include "Steady/Solve/Inductions.h"

#include "Analysis/Reloads.h"
#include "Support/Options.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;

static constexpr unsigned MaxRevisions = 3;

Inductions::Hypothesis &Inductions::hypothesisFor(SymbolId Carrier) {
  auto [At, Added] = Hypotheses.try_emplace(Carrier);
  if (Added)
    At->second.Start = Symbols.formOf(Carrier);
  return At->second;
}

/// GVN may have spread `i + 1` over the arms of a branch, which SCEV sees
/// through.
bool Inductions::isPlainInduction(SymbolId Carrier) const {
  const Symbol &S = Symbols[Carrier];
  ScalarEvolution &SE = W.Facts.A.SE;
  return S.K == Symbol::State && SE.isSCEVable(S.Ty) &&
         isa<SCEVAddRecExpr>(SE.getSCEV(S.Origin));
}

Form Inductions::enter(PHINode &Phi) {
  SymbolId Carrier = Symbols.intern({Symbol::State, Phi.getType(), &Phi});
  if (!Hypotheses.contains(Carrier)) {
    Hypothesis &H = hypothesisFor(Carrier);
    Value *Next = Phi.getIncomingValueForBlock(W.Facts.L.getLoopLatch());
    if (std::optional<Polynomial> Step = W.Values.stepOf(Phi, W.Facts.L)) {
      H.Step = *Step;
      H.Plain = true;
    } else if (!W.Facts.steers(&Phi) && !isa<LoadInst>(Next)) {
      H.K = Hypothesis::Varying;
    } else {
      H.Plain = isPlainInduction(Carrier);
    }
  }
  return enter(Carrier, [this, &Phi] {
    return W.Values.formOf(
        Phi.getIncomingValueForBlock(W.Facts.L.getLoopLatch()));
  });
}

Form Inductions::enter(SymbolId Carrier, std::function<Form()> AtLatch) {
  auto [At, Added] = Uses.try_emplace(Carrier);
  if (!Added)
    return At->second.AtTop;
  if (!hypothesisFor(Carrier).Plain)
    W.Values.markConditionalIV(Carrier);
  At->second = {formAtTop(Carrier),
                KnownBits(Symbols.widthOf(Symbols[Carrier].Ty)),
                std::move(AtLatch)};
  return At->second.AtTop;
}

Form Inductions::formAtTop(SymbolId Carrier) {
  Hypothesis &H = hypothesisFor(Carrier);
  Type *Ty = Symbols[Carrier].Ty;
  std::optional<Polynomial> Gain =
      H.Step.times(Polynomial::symbol(W.Iteration));
  if (!Gain)
    H.K = Hypothesis::Varying;
  if (H.K == Hypothesis::Varying)
    return Symbols.make({Symbol::Varying, Ty, nullptr, 0, Carrier});

  Form Result = H.Start;
  if (H.TagWidth) {
    W.require(H.Start.Sum, APInt(H.TagWidth, H.Tag), IfFails::Retry);
    Form Payload = Symbols.operation(
        Instruction::AShr, Ty,
        {Symbols.formOf(Carrier), Symbols.integer(Ty, H.TagWidth)});
    Result.Sum = Payload.Sum * (int64_t(1) << H.TagWidth) + H.Tag;
  }
  Result.Sum = Result.Sum + *Gain;
  Result.ZeroExact &= Gain->isZero() || Symbols.widthOf(Ty) == 64;
  return Result;
}

void Inductions::noteTag(const Polynomial &Start, const KnownBits &Bits) {
  constexpr unsigned MaxTagWidth = 3;
  APInt Mask = Bits.Zero | Bits.One;
  SymbolId Carrier = Start.asSymbol();
  if (!Uses.contains(Carrier) || !Mask.isMask() ||
      Mask.countr_one() > MaxTagWidth || !Symbols[Carrier].Ty->isIntegerTy() ||
      Symbols.widthOf(Symbols[Carrier].Ty) < 8)
    return;
  Hypothesis &H = Hypotheses[Carrier];
  if (H.K != Hypothesis::Stepping || H.NoTag || H.TagWidth ||
      !H.Step.dividedBy(Mask.getZExtValue() + 1))
    return;
  H.TagWidth = Mask.countr_one();
  H.Tag = Bits.One.getZExtValue();
  W.repeat();
}

SymbolId Inductions::carrierKeeping(const Form &F, uint64_t Mask) const {
  for (auto &[Carrier, U] : Uses)
    if (const Hypothesis &H = Hypotheses.at(Carrier);
        U.AtTop == F && H.K == Hypothesis::Varying && !(H.LostBits & Mask))
      return Carrier;
  return 0;
}

void Inductions::assumeBits(SymbolId Carrier, const KnownBits &Bits) {
  KnownBits &Assumed = Uses[Carrier].Assumed;
  Assumed = Assumed.unionWith(Bits);
}

bool Inductions::hasAssumedBits() const {
  return any_of(Uses, [&](auto &Entry) {
    return Hypotheses.at(Entry.first).TagWidth ||
           !Entry.second.Assumed.isUnknown();
  });
}

SmallVector<Value *> Inductions::constantPhis() const {
  SmallVector<Value *> Found;
  for (auto &[Carrier, U] : Uses)
    if (Symbols[Carrier].K == Symbol::State && Symbols.isFixed(U.AtTop.Sum))
      Found.push_back(Symbols[Carrier].Origin);
  return Found;
}

void Inductions::justifyBits(Hypothesis &H, const Use &U, const Form &Next) {
  if (!U.Assumed.getBitWidth() || U.Assumed.isUnknown())
    return;
  KnownBits Kept = W.Values.knownBits(Next).intersectWith(U.Assumed);
  APInt Lost = (U.Assumed.Zero | U.Assumed.One) & ~(Kept.Zero | Kept.One);
  H.LostBits |= Lost.getZExtValue();
  if (!Lost.isZero())
    W.repeat();
}

/// Whether \p Next is the carrier's form for the following iteration.
bool Inductions::confirm(SymbolId Carrier, const Use &U, const Form &Next) {
  Hypothesis &H = Hypotheses[Carrier];
  unsigned Width = Symbols.widthOf(Next.Ty);
  Form Expected = U.AtTop;
  Expected.Sum = Expected.Sum + H.Step;
  Expected = W.Values.withPins(Expected);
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
    IfFails Failure = OwnStart || H.Plain ? IfFails::GiveUp : IfFails::Retry;
    if (!W.require((OwnStart && Next.Ty->isPointerTy() ? H.Start.Sum : First) -
                       Earlier,
                   APInt(Width, 0), Failure))
      return false;
    bool Reloaded = Symbols[Next.Sum.asSymbol()].K == Symbol::Content;
    if (Next.Base && !Reloaded &&
        !W.require(H.Start.Sum, ConstantRange(APInt(Width, 0)).inverse(),
                   Failure))
      return false;
    if (Reloaded ? Next.Ty->isPointerTy() && !startsAsLoadOf(Carrier, Next)
                 : !W.Predictor.atFirstIteration(First - Earlier).isZero())
      W.P.Warmup = std::max(W.P.Warmup, 1U);
    // The window on the start is only modulo the width, so the test below must
    // not take the step for exact.
    Error = OwnStart ? Polynomial(1) : Error;
  }

  // A narrow counter is its own extension only if its step cannot wrap.
  if (Width && Width < 64 && H.Start.SignExact && !H.Step.isZero() &&
      !(Next.SignExact && Error.isZero())) {
    H.Start.SignExact = H.Start.ZeroExact = false;
    W.repeat();
  }
  return true;
}

bool Inductions::mayTrail(SymbolId Carrier, const Form &Next) const {
  const Symbol &S = Symbols[Carrier];
  bool Reloaded = Symbols[Next.Sum.asSymbol()].K == Symbol::Content;
  if (!options().Carried && !Reloaded)
    return false;
  if (!Symbols.widthOf(S.Ty))
    return Reloaded && (S.Ty->isFloatTy() || S.Ty->isDoubleTy());
  if (S.K == Symbol::State && !W.Facts.steers(S.Origin) && !Reloaded)
    return false;
  if (!S.Ty->isPointerTy() || Next.Sum.isZero())
    return true;
  if (S.K == Symbol::State && !Reloaded) {
    SmallVector<const Value *> Objects;
    getUnderlyingObjects(S.Origin, Objects);
    // The entry refuses a null start.
    erase_if(Objects, IsaPred<ConstantPointerNull>);
    return Objects.size() == 1 && W.Facts.L.isLoopInvariant(Objects.front());
  }
  // GVN turns a reload into a phi of two loads. Once an iteration has run, or
  // if both read the same cell, the phi is a copy of that cell.
  return Reloaded && S.K == Symbol::State &&
         (isa<LoadInst>(cast<PHINode>(S.Origin)->getIncomingValueForBlock(
              W.Facts.L.getLoopLatch())) ||
          startsAsLoadOf(Carrier, Next));
}

bool Inductions::startsAsLoadOf(SymbolId Carrier, const Form &Content) const {
  return isReloadOf(Symbols[Carrier].Origin, [&](Value *Pointer) {
    return W.Values.formOf(Pointer) ==
           Symbols[Content.Sum.asSymbol()].Operands[0];
  });
}

void Inductions::revise(SymbolId Carrier, const Use &U, const Form &Next) {
  Hypothesis &H = Hypotheses[Carrier];
  W.repeat();
  auto IsOwn = [&](SymbolId Id) { return Id == Carrier; };
  auto IsLoaded = [&](SymbolId Id) { return Symbols[Id].K == Symbol::Content; };
  unsigned Width = Symbols.widthOf(Next.Ty);
  Form Top = W.Values.withPins(U.AtTop);
  Polynomial Gain = (Next.Sum - Top.Sum).wrapped(Width ? Width : 64);
  bool Tagged = H.TagWidth, CanRevise = H.Revisions++ < MaxRevisions;
  H.Start = Symbols.formOf(Carrier);
  H.Plain = isPlainInduction(Carrier);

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
  Polynomial Step = Next.Sum.coefficient(W.Iteration);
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
        Phi->getIncomingValueForBlock(W.Facts.L.getLoopLatch()));
    bool IsJoin =
        isa_and_nonnull<PHINode>(Left) && Left->getParent() != Phi->getParent();
    // `before = i` trails in the original too; `if (c) last = i` may not.
    H.Plain =
        !IsJoin && !isa_and_nonnull<SelectInst>(Left) && (!Left || Width > 1);
  }
  // The entry needs the start before it has loaded anything.
  if (!Symbols.dependsOn(Earlier, IsLoaded) && !Next.Base)
    H.Start = Symbols.integer(Next.Ty, Earlier);
  else if (Next.Ty->isPointerTy())
    H.Start = Symbols.operation(Instruction::Freeze, Next.Ty, {H.Start});
}

void Inductions::justify() {
  for (auto &[Carrier, U] : to_vector(Uses)) {
    // A cell that is written before it is read carries nothing.
    if (Symbols[Carrier].K == Symbol::Content && !W.P.loads(Carrier))
      continue;
    Hypothesis &H = Hypotheses[Carrier];
    Form Next = U.AtLatch();
    if (H.K == Hypothesis::Varying)
      justifyBits(H, U, Next);
    else if (!confirm(Carrier, U, Next))
      revise(Carrier, U, Next);
  }
}
