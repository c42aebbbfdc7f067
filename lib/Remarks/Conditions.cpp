//===- Conditions.cpp - A loop's assumptions in a few words ---------------===//
//
// A 3x3 filter assumes a dozen compares, such as `x != 0`, `x - 1 < w` and
// `min(x + 1, w - 1) == x + 1`. Each is solved for the counter that it is
// about, and only the tightest bounds are kept: `1 <= x < w - 1`. One that is
// about a value with no name in the source is only said to exist.
//
//===----------------------------------------------------------------------===//

#include "Remarks/Conditions.h"
#include "Analysis/Counters.h"
#include "Remarks/DebugNames.h"
#include "Remarks/SourceTerms.h"
#include "Support/Compat.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

/// With constants of 32 bits, sums this deep cannot overflow.
static constexpr unsigned MaxDepth = 6;

static bool isCounter(const Value *V) {
  BinaryOperator *Next;
  Value *Start, *Step;
  return Counter::of(V) ||
         (isa<PHINode>(V) &&
          matchSimpleRecurrence(cast<PHINode>(V), Next, Start, Step));
}

static bool isSignedVariable(const Value *V) {
  std::optional<Variable> Var = variableHolding(V);
  auto *Type =
      dyn_cast_if_present<DIBasicType>(Var ? unqualified(Var->Type) : nullptr);
  return Type && Type->getSignedness() == DIBasicType::Signedness::Signed &&
         isa<BinaryOperator>(V) && isNamed(V);
}

static void addOnce(std::vector<std::string> &List, std::string Words) {
  if (!is_contained(List, Words))
    List.push_back(std::move(Words));
}

static std::string spell(const std::map<std::string, int64_t> &Scaled,
                         int64_t Constant) {
  std::string Text;
  auto Append = [&](bool Negative, const Twine &Magnitude) {
    Text += Text.empty() ? (Negative ? "-" : "") : (Negative ? " - " : " + ");
    Text += Magnitude.str();
  };
  for (bool Negative : {false, true}) {
    for (const auto &[Term, Scale] : Scaled)
      if ((Scale < 0) == Negative)
        Append(Negative, std::abs(Scale) == 1
                             ? Term
                             : std::to_string(std::abs(Scale)) + " * " + Term);
    // `4 - x` reads better than `-x + 4`.
    if (Text.empty() && Constant > 0)
      Append(false, Twine(std::exchange(Constant, 0)));
  }
  if (Constant || Text.empty())
    Append(Constant < 0, Twine(std::abs(Constant)));
  return Text;
}

bool froe::isStale(const Loop &L, const Value *V) {
  std::optional<Variable> Var = variableHolding(V);
  if (!Var || Var->PartOffset || !L.isLoopInvariant(V) || !isNamed(V))
    return false;
  const Loop *Widest = &L;
  while (Widest->getParentLoop() && Widest->getParentLoop()->isLoopInvariant(V))
    Widest = Widest->getParentLoop();
  for (BasicBlock *BB : Widest->blocks())
    for (Instruction &I : *BB)
      for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
        if (Record.getVariable() == Var->Declaration &&
            any_of(Record.location_ops(), [&](const Value *Own) {
              return !Widest->isLoopInvariant(Own);
            }))
          return true;
  return false;
}

void Conditions::resolve(const Value *Choice, const Value *Chosen) {
  Resolved[Choice] = Chosen;
}

void Conditions::addUnsaturated(const SaturatingInst &Difference) {
  Unsaturated.insert(&Difference);
  addCompare(CmpInst::ICMP_UGE, Difference.getLHS(), Difference.getRHS());
}

const Value *Conditions::resolved(const Value *V) const {
  for (unsigned Step = 0; Step < 4 * MaxDepth; ++Step) {
    const Value *Next = lookupOr(Resolved, V, uncast(V));
    if (Next == V)
      break;
    V = Next;
  }
  return V;
}

SymbolId Conditions::symbolFor(std::string Text, const Value *V) {
  auto Known = std::ranges::find(Names, Text, &Name::Text);
  if (Known == Names.end()) {
    Names.push_back({std::move(Text), V});
    return Names.size();
  }
  // Two values with no name read alike, and must not cancel.
  if (Known->Example != V && isVague(Text))
    return symbolFor(Text + '\'', V);
  return Known - Names.begin() + 1;
}

