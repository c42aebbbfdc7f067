//===- Selects.cpp - Selects that always pick one arm ---------------------===//
//
// `x > 0 ? x - 1 : 0` is `x - 1` for as long as `x > 0` holds.
//
// Refused: a select among invariants, which LLVM hoists whole; and an `and` or
// `or`, which is decided where it is used and its likely way is known.
//
//===----------------------------------------------------------------------===//

#include "Steady/Solve/Assumption.h"

#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;

namespace {
struct Selects : Assumption {
  using Assumption::Assumption;
  std::optional<Form> visit(Instruction &I) override;
};
} // namespace

std::optional<Form> Selects::visit(Instruction &I) {
  auto *Select = dyn_cast<SelectInst>(&I);
  if (!Select || !Select->getCondition()->getType()->isIntegerTy())
    return std::nullopt;
  Form Condition = Values.formOf(Select->getCondition());
  Form True = Values.formOf(Select->getTrueValue());
  Form False = Values.formOf(Select->getFalseValue());
  bool Fixed = Symbols.isFixed(Condition.Sum + True.Sum) &&
               Symbols.isFixed(False.Sum) &&
               !Values.usesConditionalIV(Condition.Sum);
  bool Logical =
      I.getType()->isIntegerTy(1) && (isa<Constant>(Select->getTrueValue()) ||
                                      isa<Constant>(Select->getFalseValue()));
  if (Logical || (Fixed && !Condition.Sum.isConstant()))
    return std::nullopt;
  std::optional<bool> Truth = Conditions.decide(
      Condition, W.Predictor.predict(*Select, Condition, True, False));
  if (!Truth)
    return std::nullopt;
  W.P.Picks[Select] = *Truth;
  W.P.Premises.push_back(
      {*Truth ? Premise::Holds : Premise::Fails, Select->getCondition()});
  return *Truth ? True : False;
}

std::unique_ptr<Assumption> froe::createSelects(const Assumption::Context &C) {
  return std::make_unique<Selects>(C);
}
