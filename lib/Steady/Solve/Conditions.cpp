//===- Conditions.cpp - Decides conditions for the steady loop ------------===//

#include "Steady/Solve/Conditions.h"

#include "Steady/Solve/Ranges.h"
#include "Support/Options.h"

#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;

static constexpr unsigned MaxDepth = 32;

/// The latch's windows fail on the last iteration, so no fact may rest on them.
void ConditionSolver::pin(const Form &Condition, bool Truth, IfFails Failure) {
  if (Failure != IfFails::LoopEnds)
    W.Values.pin(Condition.Sum.asSymbol(), -int64_t(Truth));
}

bool ConditionSolver::assumeInvariant(const Form &Condition, bool Truth,
                                      IfFails Failure) {
  if (!options().Invariant ||
      !W.require(Condition.Sum, APInt(1, Truth), Failure))
    return false;
  if (Failure != IfFails::LoopEnds)
    Tags.learn(Condition, Truth, /*OnEntry=*/true);
  if (Symbols.asOperation(Condition))
    pin(Condition, Truth, Failure);
  return true;
}

std::optional<bool> ConditionSolver::decideCompare(const Form &Condition,
                                                   Prediction Use,
                                                   IfFails Failure) {
  const Symbol &Compare = *Symbols.asOperation(Condition);
  auto Pred = CmpInst::Predicate(Compare.Detail);
  Form Left = W.Values.withPins(Compare.Operands[0]);
  Form Right = W.Values.withPins(Compare.Operands[1]);
  auto Side = W.Predictor.sideOf(Pred, Left.Sum - Right.Sum, Use);
  if (!Side)
    return std::nullopt;
  auto [Truth, LastsToEnd] = *Side;
  if (LastsToEnd && Failure == IfFails::Retry)
    Failure = IfFails::GiveUp;
  W.Predictor.HasAssumedTag |= Pred == CmpInst::ICMP_EQ && Truth &&
                               Use.shunsSlowPath() && Left.Ty->isIntegerTy() &&
                               Right.Sum.isConstant() &&
                               Symbols[Left.Sum.asSymbol()].K != Symbol::Input;
  if (Symbols.isFixed(Left.Sum) && Symbols.isFixed(Right.Sum))
    return assumeInvariant(Condition, Truth, Failure) ? std::optional(Truth)
                                                      : std::nullopt;
  if (!Ranges(W, Failure)
           .assume(Truth ? Pred : CmpInst::getInversePredicate(Pred), Left,
                   Right))
    return std::nullopt;
  pin(Condition, Truth, Failure);
  return Truth;
}

/// Overflow flags, tag tests, and invariant conditions of any kind.
std::optional<bool> ConditionSolver::decideOther(const Form &Condition,
                                                 Prediction Use,
                                                 IfFails Failure) {
  bool Fixed = Symbols.isFixed(Condition.Sum);
  if (const Symbol *Flag =
          Symbols.asOperation(Condition, Instruction::ExtractValue)) {
    if (Use.K >= Prediction::AvoidsCall && Use.Truth)
      return std::nullopt;
    if (Fixed ? !assumeInvariant(Condition, false, Failure)
              : !Ranges(W, Failure).assumeNoOverflow(Flag->Operands[0]))
      return std::nullopt;
    pin(Condition, false, Failure);
    return false;
  }
  if (Failure == IfFails::LoopEnds)
    return std::nullopt;
  // Of `(sum & x[i] & 1) != 0`, the part about sum is worth assuming if the
  // rest stays as a guard.
  bool Partly = Use.K >= Prediction::AvoidsCall;
  if (!Fixed && !Partly && !Tags.canAssume(Condition, Use.Truth))
    return std::nullopt;
  std::optional<bool> Truth = W.Predictor.truthOf(Condition, Use);
  if (!Truth)
    return std::nullopt;
  bool Assumed = Fixed ? assumeInvariant(Condition, *Truth, Failure)
                       : Tags.assume(Condition, *Truth, Failure);
  W.Predictor.HasAssumedTag |= Use.shunsSlowPath() && Carriers.hasAssumedBits();
  return Assumed ? Truth : std::nullopt;
}

bool ConditionSolver::dependsOnData(const Form &Condition) const {
  return Symbols.dependsOn(Condition.Sum, [&](SymbolId Id) {
    return Symbols[Id].K == Symbol::Varying;
  });
}