Conditions::Terms Conditions::termsOf(const Polynomial &Sum) const {
  Terms Scaled;
  for (const Polynomial::Term &T : Sum.terms())
    Scaled[nameOf(T.single()).Text] = T.Scale;
  return Scaled;
}

Polynomial Conditions::sumOf(const Value *V, unsigned Depth) {
  const Value *Named = V, *A, *B;
  V = resolved(V);
  if (std::optional<int64_t> Constant = smallConstant(V))
    return *Constant;
  if (std::optional<NamedCounter> Own = asNamedCounter(V))
    return Polynomial::symbol(symbolFor(Own->Name.str(), Own->Phi)) +
           Own->Addend;
  auto Both = [&](int64_t Sign) {
    Polynomial First = sumOf(A, Depth + 1);
    return First + sumOf(B, Depth + 1) * Sign;
  };
  if (Depth < MaxDepth) {
    // `k = y * w + x` is better known as k, but `left = x - 1` is about x.
    bool HasName = isNamed(V);
    if (match(V, m_AddLike(m_Value(A), m_Value(B))) &&
        (!HasName || isa<Constant>(B)))
      return Both(1);
    if (match(V, m_Sub(m_Value(A), m_Value(B))) && !HasName &&
        !isa<PtrToIntInst>(A))
      return Both(-1);
    const WithOverflowInst *Checked;
    if (match(V, m_ExtractValue<0>(m_WithOverflowInst(Checked))) &&
        Checked->getBinaryOp() != Instruction::Mul &&
        (!HasName || isa<Constant>(Checked->getRHS()))) {
      std::tie(A, B) = std::pair(Checked->getLHS(), Checked->getRHS());
      return Both(Checked->getBinaryOp() == Instruction::Add ? 1 : -1);
    }
    if (Unsaturated.contains(V) &&
        match(V, m_Intrinsic<Intrinsic::usub_sat>(m_Value(A), m_Value(B))))
      return Both(-1);
    // LLVM folds the start into a bound: `i < n` becomes `i != max(n, 1)`.
    if (!HasName && L.isLoopInvariant(V) &&
        match(V, m_CombineOr(m_SMax(m_Value(A), m_ConstantInt()),
                             m_UMax(m_Value(A), m_ConstantInt()))))
      return sumOf(A, Depth + 1);
    if (match(V, m_Not(m_Value(A))))
      return sumOf(A, Depth + 1) * -1 - 1;
  }
  // A counter that was widened may have left its name on the cast.
  bool UsesCast = !isNamed(V) && isNamed(Named) && !Resolved.contains(Named);
  std::string Text = describeOperand(UsesCast ? Named : V);
  return Polynomial::symbol(symbolFor(isStale(L, V) ? "..." : Text, V));
}

/// How good a subject \p Id makes: best is this loop's counter.
unsigned Conditions::rank(SymbolId Id) const {
  auto *I = dyn_cast<Instruction>(nameOf(Id).Example);
  if (!I || isa<LoadInst>(I))
    return 0;
  unsigned Rank = 2 * L.getLoopDepth();
  for (const Loop *Around = &L; Around; Around = Around->getParentLoop()) {
    if (Around->contains(I) && isCounter(I))
      return Rank - (I->getParent() != Around->getHeader());
    if (Around->contains(I) && I->isBinaryOp() && isNamed(I))
      return Rank - 1;
    Rank -= 2;
  }
  return 0;
}

/// The symbol to solve for, or zero.
SymbolId Conditions::subjectOf(const Polynomial &Sum) const {
  auto Order = [&](SymbolId Id) {
    return std::pair(-int(rank(Id)), StringRef(nameOf(Id).Text));
  };
  SymbolId Best = 0;
  for (const Polynomial::Term &T : Sum.terms())
    if (std::abs(T.Scale) == 1 && (!Best || Order(T.single()) < Order(Best)))
      Best = T.single();
  return Best;
}

bool Conditions::addNonNegative(const Polynomial &Sum) {
  if (!subjectOf(Sum))
    return Sum.isConstant();
  Polynomial &Least = NonNegative.try_emplace(termsOf(Sum), Sum).first->second;
  Least = std::min(Least, Sum);
  return true;
}

