//===- Conditions.cpp - Comparisons and loop counts as bounds -------------===//

#include "Lanes/Solve/Conditions.h"
#include "Support/Compat.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;
using namespace froe::lanes;

/// Two numbers of so many bits can be added or subtracted within 64.
static constexpr unsigned SafeBits = 61;
static constexpr unsigned MaxConditionDepth = 6;

static int64_t greatest(unsigned Width) {
  return maxIntN(std::min(Width, SafeBits));
}

void Conditions::require(const Polynomial &Value, int64_t Least, int64_t Most) {
  if (!Value.isConstant() || Value.offset() < Least || Value.offset() > Most)
    N.Bounds.push_back({Value, Least, Most, &Site});
}

void Conditions::requireNatural(const Form &F) {
  require(F.Sum, 0, greatest(Symbols.widthOf(F.Ty)));
}

Polynomial Conditions::extend(const Form &F, bool Signed) {
  unsigned Width = Symbols.widthOf(F.Ty);
  if (Width < SafeBits &&
      (F.Sum.isConstant() || (Signed ? F.SignExact : F.ZeroExact)))
    return Symbols.extend(F, Signed);
  if (Signed)
    require(F.Sum, -greatest(Width) - 1, greatest(Width));
  else
    require(F.Sum, 0, greatest(Width + 1));
  return F.Sum;
}

std::optional<Conditions::Comparison> Conditions::comparisonOf(Value *Condition,
                                                               bool Wanted) {
  auto *Compare = dyn_cast<ICmpInst>(Condition);
  unsigned Width =
      Compare ? Symbols.widthOf(Compare->getOperand(0)->getType()) : 0;
  if (Width < 8)
    return std::nullopt;
  Comparison C{Wanted ? Compare->getPredicate()
                      : Compare->getInversePredicate(),
               Values.formOf(Compare->getOperand(0)),
               Values.formOf(Compare->getOperand(1)), Width};
  if (ICmpInst::isGT(C.Holds) || ICmpInst::isGE(C.Holds)) {
    C.Holds = CmpInst::getSwappedPredicate(C.Holds);
    std::swap(C.Left, C.Right);
  }
  return C;
}

/// For an ordering: a number that is negative just when it fails.
Polynomial Conditions::marginOf(const Comparison &C) {
  bool Signed = CmpInst::isSigned(C.Holds);
  Polynomial Left = extend(C.Left, Signed);
  return extend(C.Right, Signed) - Left - CmpInst::isStrictPredicate(C.Holds);
}

bool Conditions::assumeComparison(const Comparison &C) {
  Polynomial Difference = (C.Right.Sum - C.Left.Sum).wrapped(C.Width);
  auto Moving = find_if(Difference.terms(), [&](const Polynomial::Term &T) {
    return any_of(T.Factors, [&](SymbolId Id) {
      return Symbols[Id].K == Symbol::Counter;
    });
  });
  if (Moving == Difference.terms().end() || C.Holds == CmpInst::ICMP_EQ)
    return false;
  if (C.Holds != CmpInst::ICMP_NE)
    require(marginOf(C), 0, greatest(64) * 4);
  else // A counter that must not reach a value is on its way there.
    require(Difference * (Moving->Scale < 0 ? 1 : -1), 1, greatest(C.Width));
  return true;
}

bool Conditions::assumeNoOverflow(Value *Flag) {
  WithOverflowInst *Checked;
  if (!match(Flag, m_ExtractValue<1>(m_WithOverflowInst(Checked))))
    return false;
  Form A = Values.formOf(Checked->getLHS()),
       B = Values.formOf(Checked->getRHS());
  unsigned Width = Symbols.widthOf(A.Ty);
  if (Width < 8)
    return false;
  bool Signed = Checked->isSigned();
  Polynomial Left = extend(A, Signed), Right = extend(B, Signed);
  std::optional<Polynomial> Result =
      Checked->getBinaryOp() == Instruction::Add ? Left + Right : Left - Right;
  if (Checked->getBinaryOp() == Instruction::Mul) {
    // The product must not wrap in 64 bits either.
    for (const Polynomial &Factor : {Left, Right})
      require(Factor, INT32_MIN, INT32_MAX);
    Result = Left.times(Right);
  }
  if (Result)
    extend({*Result, A.Ty}, Signed);
  return Result && !Result->isConstant();
}

void Conditions::assume(Value *Condition, bool Wanted, unsigned Depth) {
  Form Own = Values.formOf(Condition);
  if (!Symbols.isFixed(Own.Sum) && Depth < MaxConditionDepth) {
    Value *A, *B;
    if (match(Condition, m_Not(m_Value(A))))
      return assume(A, !Wanted, Depth + 1);
    if (match(Condition, m_Freeze(m_Value(A))))
      return assume(A, Wanted, Depth + 1);
    if (Wanted ? match(Condition, m_LogicalAnd(m_Value(A), m_Value(B)))
               : match(Condition, m_LogicalOr(m_Value(A), m_Value(B)))) {
      assume(A, Wanted, Depth + 1);
      return assume(B, Wanted, Depth + 1);
    }
    std::optional<Comparison> C = comparisonOf(Condition, Wanted);
    if (C ? assumeComparison(*C) : !Wanted && assumeNoOverflow(Condition))
      return;
  }
  if (!Symbols.isFixed(Own.Sum))
    Own = Values.varying(Condition);
  int64_t Extended = Wanted ? -1 : 0;
  require(Symbols.extend(Own, /*Signed=*/true), Extended, Extended);
}

