//===- BranchPredictor.cpp - Which way a condition goes -------------------===//

#include "Steady/Predict/BranchPredictor.h"
#include "Support/Compat.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;
using namespace froe;

using Turn = BorderEstimator::Turn;

void BranchPredictor::beginWalk() {
  Guesses.clear();
  Sides.clear();
  GuessesAt.clear();
  LackedEnd = FoundEndLate = HasAssumedTag = false;
}

BorderEstimator &BranchPredictor::borders() {
  if (!Borders)
    Borders.emplace(Symbols, Values, Facts.L);
  return *Borders;
}

Polynomial BranchPredictor::atFirstIteration(const Polynomial &Sum) {
  return borders().estimate(Symbols.start(Sum));
}

void BranchPredictor::noteExit(BrInst &Exit) {
  if (auto *Compare = dyn_cast<ICmpInst>(Exit.getCondition()))
    FoundEndLate |=
        borders().addEnd(Values.formOf(Compare->getOperand(0)).Sum -
                         Values.formOf(Compare->getOperand(1)).Sum) &&
        LackedEnd;
}

bool BranchPredictor::spansLoop(const Polynomial &Sum,
                                const Polynomial &Limit) {
  std::optional<Turn> Low = borders().turnOf(Sum);
  std::optional<Turn> High = borders().turnOf(Limit - Sum);
  auto IsInside = [](const std::optional<Turn> &At) {
    return At && At->Where != Turn::Unknown && At->mostlyPositive();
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

Prediction BranchPredictor::predict(BrInst &Branch) const {
  const Loop &L = Facts.L;
  BasicBlock *True = Branch.getSuccessor(0), *False = Branch.getSuccessor(1);
  if (L.contains(True) != L.contains(False))
    return {Prediction::StaysInLoop, L.contains(True), &Branch};
  PathCosts T = Facts.pathsFrom(True), F = Facts.pathsFrom(False);
  std::optional<bool> Likely = likelyTruth(Branch);
  bool FewerCalls = T.FewestCalls < F.FewestCalls;
  if (T.FewestCalls != F.FewestCalls && Likely != !FewerCalls)
    return {Prediction::AvoidsCall, FewerCalls, &Branch};
  if (Likely)
    return {Prediction::Likely, *Likely, &Branch};
  if (std::max(T.CallFree, F.CallFree) > 1.4 * std::min(T.CallFree, F.CallFree))
    return {Prediction::FewerCalls, T.CallFree > F.CallFree, &Branch};
  if (T.MostAccesses != F.MostAccesses)
    return {Prediction::Hint, T.MostAccesses > F.MostAccesses, &Branch};
  return {Prediction::Hint, T.FewestInstructions <= F.FewestInstructions,
          &Branch};
}

/// `i < m ? a : b` on plain data is one blend in a vector loop, which costs
/// less than cutting the loop in two.
Prediction::Strength BranchPredictor::strengthAt(const Instruction &I) const {
  return Facts.directs(&I) || Rules.IsEager ? Prediction::Hint
                                            : Prediction::None;
}

Prediction BranchPredictor::predict(SelectInst &Select, const Form &Condition,
                                    const Form &True, const Form &False) const {
  if (std::optional<bool> Likely = likelyTruth(Select))
    return {Prediction::Likely, *Likely, &Select};
  // In `x < 0 ? 0 : x` the interior uses the moving value as it is, and the
  // border replaces or adjusts it.
  auto Plainness = [&](const Form &Arm) {
    bool Moves = !Symbols.isFixed(Arm.Sum) || Values.usesConditionalIV(Arm.Sum);
    // In `at - (at < size ? 0 : size)`, the interior makes no adjustment.
    if (!Moves && Arm.Sum.isZero() && Facts.addresses(&Select) &&
        all_of(Select.users(), IsaPred<BinaryOperator>))
      return std::tuple(false, true, true, 0);
    bool IsTested = false;
    if (const Symbol *Compare = Symbols.asOperation(Condition))
      for (const Form &Operand : Compare->Operands)
        IsTested |= (Operand.Sum - Arm.Sum).isConstant();
    return std::tuple(Moves, IsTested, !Arm.Sum.isConstant(),
                      -int(Arm.Sum.terms().size()));
  };
  return {strengthAt(Select), Plainness(True) >= Plainness(False), &Select,
          Facts.addresses(&Select)};
}

std::optional<SmallVector<BranchPredictor::CaseTest>>
BranchPredictor::predict(SwitchInst &Switch, const Form &Selector) {
  auto Cost = [&](BasicBlock *To) {
    return Facts.L.contains(To) ? Facts.pathsFrom(To).FewestCalls : ~0U;
  };
  unsigned Cheapest = *min_element(map_to_vector(successors(&Switch), Cost));
  unsigned Candidates = count_if(successors(&Switch), [&](BasicBlock *To) {
    return Cost(To) == Cheapest;
  });
  bool Counts = borders().turnOf(Selector.Sum).has_value();
  // Where no slow path tells of types, a selector that stands still is a mode.
  bool IsMode = !Facts.hasCalls() && Symbols.isFixed(Selector.Sum) &&
                !Symbols.has(Selector.Sum, Symbol::State) &&
                !Values.usesConditionalIV(Selector.Sum);
  constexpr unsigned MaxCases = 16, MaxTypes = 3, MaxModes = 8;
  unsigned MaxCandidates = IsMode ? MaxModes : MaxTypes;
  if (!Selector.Sum.isConstant() && (Switch.getNumCases() > MaxCases ||
                                     (!Counts && Candidates > MaxCandidates)))
    return std::nullopt;

  // The cheap cases go first, since one that holds rules out the others.
  bool DefaultIsCheap = Cost(Switch.getDefaultDest()) == Cheapest;
  SmallVector<CaseTest> Tests;
  for (bool Cheap : {true, false})
    for (auto Case : Switch.cases()) {
      if ((Cost(Case.getCaseSuccessor()) == Cheapest) != Cheap)
        continue;
      Prediction Equal{Prediction::AvoidsCall, Cheap, &Switch};
      if (Cheap && --Candidates)
        Equal.K =
            DefaultIsCheap || IsMode ? Prediction::Hint : Prediction::Likely;
      Tests.emplace_back(Case.getCaseValue(), Equal);
    }
  return Tests;
}

std::optional<bool> BranchPredictor::guess(Guess::Kind K, Prediction Use) {
  if (Use.K == Prediction::None)
    return std::nullopt;
  // A stronger prediction is trusted, with two exceptions. A runtime's "likely
  // an integer" is wrong in a loop over floats. And in `i < m ? a.at(i) : 0`,
  // the half that has a check is no colder for that.
  if (K != Guess::Tag &&
      !(Rules.ForLanes && is_contained(Rules.Unguessed, Use.Site)) &&
      Use.K > (K == Guess::Range ? Prediction::FewerCalls : Prediction::Hint))
    return Use.Truth;
  if (K == Guess::Plain && (Rules.NoPlainGuesses || !Use.MayGuessPlain))
    return std::nullopt;
  if (is_contained(Rules.Unguessed, Use.Site))
    return std::nullopt;
  Guess New{K, Use.Site, K == Guess::Tag ? 0 : GuessesAt[Use.Site]++};
  Guesses.push_back(New);
  if (!is_contained(AllGuesses, New))
    AllGuesses.push_back(New);
  return Use.Truth != any_of(Rules.Flipped, [&](const Guess &Flipped) {
           return Flipped.Site == New.Site && Flipped.Index == New.Index;
         });
}

/// For a compare such as `i < m`, which may turn anywhere in the loop.
std::optional<bool> BranchPredictor::sideOfOrder(CmpInst::Predicate Pred,
                                                 const Polynomial &Difference,
                                                 bool Moves, Prediction Use) {
  // `i - 1 < m` and `i + 1 < m` are one guess.
  bool TrueIfPositive = ICmpInst::isGT(Pred) || ICmpInst::isGE(Pred);
  Polynomial Key = Difference.withoutOffset();
  if (Key.isConstant())
    return std::nullopt;
  int Sign = Key.terms().front().Scale < 0 ? -1 : 1;
  TrueIfPositive ^= Sign < 0;
  // Constants far apart, as in `100 <= i && i < 900`, are separate guesses.
  Key = (Key + Difference.offset() / 32) * Sign;
  if (auto At = Sides.find(Key); At != Sides.end() && Use.K != Prediction::None)
    return TrueIfPositive == At->second;
  std::optional<bool> Truth = guess(Moves ? Guess::Range : Guess::Plain, Use);
  if (Truth)
    Sides[Key] = TrueIfPositive == *Truth;
  return Truth;
}

std::optional<BranchPredictor::Side>
BranchPredictor::sideOf(CmpInst::Predicate Pred, const Polynomial &Difference,
                        Prediction Use) {
  // A test of the taps alone, such as `dx != 0`, goes both ways on each pixel.
  if (Symbols.has(Difference, Symbol::Counter) &&
      !Difference.mentions(Iteration) && Use.K < Prediction::AvoidsCall &&
      !borders().turnOf(Difference))
    return std::nullopt;
  if (Use.K == Prediction::StaysInLoop) {
    FoundEndLate |= borders().addEnd(Difference, /*IsCheck=*/true) && LackedEnd;
    return Side{Use.Truth};
  }
  std::optional<Turn> At = borders().turnOf(Difference);
  LackedEnd |= At && At->Where == Turn::Unknown;
  bool IsConditional = Values.usesConditionalIV(Difference);
  if (IsConditional && At && At->Where == Turn::NearStart &&
      Use.K != Prediction::AvoidsCall && !Rules.IsEager) {
    // `if (++n == 4) n = 0` turns again and again, but `if (n > 0)` only once.
    Polynomial First = atFirstIteration(Difference);
    Polynomial Step = Difference.coefficient(Iteration);
    if (!First.isZero() && !(First + Step).isZero())
      return std::nullopt;
  }

  std::optional<bool> Truth;
  if (Pred == CmpInst::ICMP_EQ) {
    if (At)
      return Side{false, At->Where == Turn::NearEnd && !IsConditional};
    if (IsConditional && Use.K == Prediction::Hint)
      Use.Truth = false;
    bool IsType = Use.K == Prediction::Likely && isa<SwitchInst>(Use.Site);
    Truth = guess(IsType          ? Guess::Tag
                  : IsConditional ? Guess::Range
                                  : Guess::Plain,
                  Use);
  } else if (At && At->Where != Turn::Unknown) {
    Truth =
        (ICmpInst::isGT(Pred) || ICmpInst::isGE(Pred)) == At->mostlyPositive();
  } else {
    Truth = sideOfOrder(Pred, Difference, At || IsConditional, Use);
  }
  return Truth ? std::optional(Side{*Truth}) : std::nullopt;
}

std::optional<bool> BranchPredictor::truthOf(const Form &Condition,
                                             Prediction Use) {
  bool IsType = Use.K == Prediction::Likely && looksLikeGuard(Condition);
  return guess(IsType ? Guess::Tag : Guess::Plain, Use);
}

/// Tests of tags, of overflow and of a type's limits nearly always pass.
bool BranchPredictor::looksLikeGuard(const Form &Condition,
                                     unsigned Depth) const {
  const Symbol *Op = Symbols.asOperation(Condition);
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
  bool Masked = Symbols.asOperation(Op->Operands[0], Instruction::And);
  if (Op->Detail == CmpInst::ICMP_EQ)
    return Masked || !Limit.isZero() || HasAssumedTag;
  return Masked || !isInt<30>(Limit.offset()) ||
         !isInt<30>(Op->Operands[0].Sum.offset());
}

std::optional<bool> BranchPredictor::guard(BrInst &Branch,
                                           const Form &Condition,
                                           Prediction Use, bool HasSideExits) {
  if (Use.K < Prediction::FewerCalls ||
      Facts.A.LI.getLoopFor(Branch.getParent()) != &Facts.L)
    return std::nullopt;
  BasicBlock *Unlikely = Branch.getSuccessor(Use.Truth);
  if (Use.K < Prediction::AvoidsCall) {
    // Both sides have a fast path, as integers and floats do.
    if (Facts.pathsFrom(Unlikely).CallFree == 1 || !looksLikeGuard(Condition))
      return std::nullopt;
    return Use.K == Prediction::Likely ? guess(Guess::Tag, Use) : Use.Truth;
  }
  bool CallsColdCode = any_of(*Unlikely, [](Instruction &I) {
    auto *Call = dyn_cast<CallBase>(&I);
    return Call && Call->hasFnAttr(Attribute::Cold);
  });
  // Once some slow paths are side exits, all should be: a single call that
  // stays in the loop keeps its values in memory.
  if (CallsColdCode || likelyTruth(Branch) || looksLikeGuard(Condition) ||
      HasSideExits || Rules.IsEager)
    return Use.Truth;
  return std::nullopt;
}

bool BranchPredictor::isRareCase(SwitchInst &Switch, BasicBlock *Case,
                                 bool HasSideExits) const {
  BasicBlock *BB = Switch.getParent();
  // The cases of an interpreter are all as likely; one default among a few
  // types is not.
  constexpr unsigned MaxTypes = 4;
  return Facts.A.LI.getLoopFor(BB) == &Facts.L && Facts.L.contains(Case) &&
         Switch.getNumCases() <= MaxTypes &&
         (Case == Switch.getDefaultDest() || HasSideExits) &&
         Facts.pathsFrom(Case).FewestCalls > Facts.pathsFrom(BB).FewestCalls;
}
