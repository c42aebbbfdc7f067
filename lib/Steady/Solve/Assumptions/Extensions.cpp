//===- Extensions.cpp - Narrow indices that do not wrap -------------------===//
//
// In `a[(uint8_t)(i + 1)]` the index is the 64-bit `i0 + 1 + k`, for as long as
// that fits in a byte. A condition that is used as a number becomes a constant.
//
// Refused: values that steer nothing, and those that would wrap again too soon.
//
//===----------------------------------------------------------------------===//

#include "Steady/Solve/Assumption.h"

#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;

namespace {
struct Extensions : Assumption {
  using Assumption::Assumption;
  std::optional<Form> visit(Instruction &I) override;
};
} // namespace

std::optional<Form> Extensions::visit(Instruction &I) {
  if (!isa<SExtInst, ZExtInst>(I) || Symbols.widthOf(I.getType()) < 2)
    return std::nullopt;
  Form From = Values.formOf(I.getOperand(0));
  unsigned Width = Symbols.widthOf(From.Ty);
  bool Signed = isa<SExtInst>(I);
  if (Width == 1) {
    // A condition used as a number: `i += i < n`.
    Prediction Use{W.Facts.steers(&I) ? Prediction::Hint : Prediction::None,
                   true, &I, false};
    if (Symbols.isFixed(From.Sum) && !Values.usesConditionalIV(From.Sum))
      return std::nullopt;
    std::optional<bool> Truth = Conditions.decide(From, Use);
    if (!Truth)
      return std::nullopt;
    return Symbols.integer(I.getType(), Signed ? -int(*Truth) : int(*Truth));
  }
  Ranges Must(W, IfFails::GiveUp);
  bool NonNegative = !Signed && I.hasNonNeg();
  if (!W.Facts.steers(&I) || !Values.isMoving(From.Sum) ||
      (NonNegative && From.SignExact) ||
      (Width < 32 && !(Signed ? From.SignExact : From.ZeroExact) &&
       !Must.assumeLongLap(From.Sum, uint64_t(1) << Width)))
    return std::nullopt;
  std::optional<Polynomial> Wide = Must.widen(From, Signed);
  if (!Wide || Wide->isConstant())
    return std::nullopt;
  return Form{*Wide, I.getType(), 0, /*SignExact=*/true,
              /*ZeroExact=*/!Signed || Symbols.widthOf(I.getType()) == 64};
}

std::unique_ptr<Assumption>
froe::createExtensions(const Assumption::Context &C) {
  return std::make_unique<Extensions>(C);
}