std::optional<bool> ConditionSolver::decideLogic(const Symbol &Logic,
                                                 Prediction Use,
                                                 IfFails Failure,
                                                 unsigned Depth) {
  // One operand with this value settles the whole.
  bool Settling = Logic.Opcode == Instruction::Or;
  bool OneSuffices = Use.Truth == Settling;
  std::optional<bool> Truths[2];
  auto Ask = [&](unsigned N, Prediction Part) {
    if (!Truths[N])
      Truths[N] = decide(Logic.Operands[N], Part, Failure, Depth + 1);
    return Truths[N] == Settling;
  };
  // First ask what the operands say for themselves.
  if (OneSuffices || Use.K != Prediction::StaysInLoop)
    if (Ask(0, Use.atMost(Prediction::None)) ||
        Ask(1, Use.atMost(Prediction::None)))
      return Settling;
  for (unsigned N : {0, 1}) {
    // That `i < m && a[i]` is likely to be false says nothing about `i < m`.
    bool Open = OneSuffices && !Truths[1 - N];
    if (Use.K == Prediction::None ||
        (Open && dependsOnData(Logic.Operands[1 - N])))
      continue;
    if (Ask(N, Open ? Use.atMost(Prediction::AvoidsCall) : Use))
      return Settling;
  }
  if (Truths[0] && Truths[1])
    return !Settling;
  return std::nullopt;
}

std::optional<bool> ConditionSolver::decideAnew(const Form &Condition,
                                                Prediction Use, IfFails Failure,
                                                unsigned Depth) {
  const Symbol *Op = Symbols.asOperation(Condition);
  switch (Op ? Op->Opcode : 0) {
  case Instruction::Freeze: {
    std::optional<bool> Truth =
        decide(Op->Operands[0], Use, Failure, Depth + 1);
    // If the operand is poison, all other users must get the same answer.
    if (Truth)
      pin(Condition, *Truth, Failure);
    return Truth;
  }
  case Instruction::Xor:
    if (Op->Operands[1].Sum.isConstant()) {
      std::optional<bool> Truth =
          decide(Op->Operands[0], !Use, Failure, Depth + 1);
      return Truth ? std::optional(!*Truth) : Truth;
    }
    break;
  case Instruction::And:
  case Instruction::Or:
    // An invariant `a || b` that must hold is tested whole: either may be why.
    if (!Op->Fixed || Use.K < Prediction::AvoidsCall ||
        Use.Truth != (Op->Opcode == Instruction::Or))
      return decideLogic(*Op, Use, Failure, Depth);
    break;
  case Instruction::ICmp:
    if (Symbols.widthOf(Op->Operands[0].Ty) &&
        Symbols.isAffine(Op->Operands[0].Sum) &&
        Symbols.isAffine(Op->Operands[1].Sum) &&
        !Symbols.asOperation(Op->Operands[0], Instruction::And))
      return decideCompare(Condition, Use, Failure);
    if (auto Pred = CmpInst::Predicate(Op->Detail);
        Use.K >= Prediction::AvoidsCall && !Op->Fixed &&
        Ranges(W, Failure)
            .assumeBelowQuotient(Use.Truth ? Pred
                                           : CmpInst::getInversePredicate(Pred),
                                 Op->Operands[0], Op->Operands[1]))
      return Use.Truth;
    break;
  default:
    break;
  }
  return decideOther(Condition, Use, Failure);
}

std::optional<bool> ConditionSolver::decide(const Form &Condition,
                                            Prediction Use, IfFails Failure,
                                            unsigned Depth) {
  if (KnownBits Bits = W.Values.knownBits(Condition); Bits.isConstant())
    return Bits.isAllOnes();
  if (Depth > MaxDepth || !Symbols.Steps.spend())
    return std::nullopt;
  if (!Depth)
    Answers.clear();
  std::tuple Key(Condition.Sum, Use.K, Use.Truth);
  if (auto At = Answers.find(Key); At != Answers.end())
    return At->second;
  return Answers[Key] = decideAnew(Condition, Use, Failure, Depth);
}

std::optional<bool> ConditionSolver::decide(const Form &Condition,
                                            Prediction Use) {
  bool IsCheck = Use.K == Prediction::StaysInLoop;
  return decide(Condition, Use, IsCheck ? IfFails::GiveUp : IfFails::Retry, 0);
}

bool ConditionSolver::closeLoop(const Form &Condition, Prediction Stay) {
  if (W.Values.knownBits(Condition).isConstant() ||
      Symbols.isFixed(Condition.Sum))
    return false;
  return W.tentatively([&] {
    return decide(Condition, Stay, IfFails::LoopEnds, 0) == Stay.Truth;
  });
}

BasicBlock *ConditionSolver::decide(SwitchInst &Switch) {
  Form Selector = W.Values.formOf(Switch.getCondition());
  if (!Symbols.widthOf(Selector.Ty))
    return nullptr;
  Selector = W.Values.sharpen(Selector);
  auto Tests = W.Predictor.predict(Switch, Selector);
  if (!Tests)
    return nullptr;
  for (auto [Case, Use] : *Tests) {
    Form Equal = Symbols.operation(
        Instruction::ICmp, Type::getInt1Ty(Switch.getContext()),
        {Selector, W.Values.formOf(Case)}, CmpInst::ICMP_EQ);
    std::optional<bool> Truth = decide(Equal, Use);
    if (!Truth)
      return nullptr;
    if (*Truth) {
      W.P.Premises.push_back({Premise::Equals, Switch.getCondition(), Case});
      return Switch.findCaseValue(Case)->getCaseSuccessor();
    }
  }
  return Switch.getDefaultDest();
}