/// LLVM turns `x > 0` into `x != 0`, and `i < n` into `i != n`, when it knows
/// where the counter starts. This turns them back.
bool Conditions::addNonZero(const Polynomial &Sum, bool EndsLoop) {
  for (const Polynomial &Side : {Sum, Sum * -1})
    if (auto Known = NonNegative.find(termsOf(Side));
        Known != NonNegative.end() && Known->second.offset() <= Side.offset())
      return addNonNegative(Side - 1);

  SymbolId Subject = subjectOf(Sum);
  auto Own = Subject ? Counter::of(nameOf(Subject).Example) : std::nullopt;
  if (!Own)
    return false;

  // The sum, turned so that it grows, and its value on the first iteration.
  Polynomial Rising =
      Sum * Sum.coefficient(Subject).offset() * (Own->Step < 0 ? -1 : 1);
  Polynomial First = Rising.substitute(Subject, sumOf(Own->start()) -
                                                    sumOf(Own->Phi).offset());
  if (First.isConstant() && First.offset() >= 0)
    return addNonNegative(Rising - 1);

  // `x != w - 1` marks the last iteration if the loop runs up to w.
  for (const User *U : Own->next()->users())
    if (auto *Test = dyn_cast<ICmpInst>(U))
      for (const Value *Operand : Test->operands())
        EndsLoop |= Rising.substitute(Subject, sumOf(Operand)).isConstant() &&
                    Rising.terms().size() > 1;
  return EndsLoop && addNonNegative(Rising * -1 - 1);
}

void Conditions::addCompare(CmpInst::Predicate Pred, const Value *Left,
                            const Value *Right, bool EndsLoop) {
  if (ICmpInst::isGT(Pred) || ICmpInst::isGE(Pred))
    return addCompare(CmpInst::getSwappedPredicate(Pred), Right, Left);
  if (Left->getType()->isIntegerTy() && Pred != CmpInst::ICMP_EQ) {
    Polynomial Low = sumOf(Left);
    Polynomial Gap = sumOf(Right) - Low - CmpInst::isStrictPredicate(Pred);
    if (Pred == CmpInst::ICMP_NE ? addNonZero(Gap, EndsLoop)
                                 : addNonNegative(Gap)) {
      // An unsigned `x - 1 < n` is also a test that x - 1 is not negative.
      if (CmpInst::isUnsigned(Pred) &&
          (Low.offset() < 0 || isSignedVariable(resolved(Left)) ||
           any_of(Low.terms(), [](auto &T) { return T.Scale < 0; })))
        addNonNegative(Low);
      return;
    }
  }
  addWords(compareInWords(Pred, Left, Right));
}

std::string Conditions::compareInWords(CmpInst::Predicate Pred,
                                       const Value *Left,
                                       const Value *Right) const {
  if (isStale(L, Left) || isStale(L, Right))
    return "...";
  std::string Words = describeCompare(Pred, Left, Right);
  // A Fortran array's first stride is only ever assumed to be its element's.
  if (StringRef Array = Words; Pred == CmpInst::ICMP_EQ && isFortran(Left) &&
                               Array.consume_front("stride(") &&
                               Array.contains(", 1) == "))
    return "`" + Array.split(',').first.str() + "` is contiguous";
  return Words;
}

void Conditions::addPastStart() {
  for (const PHINode &Phi : L.getHeader()->phis())
    if (auto Own = Counter::of(&Phi); Own && Own->Step > 0 &&
                                      smallConstant(Own->start()) &&
                                      asNamedCounter(&Phi)) {
      addNonNegative(sumOf(&Phi) - sumOf(Own->start()));
      return;
    }
}

/// Words for a condition that is one of several, of which any may hold.
std::string Conditions::alternative(const Value *Condition, bool Truth,
                                    unsigned Depth) {
  const Value *A, *B;
  if (Depth < MaxDepth &&
      (Truth ? match(Condition, m_LogicalOr(m_Value(A), m_Value(B)))
             : match(Condition, m_LogicalAnd(m_Value(A), m_Value(B)))))
    return alternative(A, Truth, Depth + 1) + " || " +
           alternative(B, Truth, Depth + 1);
  if (auto *Test = dyn_cast<ICmpInst>(Condition))
    return compareInWords(Truth ? Test->getPredicate()
                                : Test->getInversePredicate(),
                          Test->getOperand(0), Test->getOperand(1));
  if (!Truth && match(Condition, m_ExtractValue<1>(m_Value(A))) &&
      isa<WithOverflowInst>(A))
    return "`" + describe(A) + "` does not overflow";
  return Truth ? describe(Condition) : "!" + describeOperand(Condition);
}

