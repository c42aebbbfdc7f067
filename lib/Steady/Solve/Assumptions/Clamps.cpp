//===- Clamps.cpp - Clamps that do not bite -------------------------------===//
//
// `min(i + 1, n - 1)` is `i + 1` for as long as `i + 1 <= n - 1`. The same goes
// for `max`, `abs` and saturating arithmetic.
//
// Refused: operands that are not affine, or of which neither moves.
//
//===----------------------------------------------------------------------===//

#include "Steady/Solve/Assumption.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

namespace {
struct Clamps : Assumption {
  using Assumption::Assumption;
  std::optional<Form> visit(Instruction &I) override;
};
} // namespace

std::optional<Form> Clamps::visit(Instruction &Inst) {
  bool IsAbs = match(&Inst, m_Intrinsic<Intrinsic::abs>());
  if ((!IsAbs && !isa<MinMaxIntrinsic, SaturatingInst>(Inst)) ||
      Symbols.widthOf(Inst.getType()) < 2)
    return std::nullopt;
  auto &I = cast<IntrinsicInst>(Inst);
  Type *Ty = I.getType();
  Form A = Values.formOf(I.getArgOperand(0));
  Form B = IsAbs ? Symbols.integer(Ty, 0) : Values.formOf(I.getArgOperand(1));
  if (!Symbols.isAffine(A.Sum) || !Symbols.isAffine(B.Sum) ||
      (!Values.isMoving(A.Sum) && !Values.isMoving(B.Sum)))
    return std::nullopt;

  auto Choose = [&](CmpInst::Predicate Pred, bool Likely, const Form &IfTrue,
                    const Form &IfFalse) -> std::optional<Form> {
    Form Condition = Symbols.operation(
        Instruction::ICmp, Type::getInt1Ty(I.getContext()), {A, B}, Pred);
    std::optional<bool> Truth = Conditions.decide(
        Condition, {W.Predictor.strengthAt(I), Likely, &I, false});
    if (!Truth)
      return std::nullopt;
    const Form &Result = *Truth ? IfTrue : IfFalse;
    if (Result == A || Result == B)
      W.P.Premises.push_back(
          {Premise::Equals, &I, I.getArgOperand(Result == A ? 0 : 1)});
    return Result;
  };
  Form Difference = Symbols.integer(Ty, A.Sum - B.Sum);
  if (IsAbs)
    return Choose(CmpInst::ICMP_SGE, true, A, Symbols.integer(Ty, A.Sum * -1));
  if (auto *MinMax = dyn_cast<MinMaxIntrinsic>(&I)) {
    // Either operand will do when they are equal: that goes to the moving one.
    bool First = Values.isMoving(A.Sum);
    CmpInst::Predicate Pred = MinMax->getPredicate();
    // `min(remaining, size)` is `size` for every chunk but the last.
    const Form &Moving = First ? A : B, &Size = First ? B : A;
    Polynomial Step = Moving.Sum.coefficient(W.Iteration);
    bool IsTakenFromIt = any_of(I.users(), [&](User *U) {
      return match(U, m_Sub(m_Specific(I.getArgOperand(!First)),
                            m_Specific(&I))) &&
             Values.usesConditionalIV(Moving.Sum);
    });
    bool IsChunk =
        Size.Sum.isConstant()
            ? Size.Sum.offset() > 0 && Step.isConstant() &&
                  Step.offset() <= 0 &&
                  (Step.offset() || Values.usesConditionalIV(Moving.Sum))
            : Step == Size.Sum * -1 || IsTakenFromIt;
    First ^= ICmpInst::isLT(Pred) && (IsChunk || W.Rules.ReachesLimits);
    return Choose(First ? CmpInst::getNonStrictPredicate(Pred) : Pred, First, A,
                  B);
  }
  if (I.getIntrinsicID() == Intrinsic::usub_sat)
    return Choose(CmpInst::ICMP_UGE, true, Difference, Symbols.integer(Ty, 0));
  auto &Saturating = cast<SaturatingInst>(I);
  unsigned Opcode = Saturating.getBinaryOp();
  if (!Ranges(W, IfFails::GiveUp)
           .assumeNoOverflow(Opcode, Saturating.isSigned(), A, B))
    return std::nullopt;
  return Opcode == Instruction::Add ? Symbols.integer(Ty, A.Sum + B.Sum)
                                    : Difference;
}

std::unique_ptr<Assumption> froe::createClamps(const Assumption::Context &C) {
  return std::make_unique<Clamps>(C);
}
