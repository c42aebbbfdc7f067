//===- Walk.cpp - What all kinds of assumption share ----------------------===//

#include "Steady/Solve/Walk.h"

#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace froe;

Walk::Walk(const LoopFacts &Facts, SymbolTable &Symbols, const Policy &Rules)
    : Facts(Facts), Symbols(Symbols), Rules(Rules), Values(Symbols, Facts.L),
      Iteration(Symbols.counterOf(Facts.L)),
      Predictor(Facts, Symbols, Values, Rules), Aliases(Facts, Symbols.Steps),
      P{AccessTree(Symbols, Facts.L, Facts.A.LI)} {}

void Walk::begin() {
  P = Plan{AccessTree(Symbols, Facts.L, Facts.A.LI)};
  Values.restart();
  Predictor.beginWalk();
  Unsettled = false;
}

bool Walk::mayBeChangedByCalls(const Polynomial &Sum) const {
  return Facts.hasCalls() && Symbols.dependsOn(Sum, [&](SymbolId Id) {
    return Symbols[Id].K == Symbol::Content;
  });
}

/// Whether a subject that is outside \p W now may be about to step into it.
static bool mayEnter(const Window &W, const Polynomial &Step) {
  if (!Step.isConstant())
    return true;
  const APInt &Behind =
      Step.offset() > 0 ? W.Allowed.getLower() : W.Allowed.getUpper();
  return !Step.isZero() && Behind.getSignificantBits() <= 24;
}

bool Walk::require(const Polynomial &Subject, const ConstantRange &Allowed,
                   IfFails Failure) {
  assert(Symbols.isAffine(Subject) && "the entry could not compute this");
  if (Allowed.isFullSet() || Allowed.isEmptySet())
    return Allowed.isFullSet();
  Symbols.Steps.spend(P.Windows.size() / 8);
  Window New = Window::of(Subject, Allowed);
  if (New.Subject.isConstant())
    return New.Allowed.contains(APInt(Allowed.getBitWidth(), 0));
  New.Site = Site;
  New.Closing = Failure == IfFails::LoopEnds;
  bool IsConditional = Values.usesConditionalIV(New.Subject);
  New.IsSettled =
      !IsConditional && !Symbols.dependsOn(New.Subject, [&](SymbolId Id) {
        return Id == Iteration || Symbols[Id].K == Symbol::State;
      });
  New.Transient = Failure == IfFails::Retry &&
                  (mayEnter(New, New.Subject.coefficient(Iteration)) ||
                   (P.Repeats && !New.IsSettled) || IsConditional ||
                   mayBeChangedByCalls(New.Subject));
  New.IsForeseeable = New.Subject.mentions(Iteration) && !IsConditional &&
                      !P.Repeats && !mayBeChangedByCalls(New.Subject);
  if (New.Subject.mentions(Iteration))
    LatestMoving = New;
  // One window can serve two neighbouring fields, if it refuses the gap between
  // them too. A pointer from elsewhere is unlikely to land in that gap, but an
  // index may well stay there: that is where the object keeps its buffer.
  bool IsDistance = New.Subject.mentions(
      [&](SymbolId Id) { return Symbols[Id].Ty->isPointerTy(); });
  for (Window &Old : P.Windows)
    if (Window Both = Old; Both.absorb(New, IsDistance ? 64 : 8)) {
      if (Both.Allowed.isEmptySet())
        return false;
      Old = Both;
      return true;
    }
  P.Windows.push_back(New);
  return true;
}

bool Walk::requireApart(const Access &A, const Access &B, int64_t Travel) {
  std::optional<Separation> Apart = separationOf(A, B, Symbols, Travel);
  if (!Apart)
    return false;
  const Polynomial &Distance = Apart->Distance;
  // A store that walks over a cell of its own array soon leaves it behind.
  bool WalksOver = A.Address.Base == B.Address.Base && !Travel &&
                   Distance.mentions(Iteration);
  // A short std::string lies within its own header, until a call moves it.
  bool MayMove = Facts.hasCalls() && (mayBeChangedByCalls(Distance) ||
                                      Values.usesConditionalIV(Distance));
  if (!require(Distance, Apart->Allowed,
               WalksOver || MayMove ? IfFails::Retry : IfFails::GiveUp))
    return false;
  if (!Distance.isConstant())
    P.Premises.push_back({Premise::Apart, A.Pointer, B.Pointer});
  return true;
}
