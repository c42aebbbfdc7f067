//===- Choice.cpp - Which way a condition goes in the steady state --------===//

#include "Steady/DryRun.h"
#include "Support/Options.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace froe;

static constexpr unsigned MaxDepth = 32;

static bool avoidsCall(Wish W) { return W.K >= Wish::Wary && W.K < Wish::Stay; }

void Chooser::restart() {
  Guesses.clear();
  Sides.clear();
  GuessesAt.clear();
  LackedEnd = HasAssumedTag = false;
}

Horizon &Chooser::horizon() {
  if (!Ends)
    Ends.emplace(Run.Symbols, Run.Values, Run.S.L);
  return *Ends;
}

Polynomial Chooser::atFirstIteration(const Polynomial &Sum) {
  return horizon().estimate(Run.Symbols.start(Sum));
}

void Chooser::noteExit(BranchInst &Exit) {
  auto *Compare = dyn_cast<ICmpInst>(Exit.getCondition());
  if (Compare &&
      horizon().addEnd(Run.Values.formOf(Compare->getOperand(0)).Sum -
                       Run.Values.formOf(Compare->getOperand(1)).Sum) &&
      LackedEnd)
    Run.again();
}

bool Chooser::spansLoop(const Polynomial &Sum, const Polynomial &Limit) {
  std::optional<Horizon::Turn> Low = horizon().turnOf(Sum);
  std::optional<Horizon::Turn> High = horizon().turnOf(Limit - Sum);
  auto IsInside = [](const std::optional<Horizon::Turn> &Turn) {
    return Turn && Turn->Where != Horizon::Turn::Unknown &&
           Turn->mostlyPositive();
  };
  LackedEnd = true;
  return IsInside(Low) && IsInside(High);
}

/// The way that \p I goes at least 15 times in 16, by its branch weights.
static std::optional<bool> likelyTruth(const Instruction &I) {
  uint64_t True, False;
  if (!extractBranchWeights(I, True, False) ||
      std::max(True, False) <= 15 * std::min(True, False))
    return std::nullopt;
  return True > False;
}

Wish Chooser::wishFor(BranchInst &Branch) const {
  const Shape &S = Run.S;
  BasicBlock *True = Branch.getSuccessor(0), *False = Branch.getSuccessor(1);
  if (S.L.contains(True) != S.L.contains(False))
    return {Wish::Stay, S.L.contains(True), &Branch};
  PathCosts T = S.pathsFrom(True), F = S.pathsFrom(False);
  std::optional<bool> Likely = likelyTruth(Branch);
  bool FewerCalls = T.FewestCalls < F.FewestCalls;
  if (T.FewestCalls != F.FewestCalls && Likely != !FewerCalls)
    return {Wish::AvoidCall, FewerCalls, &Branch};
  if (Likely)
    return {Wish::Likely, *Likely, &Branch};
  if (std::max(T.Calm, F.Calm) > 1.4 * std::min(T.Calm, F.Calm))
    return {Wish::Wary, T.Calm > F.Calm, &Branch};
  if (T.MostAccesses != F.MostAccesses)
    return {Wish::Hint, T.MostAccesses > F.MostAccesses, &Branch};
  return {Wish::Hint, T.FewestInstructions <= F.FewestInstructions, &Branch};
}

/// Vectors pick among data for less than it costs to cut a loop in two.
Wish::Kind Chooser::hintAt(const Instruction &I) const {
  return Run.S.directs(&I) || Run.Rules.IsEager ? Wish::Hint : Wish::None;
}

std::optional<bool> Chooser::guess(Guess::Kind K, Wish W) {
  if (W.K == Wish::None)
    return std::nullopt;
  // A compiler's "likely an integer" is wrong in a loop over floats.
  // And the half of a loop with more checks is no colder for that.
  if (W.K > (K == Guess::Range ? Wish::Wary : Wish::Hint) && K != Guess::Tag)
    return W.Truth;
  if (K == Guess::Plain && (Run.Rules.NoPlainGuesses || !W.MayGuessPlain))
    return std::nullopt;
  Guess New{K, W.Site, K == Guess::Tag ? 0 : GuessesAt[W.Site]++};
  Guesses.push_back(New);
  if (!is_contained(AllGuesses, New))
    AllGuesses.push_back(New);
  const std::optional<Guess> &Flipped = Run.Rules.Flipped;
  return W.Truth !=
         (Flipped && Flipped->Site == New.Site && Flipped->Index == New.Index);
}

