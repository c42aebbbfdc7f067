//===- Cutter.cpp - Finds the regions of a loop ---------------------------===//
//
//     for (c = 0; c < n; c++) if (abs(r - c) <= half) sum += m[c];
//
// A walk over the body stops at the first compare that turns at some iteration:
// here the sign of `r - c`. The loop is cut there, and each side is walked with
// that knowledge, which makes `abs` affine and so gives another cut. Of the
// four regions that result, the middle two run the same code and become one.
//
// Compares are decided in 64-bit integers that cannot wrap. A narrow value is
// exact by its no-wrap flags, or else starts so far from its type's limits that
// it cannot reach them in MaxTrips iterations. The same goes for a wide value.
//
// Refused: a loop with a border such as `i > 0`, which a steady loop passes
// more cheaply; and one with more than MaxRegions copies to make.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Effects.h"
#include "Analysis/Evaluator.h"
#include "Regions/Plan.h"
#include "Steady/Predict/Borders.h"
#include "Steady/Predict/Regions.h"
#include "Support/Compat.h"
#include "Support/Options.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;
using namespace froe::regions;

static constexpr unsigned MaxRegions = 8, MaxWalks = 64;
static constexpr int64_t MaxStep = 256;
/// No compared value moves further than this in the course of the loop.
static constexpr uint64_t MaxTravel = 1 << 29;

namespace {

class Cutter {
public:
  Cutter(const LoopFacts &Facts, Cuts &P, bool AtClamps);
  bool explore();

private:
  bool limit(const Polynomial &Sum, unsigned Bits);
  std::optional<Polynomial> signedValue(const Form &F);
  std::optional<bool> isNonNegative(const Polynomial &Sum);
  std::optional<bool> hasClearSignBit(const Polynomial &Sum);
  std::optional<bool> compare(MatchedPredicate Pred, Value *Left, Value *Right);
  Form pick(Instruction &I, Value *Same, Value *Minus = nullptr);
  std::optional<Form> decide(Instruction &I);
  Form evaluate(Instruction &I);
  void walk();
  Region describe();
  void append(Region New);

  const LoopFacts &Facts;
  const Loop &L;
  Cuts &P;
  SymbolTable &Symbols;
  Evaluator Values;
  BorderEstimator Borders;
  const SymbolId Iteration;
  /// What goes into the conditions that are worth a cut.
  SmallSetVector<Value *, 16> Wanted;
  unsigned Walks = 0;
  bool HasBorder = false;

  /// The cuts that the current region lies before, and after.
  std::vector<Polynomial> Ahead, Behind;
  /// The cut at which the current walk has stopped.
  std::optional<Polynomial> Open;
  SmallSetVector<BasicBlock *, 8> Blocks;
  DenseSet<std::pair<BasicBlock *, BasicBlock *>> Edges;
  MapVector<Instruction *, Substitute> Decided;
};

} // namespace

Cutter::Cutter(const LoopFacts &Facts, Cuts &P, bool AtClamps)
    : Facts(Facts), L(Facts.L), P(P), Symbols(*P.Symbols), Values(Symbols, L),
      Borders(Symbols, Values, L), Iteration(Symbols.counterOf(L)) {
  for (BasicBlock *BB : Facts.blocks()) {
    auto *Branch = dyn_cast<BrInst>(BB->getTerminator());
    if (Branch && Branch->isConditional() && !L.isLoopExiting(BB) &&
        (AtClamps || !choosesIndex(*Branch, Facts)))
      Wanted.insert(Branch->getCondition());
    for (Instruction &I : *BB)
      if (AtClamps && isa<LoadInst>(I))
        Wanted.insert(I.getOperand(0));
  }
  for (size_t N = 0; N < Wanted.size(); ++N)
    if (auto *I = dyn_cast<Instruction>(Wanted[N]);
        I && L.contains(I) && !I->mayReadFromMemory() &&
        !(isa<PHINode>(I) && I->getParent() == L.getHeader()))
      insertRange(Wanted, I->operand_values());
  for (PHINode &Phi : L.getHeader()->phis())
    if (std::optional<Polynomial> Step = Values.stepOf(Phi, L);
        Step && Symbols.isFixed(*Step))
      P.Steps[&Phi] = *Step;
}

bool Cutter::limit(const Polynomial &Sum, unsigned Bits) {
  if (Sum.isConstant())
    return isUIntN(Bits, Sum.offset());
  P.Limits.emplace(Bits, Sum);
  return true;
}