bool Conditions::isSameInAllLanes() {
  std::optional<Comparison> C = comparisonOf(&Site, true);
  auto IsClosed = [&](const Form &F) {
    return !Symbols.has(F.Sum, Symbol::Varying);
  };
  if (!C || !IsClosed(C->Left) || !IsClosed(C->Right) ||
      !C->Left.Sum.mentions(N.Lane) ||
      (C->Right.Sum - C->Left.Sum).mentions(N.Lane))
    return false;
  if (ICmpInst::isEquality(C->Holds))
    return true;
  if (!N.isBounded(C->Left.Sum) || !N.isBounded(C->Right.Sum))
    return false;
  marginOf(*C);
  return true;
}

BrInst *Conditions::guardOf(const Loop &Own) {
  BasicBlock *Before = Own.getLoopPreheader()->getSinglePredecessor();
  auto *Guard = Before ? dyn_cast<BrInst>(Before->getTerminator()) : nullptr;
  return Guard && Guard->isConditional() ? Guard : nullptr;
}

/// Whether \p Own is skipped wherever \p Distance is negative, as the first
/// row of a triangle is.
bool Conditions::isGuarded(const Loop &Own, const Polynomial &Distance) {
  BrInst *Guard = guardOf(Own);
  if (!Guard || !N.L->contains(Guard))
    return false;
  std::optional<Comparison> C = comparisonOf(
      Guard->getCondition(), Guard->getSuccessor(0) == Own.getLoopPreheader());
  if (!C || C->Holds == CmpInst::ICMP_EQ)
    return false;
  auto Covers = [&](const Polynomial &Margin) {
    Polynomial Excess = Distance - Margin;
    return Excess.isConstant() && isUInt<16>(Excess.offset());
  };
  size_t Before = N.Bounds.size();
  if (C->Holds != CmpInst::ICMP_NE && Covers(marginOf(*C)))
    return true;
  N.Bounds.erase(N.Bounds.begin() + Before, N.Bounds.end());
  for (int64_t Sign : {1, -1})
    if (Polynomial Difference =
            ((C->Right.Sum - C->Left.Sum) * Sign).wrapped(C->Width);
        C->Holds == CmpInst::ICMP_NE && Covers(Difference - 1)) {
      require(Difference, 0, greatest(C->Width));
      return true;
    }
  return false;
}

/// `Distance / Step`, rounded down; or with \p Exactly, leaving no remainder.
std::optional<Polynomial> Conditions::stepsIn(const Polynomial &Distance,
                                              const Polynomial &Step,
                                              bool Exactly) {
  if (Step.isConstant()) {
    if (Step.offset() <= 0 || !isInt<24>(Step.offset()))
      return std::nullopt;
    if (Distance.isConstant() && !Exactly)
      return Distance.offset() / Step.offset();
    if (std::optional<Polynomial> Whole = Distance.dividedBy(Step.offset())) {
      // A multiple of a huge number can wrap to a small one.
      if (Step.offset() > 1)
        require(*Whole, -greatest(SafeBits - 24), greatest(SafeBits - 24));
      return Whole;
    }
  }
  if (!Symbols.isFixed(Distance))
    return std::nullopt;
  require(Step, 1, INT32_MAX);
  Type *Wide = Type::getInt64Ty(Site.getContext());
  auto Divide = [&](unsigned Opcode) {
    return Symbols
        .operation(
            Opcode, Wide,
            {Symbols.integer(Wide, Distance), Symbols.integer(Wide, Step)})
        .Sum;
  };
  if (Exactly)
    require(Divide(Instruction::SRem), 0, 0);
  return Divide(Instruction::SDiv);
}

std::optional<Polynomial> Conditions::extentOf(const Loop &Own) {
  auto &Latch = cast<BrInst>(Site);
  std::optional<Comparison> C =
      Latch.isConditional()
          ? comparisonOf(Latch.getCondition(),
                         Latch.getSuccessor(0) == Own.getHeader())
          : std::nullopt;
  if (!C || C->Holds == CmpInst::ICMP_EQ)
    return std::nullopt;
  SymbolId Counter = N.counterOf(Own);
  bool IsEquality = C->Holds == CmpInst::ICMP_NE;
  Polynomial Left = IsEquality ? (C->Right.Sum - C->Left.Sum).wrapped(C->Width)
                               : marginOf(*C);
  Polynomial Step = Left.coefficient(Counter) * -1;
  if (IsEquality && (Step.isConstant() ? Step.offset() < 0
                                       : Step.terms().front().Scale < 0)) {
    Left = Left * -1;
    Step = Step * -1;
  }
  Polynomial Distance = Left.substitute(Counter, 0) + (IsEquality ? 0 : Step);
  if (!Symbols.isFixed(Step) || N.movesIn(Distance, Own) ||
      !N.isBounded(Distance))
    return std::nullopt;
  // No test can be made on a count that each lane loads for itself.
  if (any_of(N.inputsOf(Distance), [&](Instruction *I) {
        return isa<LoadInst>(I) && N.accessOf(*I).Address.Sum.mentions(N.Lane);
      }))
    return std::nullopt;
  int64_t Most = greatest(C->Width + 1);
  require(Distance, isGuarded(Own, Distance) ? -Most : 0, Most);
  return stepsIn(Distance, Step, IsEquality);
}