std::optional<bool> Chooser::sideOf(CmpInst::Predicate Pred,
                                    const Polynomial &Difference, Wish W) {
  if (W.K == Wish::Stay) {
    if (horizon().addEnd(Difference) && LackedEnd)
      Run.again();
    return W.Truth;
  }
  std::optional<Horizon::Turn> Turn = horizon().turnOf(Difference);
  LackedEnd |= Turn && Turn->Where == Horizon::Turn::Unknown;
  bool Erratic = Run.Carried.isErratic(Difference);
  if (Erratic && Turn && Turn->Where == Horizon::Turn::NearStart &&
      W.K != Wish::AvoidCall && !Run.Rules.IsEager) {
    // `if (++n == 4) n = 0` turns again and again, but `if (n > 0)` only once.
    Polynomial First = atFirstIteration(Difference);
    Polynomial Step = Difference.coefficient(Run.Iteration);
    if (!First.isZero() && !(First + Step).isZero())
      return std::nullopt;
  }
  if (Pred == CmpInst::ICMP_EQ) {
    if (Turn) {
      Run.Recoverable &= Turn->Where != Horizon::Turn::NearEnd || Erratic;
      return false;
    }
    if (Erratic && W.K == Wish::Hint)
      W.Truth = false;
    if (W.K == Wish::Likely && isa<SwitchInst>(W.Site))
      return guess(Guess::Tag, W);
    return guess(Erratic ? Guess::Range : Guess::Plain, W);
  }
  bool TrueIfPositive = ICmpInst::isGT(Pred) || ICmpInst::isGE(Pred);
  if (Turn && Turn->Where != Horizon::Turn::Unknown)
    return TrueIfPositive == Turn->mostlyPositive();

  // `i - 1 < m` and `i + 1 < m` are one guess.
  Polynomial Key = Difference.withoutOffset();
  if (Key.isConstant())
    return std::nullopt;
  if (Key.terms().front().Scale < 0) {
    Key = Key * -1;
    TrueIfPositive = !TrueIfPositive;
  }
  // Constants far apart, as in `100 <= i && i < 900`, are separate guesses.
  Key = Key + (Key == Difference.withoutOffset() ? 1 : -1) *
                  (Difference.offset() / 32);
  if (auto At = Sides.find(Key); At != Sides.end() && W.K != Wish::None)
    return TrueIfPositive == At->second;
  std::optional<bool> Truth =
      guess(Turn || Erratic ? Guess::Range : Guess::Plain, W);
  if (Truth)
    Sides[Key] = TrueIfPositive == *Truth;
  return Truth;
}

std::optional<bool> Chooser::decideCompare(const Form &Condition, Wish W) {
  const Symbol &Compare = *Run.Symbols.asOperation(Condition);
  auto Pred = CmpInst::Predicate(Compare.Detail);
  Form Left = Run.Values.withPins(Compare.Operands[0]);
  Form Right = Run.Values.withPins(Compare.Operands[1]);
  Polynomial Difference = Left.Sum - Right.Sum;
  bool OnlyInner = Run.Symbols.has(Difference, Symbol::Counter) &&
                   !Difference.mentions(Run.Iteration);
  if (OnlyInner && W.K < Wish::AvoidCall && !horizon().turnOf(Difference))
    return std::nullopt;
  std::optional<bool> Truth = sideOf(Pred, Difference, W);
  if (!Truth)
    return std::nullopt;
  HasAssumedTag |= Pred == CmpInst::ICMP_EQ && *Truth && avoidsCall(W) &&
                   Left.Ty->isIntegerTy() && Right.Sum.isConstant() &&
                   Run.Symbols[Left.Sum.asSymbol()].K != Symbol::Input;
  if (Run.Symbols.isFixed(Left.Sum) && Run.Symbols.isFixed(Right.Sum))
    return Run.Invariants.assume(Condition, *Truth) ? Truth : std::nullopt;
  if (!Run.Ranges.assume(*Truth ? Pred : CmpInst::getInversePredicate(Pred),
                         Left, Right))
    return std::nullopt;
  if (!Run.Closing)
    Run.Values.pin(Condition.Sum.asSymbol(), -int64_t(*Truth));
  return Truth;
}