/// The sign extension of \p F, as a sum that never wraps.
std::optional<Polynomial> Cutter::signedValue(const Form &F) {
  unsigned Width = Symbols.widthOf(F.Ty);
  if (!F.Ty->isIntegerTy() || Width < 2 || !Symbols.isAffine(F.Sum))
    return std::nullopt;
  if (Width <= 32 && Symbols.isFixed(F.Sum))
    return Symbols.extend(F, /*Signed=*/true);
  Polynomial Step = F.Sum.coefficient(Iteration);
  if (!Step.isConstant() || Step.offset() < -MaxStep || Step.offset() > MaxStep)
    return std::nullopt;
  if (!Step.isZero())
    P.MaxTrips = std::min(P.MaxTrips, MaxTravel / std::abs(Step.offset()));
  if (Width <= 32 && F.SignExact)
    return F.Sum;
  Polynomial Start = Symbols.start(F.Sum);
  auto IsSmall = [&](const Polynomial::Term &T) {
    return T.single() && Symbols.widthOf(Symbols[T.single()].Ty) <= 32 &&
           isInt<16>(T.Scale);
  };
  if (Width == 64 && all_of(Start.terms(), IsSmall) &&
      isInt<48>(Start.offset()))
    return F.Sum;
  unsigned Bits = std::min(Width - 1, 61U);
  if (Width < 32 || !limit(Start + (int64_t(1) << (Bits - 1)), Bits))
    return std::nullopt;
  return F.Sum;
}

/// Nothing, if that is not the same throughout the current region.
std::optional<bool> Cutter::isNonNegative(const Polynomial &Sum) {
  int64_t Step = Sum.coefficient(Iteration).offset();
  if (!Step)
    return Sum.isConstant() ? std::optional(Sum.offset() >= 0) : std::nullopt;
  bool Rises = Step > 0;
  Polynomial Cut = Rises ? Sum : Sum * -1 - 1;
  auto IsAtMost = [](const Polynomial &Low, const Polynomial &High) {
    Polynomial Gap = High - Low;
    return Gap.isConstant() && Gap.offset() >= 0;
  };
  if (IsAtMost(0, Symbols.start(Cut)) ||
      any_of(Behind, [&](auto &Known) { return IsAtMost(Known, Cut); }))
    return Rises;
  if (any_of(Ahead, [&](auto &Known) { return IsAtMost(Cut, Known); }))
    return !Rises;
  std::optional<BorderEstimator::Turn> At = Borders.turnOf(Cut);
  HasBorder |= At && At->Where != BorderEstimator::Turn::Unknown;
  if (!Open)
    Open = Cut;
  return std::nullopt;
}

/// A fixed operand of an unsigned compare is hardly ever that large.
std::optional<bool> Cutter::hasClearSignBit(const Polynomial &Sum) {
  if (Sum.isConstant() || Sum.mentions(Iteration))
    return isNonNegative(Sum);
  return limit(Sum, 60);
}

std::optional<bool> Cutter::compare(MatchedPredicate Pred, Value *Left,
                                    Value *Right) {
  Form First = Values.formOf(Left), Second = Values.formOf(Right);
  if (!Symbols.isAffine(First.Sum) || !Symbols.isAffine(Second.Sum) ||
      !(First.Sum - Second.Sum).mentions(Iteration))
    return std::nullopt;
  std::optional<Polynomial> A = signedValue(First), B = signedValue(Second);
  if (!A || !B)
    return std::nullopt;
  if (ICmpInst::isEquality(Pred)) {
    std::optional<bool> AtLeast = isNonNegative(*A - *B);
    std::optional<bool> AtMost = isNonNegative(*B - *A);
    if (AtLeast != false && AtMost != false && !(AtLeast && AtMost))
      return std::nullopt;
    return (AtLeast == true && AtMost == true) == (Pred == CmpInst::ICMP_EQ);
  }
  if (ICmpInst::isLT(Pred) || ICmpInst::isLE(Pred))
    std::swap(A, B);
  if (ICmpInst::isUnsigned(Pred) && !hasSameSign(Pred)) {
    std::optional<bool> IsLowA = hasClearSignBit(*A),
                        IsLowB = hasClearSignBit(*B);
    if (!IsLowA || !IsLowB)
      return std::nullopt;
    if (IsLowA != IsLowB)
      return IsLowB;
  }
  return isNonNegative(*A - *B - int64_t(CmpInst::isStrictPredicate(Pred)));
}

Form Cutter::pick(Instruction &I, Value *Same, Value *Minus) {
  Decided.insert({&I, {&I, Same, Minus}});
  Form F = Values.formOf(Same);
  return Minus ? Symbols.integer(F.Ty, F.Sum - Values.formOf(Minus).Sum) : F;
}