void Conditions::add(const Value *Condition, bool Truth) {
  bool EndsLoop = !isa<ConstantData>(Condition) &&
                  any_of(Condition->users(), [&](const User *U) {
                    auto *Branch = dyn_cast<BrInst>(U);
                    return Branch && L.contains(Branch) &&
                           L.isLoopExiting(Branch->getParent());
                  });
  SmallVector<std::pair<const Value *, bool>> Pending{{Condition, Truth}};
  for (unsigned Step = 0; !Pending.empty() && Step < 1 << MaxDepth; ++Step) {
    auto [V, Holds] = Pending.pop_back_val();
    const Value *A, *B;
    if (Resolved.contains(V))
      Pending.push_back({Resolved.at(V), Holds});
    else if (match(V, m_Freeze(m_Value(A))))
      Pending.push_back({A, Holds});
    else if (match(V, m_Not(m_Value(A))))
      Pending.push_back({A, !Holds});
    else if (Holds ? match(V, m_LogicalAnd(m_Value(A), m_Value(B)))
                   : match(V, m_LogicalOr(m_Value(A), m_Value(B))))
      Pending.append({{B, Holds}, {A, Holds}});
    else if (auto *Test = dyn_cast<ICmpInst>(V))
      addCompare(Holds ? Test->getPredicate() : Test->getInversePredicate(),
                 Test->getOperand(0), Test->getOperand(1), EndsLoop);
    else if (!isa<Constant>(V))
      addWords(alternative(V, Holds, 0));
  }
}

void Conditions::addApart(const Value *Buffer, const Value *Location) {
  std::string Array = describeBuffer(Buffer),
              Place = describeLocation(Location);
  StringRef Part = Place;
  bool IsOwn = Part.consume_front(Array);
  // The loop moves along the array, towards or away from one of its elements.
  if (IsOwn && (Part.starts_with('[') || Part.starts_with('('))) {
    std::string Moving = describeLocation(Buffer);
    return addWords(
        Moving == Place ? "..." : "`" + Moving + "` is not `" + Place + "`");
  }
  if (isVague(Array) || isVague(Place))
    return addWords("...");
  addOnce(Apart[Array], IsOwn && (Part.empty() || Part == ".data()")
                            ? "its own pointer"
                        : IsOwn && Part == ".end()" ? "its own length"
                                                    : "`" + Place + "`");
}

void Conditions::addWords(std::string Words) {
  addOnce(Others, std::move(Words));
}

std::vector<std::string> Conditions::words() const {
  struct Range {
    std::vector<std::string> Least, Ends;
  };
  // By subject, the best ranked first.
  std::map<std::pair<int, std::string>, Range> Ranges;
  bool HasUnsaid = any_of(Others, isVague);
  for (const auto &[Scaled, Sum] : NonNegative) {
    if (any_of(make_first_range(Scaled), isVague)) {
      HasUnsaid = true;
      continue;
    }
    SymbolId Subject = subjectOf(Sum);
    Range &R = Ranges[{-int(rank(Subject)), nameOf(Subject).Text}];
    Polynomial Rest = Sum.substitute(Subject, 0);
    if (Sum.coefficient(Subject).offset() > 0)
      R.Least.push_back(spell(termsOf(Rest * -1), -Rest.offset()));
    else
      R.Ends.push_back(Rest.offset()
                           ? " < " + spell(termsOf(Rest), Rest.offset() + 1)
                           : " <= " + spell(termsOf(Rest), 0));
  }

  std::vector<std::string> All;
  for (const auto &[Key, R] : Ranges) {
    const std::string &Subject = Key.second;
    for (auto [From, To] : zip_longest(R.Least, R.Ends))
      addOnce(All, From && To ? *From + " <= " + Subject + *To
                   : To       ? Subject + *To
                              : Subject + " >= " + *From);
  }
  for (const std::string &Words : Others)
    if (!isVague(Words))
      addOnce(All, Words);
  for (const auto &[Buffer, Locations] : Apart)
    All.push_back("`" + Buffer + "` does not overlap " +
                  join(ArrayRef(Locations).drop_back(), ", ") +
                  (Locations.size() > 1 ? " or " : "") + Locations.back());
  if (HasUnsaid)
    All.push_back("tests pass on values that have no name in the source");
  return All;
}