/// Overflow flags, tag tests, and invariant conditions of any kind.
std::optional<bool> Chooser::decideOther(const Form &Condition, Wish W) {
  bool Fixed = Run.Symbols.isFixed(Condition.Sum);
  if (const Symbol *Flag =
          Run.Symbols.asOperation(Condition, Instruction::ExtractValue)) {
    if (W.K >= Wish::AvoidCall && W.Truth)
      return std::nullopt;
    bool Assumed = Fixed ? Run.Invariants.assume(Condition, false)
                         : Run.Ranges.assumeNoOverflow(Flag->Operands[0]);
    if (!Assumed)
      return std::nullopt;
    if (!Run.Closing)
      Run.Values.pin(Condition.Sum.asSymbol(), 0);
    return false;
  }
  if (Run.Closing)
    return std::nullopt;
  // Part of a test is worth assuming when the rest stays as a guard.
  bool Partly = W.K >= Wish::AvoidCall;
  if (!Fixed && !Partly && !Run.Carried.canAssume(Condition, W.Truth))
    return std::nullopt;
  std::optional<bool> Truth =
      guess(W.K == Wish::Likely && looksLikeGuard(Condition) ? Guess::Tag
                                                             : Guess::Plain,
            W);
  if (!Truth)
    return std::nullopt;
  bool Assumed = Fixed ? Run.Invariants.assume(Condition, *Truth)
                       : Run.Carried.assume(Condition, *Truth);
  HasAssumedTag |= avoidsCall(W) && Run.Carried.hasAssumedBits();
  return Assumed ? Truth : std::nullopt;
}

bool Chooser::dependsOnData(const Form &Condition) const {
  return Run.Symbols.dependsOn(Condition.Sum, [&](SymbolId Id) {
    return Run.Symbols[Id].K == Symbol::Varying;
  });
}

std::optional<bool> Chooser::decideBoth(const Symbol &Logic, Wish W,
                                        unsigned Depth) {
  // One operand with this value settles the whole.
  bool Settling = Logic.Opcode == Instruction::Or;
  bool OneSuffices = W.Truth == Settling;
  std::optional<bool> Truths[2];
  auto Ask = [&](unsigned N, Wish Of) {
    if (!Truths[N])
      Truths[N] = decide(Logic.Operands[N], Of, Depth + 1);
    return Truths[N] == Settling;
  };
  if (OneSuffices || W.K != Wish::Stay)
    if (Ask(0, W.atMost(Wish::None)) || Ask(1, W.atMost(Wish::None)))
      return Settling;
  for (unsigned N : {0, 1}) {
    // In `i < m && a[i]`, wanting false says nothing about `i < m`.
    bool Open = OneSuffices && !Truths[1 - N];
    if (W.K == Wish::None || (Open && dependsOnData(Logic.Operands[1 - N])))
      continue;
    if (Ask(N, Open ? W.atMost(Wish::AvoidCall) : W))
      return Settling;
  }
  if (Truths[0] && Truths[1])
    return !Settling;
  return std::nullopt;
}

std::optional<bool> Chooser::decide(const Form &Condition, Wish W,
                                    unsigned Depth) {
  if (KnownBits Bits = Run.Values.knownBits(Condition); Bits.isConstant())
    return Bits.isAllOnes();
  if (Depth > MaxDepth || !Run.Symbols.Steps.spend())
    return std::nullopt;
  if (!Depth)
    Decided.clear();
  std::tuple Question(Condition.Sum, W.K, W.Truth);
  if (auto At = Decided.find(Question); At != Decided.end())
    return At->second;
  return Decided[Question] = decideAnew(Condition, W, Depth);
}