/// The form of a compare, clamp or extension that the cuts decide.
std::optional<Form> Cutter::decide(Instruction &I) {
  Value *A, *B, *Zero = Constant::getNullValue(I.getType());
  MatchedPredicate Pred;
  if (match(&I, m_ICmp(Pred, m_Value(A), m_Value(B)))) {
    if (std::optional<bool> Truth = compare(Pred, A, B))
      return Values.formOf(ConstantInt::getBool(I.getContext(), *Truth));
  } else if (auto *Clamp = dyn_cast<MinMaxIntrinsic>(&I)) {
    A = Clamp->getLHS();
    B = Clamp->getRHS();
    // Where they are equal, the one that moves keeps its region in one piece.
    if (!Values.formOf(A).Sum.mentions(Iteration))
      std::swap(A, B);
    if (std::optional<bool> IsFirst = compare(
            CmpInst::getNonStrictPredicate(Clamp->getPredicate()), A, B))
      return pick(I, *IsFirst ? A : B);
  } else if (match(&I, m_Intrinsic<Intrinsic::abs>(m_Value(A)))) {
    if (std::optional<bool> Stays = compare(CmpInst::ICMP_SGE, A, Zero)) {
      Form F = *Stays ? pick(I, A) : pick(I, Zero, A);
      // Only the least value has no negation.
      if (!*Stays && Values.formOf(A).SignExact &&
          match(I.getOperand(1), m_One()))
        F = {Values.formOf(A).Sum * -1, F.Ty, 0, /*SignExact=*/true};
      return F;
    }
  } else if (match(&I,
                   m_Intrinsic<Intrinsic::usub_sat>(m_Value(A), m_Value(B)))) {
    if (std::optional<bool> Fits = compare(CmpInst::ICMP_UGE, A, B))
      return *Fits ? pick(I, A, B) : pick(I, Zero);
  } else if (match(&I, m_SExtLike(m_Value(A))) &&
             Values.formOf(A).Sum.mentions(Iteration)) {
    if (std::optional<Polynomial> Wide = signedValue(Values.formOf(A)))
      return Form{*Wide, I.getType(), 0, /*SignExact=*/true};
  }
  return std::nullopt;
}

Form Cutter::evaluate(Instruction &I) {
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    if (I.getParent() == L.getHeader())
      return (P.Steps.contains(Phi) ? Values.recurrence(*Phi, L) : std::nullopt)
          .value_or(Values.varying(Phi));
    SmallSetVector<Value *, 2> Incoming;
    for (auto [From, V] : zip(Phi->blocks(), Phi->incoming_values()))
      if (Edges.contains({From, I.getParent()}))
        Incoming.insert(V);
    return Incoming.size() == 1 ? Values.formOf(Incoming.front())
                                : Values.varying(Phi);
  }
  if (auto *Select = dyn_cast<SelectInst>(&I))
    if (Form Way = Values.formOf(Select->getCondition()); Way.Sum.isConstant())
      return pick(I, Select->getOperand(Way.Sum.isZero() ? 2 : 1));
  // What poison is frozen to has no form, unless it gives way to a constant.
  // Nor has a result that a cut, which computes it again, may round otherwise.
  bool IsCondition = I.getType()->isIntegerTy(1);
  if (isa<FreezeInst>(I) ? !IsCondition : !isRepeatable(I))
    return Values.varying(&I);
  std::optional<Form> F;
  if (Wanted.contains(&I) && I.getType()->isIntegerTy() &&
      Symbols.widthOf(I.getType()))
    F = decide(I);
  if (!F)
    F = Values.evaluate(I);
  if (IsCondition)
    if (KnownBits Bits = Values.knownBits(*F); Bits.isConstant())
      return pick(I, ConstantInt::getBool(I.getContext(), Bits.isAllOnes()));
  return isa<FreezeInst>(I) ? Values.varying(&I) : *F;
}