std::optional<bool> Chooser::decideAnew(const Form &Condition, Wish W,
                                        unsigned Depth) {
  SymbolTable &Symbols = Run.Symbols;
  SaveAndRestore Recoverable(Run.Recoverable,
                             Depth ? Run.Recoverable : W.K != Wish::Stay);
  const Symbol *Op = Symbols.asOperation(Condition);
  switch (Op ? Op->Opcode : 0) {
  case Instruction::Freeze: {
    std::optional<bool> Truth = decide(Op->Operands[0], W, Depth + 1);
    // If the operand is poison, all other users must get the same answer.
    if (Truth && !Run.Closing)
      Run.Values.pin(Condition.Sum.asSymbol(), -int64_t(*Truth));
    return Truth;
  }
  case Instruction::Xor:
    if (Op->Operands[1].Sum.isConstant()) {
      std::optional<bool> Truth = decide(Op->Operands[0], !W, Depth + 1);
      return Truth ? std::optional(!*Truth) : Truth;
    }
    break;
  case Instruction::And:
  case Instruction::Or:
    if (!Op->Fixed || W.K < Wish::AvoidCall ||
        W.Truth != (Op->Opcode == Instruction::Or))
      return decideBoth(*Op, W, Depth);
    break;
  case Instruction::ICmp:
    if (Symbols.widthOf(Op->Operands[0].Ty) &&
        Symbols.isAffine(Op->Operands[0].Sum) &&
        Symbols.isAffine(Op->Operands[1].Sum) &&
        !Symbols.asOperation(Op->Operands[0], Instruction::And))
      return decideCompare(Condition, W);
    if (auto Pred = CmpInst::Predicate(Op->Detail);
        W.K >= Wish::AvoidCall && !Op->Fixed &&
        Run.Ranges.assumeBelowQuotient(
            W.Truth ? Pred : CmpInst::getInversePredicate(Pred),
            Op->Operands[0], Op->Operands[1]))
      return W.Truth;
    break;
  default:
    break;
  }
  return decideOther(Condition, W);
}

BasicBlock *Chooser::decide(SwitchInst &Switch) {
  SymbolTable &Symbols = Run.Symbols;
  const Shape &S = Run.S;
  Form Selector = Run.Values.formOf(Switch.getCondition());
  if (!Symbols.widthOf(Selector.Ty))
    return nullptr;
  Selector = Run.Values.sharpen(Selector);
  auto Equals = [&](ConstantInt *Case) {
    return Symbols.operation(
        Instruction::ICmp, Type::getInt1Ty(Switch.getContext()),
        {Selector, Run.Values.formOf(Case)}, CmpInst::ICMP_EQ);
  };
  auto Cost = [&](BasicBlock *To) {
    return S.L.contains(To) ? S.pathsFrom(To).FewestCalls : ~0U;
  };
  unsigned Cheapest = *min_element(map_to_vector(successors(&Switch), Cost));
  unsigned Candidates = count_if(successors(&Switch), [&](BasicBlock *To) {
    return Cost(To) == Cheapest;
  });
  bool Counts = horizon().turnOf(Selector.Sum).has_value();
  constexpr unsigned MaxCases = 16, MaxCandidates = 2;
  if (!Selector.Sum.isConstant() &&
      (Switch.getNumCases() > MaxCases ||
       (!Counts && Candidates > MaxCandidates + 1)))
    return nullptr;

  // A switch is a chain of tests for equality. The cheap cases go first, since
  // one that holds rules out the others.
  bool DefaultIsCheap = Cost(Switch.getDefaultDest()) == Cheapest;
  for (bool Cheap : {true, false})
    for (auto Case : Switch.cases()) {
      if ((Cost(Case.getCaseSuccessor()) == Cheapest) != Cheap)
        continue;
      Wish W{Wish::AvoidCall, Cheap, &Switch};
      if (Cheap && --Candidates)
        W.K = DefaultIsCheap ? Wish::Hint : Wish::Likely;
      std::optional<bool> Truth = decide(Equals(Case.getCaseValue()), W);
      if (!Truth)
        return nullptr;
      if (*Truth) {
        Run.P.Premises.push_back(
            {Premise::Equals, Switch.getCondition(), Case.getCaseValue()});
        return Case.getCaseSuccessor();
      }
    }
  return Switch.getDefaultDest();
}