void Cutter::walk() {
  Values.restart();
  Open.reset();
  Blocks.clear();
  Edges.clear();
  Decided.clear();
  for (BasicBlock *BB : Facts.blocks()) {
    auto Leads = [&](BasicBlock *From) { return Edges.contains({From, BB}); };
    if (BB != L.getHeader() && none_of(predecessors(BB), Leads))
      continue;
    Blocks.insert(BB);
    for (Instruction &I : *BB)
      if (!I.getType()->isVoidTy())
        Values.set(&I, evaluate(I));
    auto *Branch = dyn_cast<BrInst>(BB->getTerminator());
    auto Way = Branch && Branch->isConditional()
                   ? Decided.find(dyn_cast<Instruction>(Branch->getCondition()))
                   : Decided.end();
    auto *Truth = Way == Decided.end()
                      ? nullptr
                      : dyn_cast<ConstantInt>(Way->second.Same);
    for (auto [N, To] : enumerate(successors(BB)))
      if (!Truth || N == Truth->isZero())
        Edges.insert({BB, To});
  }
  if (ICmpInst *Test = L.getLatchCmpInst();
      Test && Symbols.widthOf(Test->getOperand(0)->getType()) &&
      Borders.addEnd(Values.formOf(Test->getOperand(0)).Sum -
                     Values.formOf(Test->getOperand(1)).Sum))
    walk();
}

/// Keeps the substitutes of the walk that the region's work depends on.
Region Cutter::describe() {
  BasicBlock *Latch = L.getLoopLatch();
  Region R{{Ahead}, {}};
  R.IsIdle = Blocks.contains(Latch);
  SmallSetVector<Value *, 32> Needed;
  for (BasicBlock *BB : Blocks) {
    for (Instruction &I : *BB) {
      R.IsIdle &= !I.mayHaveSideEffects();
      if (I.mayHaveSideEffects() || (I.isTerminator() && BB != Latch))
        Needed.insert(&I);
    }
    R.IsIdle &= BB == Latch || none_of(successors(BB), [&](BasicBlock *To) {
                  return !L.contains(To) && Edges.contains({BB, To});
                });
    // A side exit takes values along.
    for (BasicBlock *To : successors(BB))
      if (!L.contains(To))
        for (PHINode &Phi : To->phis())
          Needed.insert(Phi.getIncomingValueForBlock(BB));
    R.Size += BB->size();
  }
  for (PHINode &Phi : L.getHeader()->phis()) {
    Value *Next = Phi.getIncomingValueForBlock(Latch);
    Needed.insert(Next);
    R.IsIdle &=
        P.Steps.contains(&Phi) || Values.formOf(Next) == Values.formOf(&Phi);
  }
  for (size_t N = 0; N < Needed.size(); ++N) {
    auto *I = dyn_cast_or_null<Instruction>(Needed[N]);
    if (!I || !Blocks.contains(I->getParent()))
      continue;
    if (auto *At = Decided.find(I); At != Decided.end())
      insertRange(Needed, ArrayRef<Value *>{At->second.Same, At->second.Minus});
    else
      insertRange(Needed, I->operand_values());
  }
  for (auto &[I, Own] : Decided)
    if (Needed.contains(I))
      R.Substitutes.push_back(Own);
  R.IsSingle = any_of(Behind, [&](const Polynomial &Begin) {
    return any_of(Ahead, [&](const Polynomial &End) {
      Polynomial Gap = Begin - End;
      return Gap.isConstant() &&
             Gap.offset() <= Begin.coefficient(Iteration).offset();
    });
  });
  return R;
}

void Cutter::append(Region New) {
  Region *Last = P.Regions.empty() ? nullptr : &P.Regions.back();
  if (!Last || Last->IsIdle != New.IsIdle ||
      Last->Substitutes != New.Substitutes)
    return P.Regions.push_back(std::move(New));
  Last->IsSingle = false;
  erase_if(Last->Ends, [&](const std::vector<Polynomial> &Earlier) {
    return all_of(Ahead, [&](auto &Cut) { return is_contained(Earlier, Cut); });
  });
  Last->Ends.push_back(Ahead);
}

/// Adds, in order, the regions that lie between the current cuts.
bool Cutter::explore() {
  walk();
  if (HasBorder || ++Walks > MaxWalks || Symbols.Steps.isExhausted())
    return false;
  if (!Open) {
    append(describe());
    return size_t(std::ranges::count(P.Regions, false, &Region::IsIdle)) <=
           MaxRegions;
  }
  Polynomial Cut = *Open;
  return all_of(ArrayRef{&Ahead, &Behind}, [&](std::vector<Polynomial> *Side) {
    Side->push_back(Cut);
    bool IsFound = explore();
    Side->pop_back();
    return IsFound;
  });
}

std::optional<Cuts> regions::findRegions(const LoopFacts &Facts,
                                         bool AtClamps) {
  Cuts P{&Facts.L,
         std::make_unique<SymbolTable>(Facts.L.getHeader()->getDataLayout(),
                                       StepBudget(options().Steps))};
  P.MaxTrips = MaxTravel;
  if (!Cutter(Facts, P, AtClamps).explore() || P.Regions.size() < 2)
    return std::nullopt;
  return P;
}