std::optional<Form> Chooser::pick(SelectInst &Select) {
  SymbolTable &Symbols = Run.Symbols;
  if (!Select.getCondition()->getType()->isIntegerTy())
    return std::nullopt;
  Form Condition = Run.Values.formOf(Select.getCondition());
  Form True = Run.Values.formOf(Select.getTrueValue());
  Form False = Run.Values.formOf(Select.getFalseValue());
  bool Fixed = Symbols.isFixed(Condition.Sum + True.Sum) &&
               Symbols.isFixed(False.Sum) &&
               !Run.Carried.isErratic(Condition.Sum);
  // An `and` or `or` is decided where it is used, and knows what is wished.
  bool Logical = Select.getType()->isIntegerTy(1) &&
                 (isa<Constant>(Select.getTrueValue()) ||
                  isa<Constant>(Select.getFalseValue()));

  // The interior uses the moving value as it is; borders replace or adjust it.
  auto Appeal = [&](const Form &Arm) {
    bool Moves = !Symbols.isFixed(Arm.Sum) || Run.Carried.isErratic(Arm.Sum);
    // In `at - (at < size ? 0 : size)`, the interior makes no adjustment.
    if (!Moves && Arm.Sum.isZero() && Run.S.addresses(&Select) &&
        all_of(Select.users(), IsaPred<BinaryOperator>))
      return std::tuple(false, true, true, 0);
    bool IsTested = false;
    if (const Symbol *Compare = Symbols.asOperation(Condition))
      for (const Form &Operand : Compare->Operands)
        IsTested |= (Operand.Sum - Arm.Sum).isConstant();
    return std::tuple(Moves, IsTested, !Arm.Sum.isConstant(),
                      -int(Arm.Sum.terms().size()));
  };
  Wish W{hintAt(Select), Appeal(True) >= Appeal(False), &Select,
         Run.S.addresses(&Select)};
  if (std::optional<bool> Likely = likelyTruth(Select))
    W = {Wish::Likely, *Likely, &Select};
  if (Logical || (Fixed && !Condition.Sum.isConstant()))
    return std::nullopt;
  std::optional<bool> Truth = decide(Condition, W);
  if (!Truth)
    return std::nullopt;
  Run.P.Picks[&Select] = *Truth;
  Run.P.Premises.push_back(
      {*Truth ? Premise::Holds : Premise::Fails, Select.getCondition()});
  return *Truth ? True : False;
}

/// Tests of tags, of overflow and of a type's limits nearly always pass.
bool Chooser::looksLikeGuard(const Form &Condition, unsigned Depth) const {
  const Symbol *Op = Run.Symbols.asOperation(Condition);
  if (!Op || Depth > 4)
    return false;
  if (Op->Opcode == Instruction::ExtractValue ||
      Op->Opcode == Instruction::Trunc)
    return true;
  if (Op->Opcode != Instruction::ICmp)
    return any_of(Op->Operands, [&](const Form &F) {
      return F.Ty->isIntegerTy(1) && looksLikeGuard(F, Depth + 1);
    });
  const Polynomial &Limit = Op->Operands[1].Sum;
  if (!Limit.isConstant())
    return false;
  bool Masked = Run.Symbols.asOperation(Op->Operands[0], Instruction::And);
  if (Op->Detail == CmpInst::ICMP_EQ)
    return Masked || !Limit.isZero() || HasAssumedTag;
  return Masked || !isInt<30>(Limit.offset()) ||
         !isInt<30>(Op->Operands[0].Sum.offset());
}

std::optional<bool> Chooser::guard(BranchInst &Branch, const Form &Condition,
                                   Wish W) {
  const Shape &S = Run.S;
  if (W.K == Wish::Stay)
    return W.Truth;
  if (W.K < Wish::Wary || !options().Carried ||
      S.A.LI.getLoopFor(Branch.getParent()) != &S.L)
    return std::nullopt;
  BasicBlock *Unwished = Branch.getSuccessor(W.Truth);
  if (W.K < Wish::AvoidCall) {
    // Both sides have a fast path, as integers and floats do.
    if (S.pathsFrom(Unwished).Calm == 1 || !looksLikeGuard(Condition))
      return std::nullopt;
    return W.K == Wish::Likely ? guess(Guess::Tag, W) : W.Truth;
  }
  bool CallsColdCode = any_of(*Unwished, [](Instruction &I) {
    auto *Call = dyn_cast<CallBase>(&I);
    return Call && Call->hasFnAttr(Attribute::Cold);
  });
  // One call left among the guards would undo what they have gained.
  if (CallsColdCode || likelyTruth(Branch) || looksLikeGuard(Condition) ||
      !Run.P.SideExits.empty() || Run.Rules.IsEager)
    return W.Truth;
  return std::nullopt;
}

bool Chooser::isRareCase(SwitchInst &Switch, BasicBlock *Case) const {
  const Shape &S = Run.S;
  BasicBlock *BB = Switch.getParent();
  // The cases of an interpreter are all as likely; one default among a few
  // types is not.
  constexpr unsigned MaxTypes = 4;
  return options().Carried && S.A.LI.getLoopFor(BB) == &S.L &&
         S.L.contains(Case) && Switch.getNumCases() <= MaxTypes &&
         (Case == Switch.getDefaultDest() || !Run.P.SideExits.empty()) &&
         S.pathsFrom(Case).FewestCalls > S.pathsFrom(BB).FewestCalls;
}
