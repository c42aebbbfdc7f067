//===- Forms.cpp - The addresses, counts and live blocks of a nest --------===//
//
//     for (j = 0; j < m; j++) for (k = 0; k < n; k++) sum += *w++ * x.at(k);
//
// A walk takes the check for one that passes, and leaves a bound that says so.
// It finds that the inner loop runs n times. The next walk therefore knows that
// w gains n for each j, and the one after that has the address `w + j*n + k`.
// A walk that confirms all that it was given is a proof by induction.
//
//===----------------------------------------------------------------------===//

#include "Lanes/Solve/Conditions.h"
#include "Lanes/Solve/Solve.h"
#include "Support/Compat.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/PatternMatch.h"

#include <set>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;
using namespace froe::lanes;

static constexpr unsigned MaxWalks = 8;

namespace {

/// What one walk hands to the next.
struct Hypotheses {
  std::map<PHINode *, Polynomial> Steps;
  std::set<SymbolId> Uncounted;
  /// The loops that are taken to run at least once.
  std::set<const Loop *> Entered;
  bool operator==(const Hypotheses &) const = default;
};

class Walk {
public:
  Walk(Nest &N, const LoopFacts &Facts, const Hypotheses &Given)
      : N(N), Symbols(*N.Symbols), Facts(Facts), LI(Facts.A.LI), Given(Given),
        Values(Symbols, *N.L) {}
  Hypotheses run();

private:
  bool isClosed(const Polynomial &Sum) const {
    return !Symbols.has(Sum, Symbol::Varying);
  }
  std::optional<Form> induction(PHINode &Phi, const Loop &Own);
  std::optional<Form> afterLoop(Form F, const Loop &Inner, PHINode &Phi);
  std::optional<Form> join(PHINode &Phi);
  std::optional<Form> extension(Instruction &I);
  void notePhase(Instruction &I);
  void evaluate(Instruction &I);
  void decide(BrInst &Branch);
  void closeLoop(const Loop &Own);
  void visit(const Loop &Own);

  Nest &N;
  SymbolTable &Symbols;
  const LoopFacts &Facts;
  const LoopInfo &LI;
  const Hypotheses &Given;
  Hypotheses Found;
  Evaluator Values;
  /// The loops whose latches have been passed, and gave a count.
  SmallPtrSet<const Loop *, 4> Counted;
  /// A guess at the values that differ by lane, ahead of the shapes.
  SmallPtrSet<const Value *, 16> ByLane;
};

} // namespace

std::optional<Form> Walk::induction(PHINode &Phi, const Loop &Own) {
  auto At = Given.Steps.find(&Phi);
  if (At == Given.Steps.end())
    return std::nullopt;
  const Polynomial &Step = At->second;
  std::optional<Polynomial> Gain =
      Step.times(Polynomial::symbol(N.counterOf(Own)));
  if (!Gain)
    return std::nullopt;
  Form First =
      Values.formOf(Phi.getIncomingValueForBlock(Own.getLoopPreheader()));
  Form Result = Symbols.integer(First.Ty, First.Sum + *Gain);
  Result.Base = First.Base;
  if (First.SignExact && match(Phi.getIncomingValueForBlock(Own.getLoopLatch()),
                               m_NSWAdd(m_Specific(&Phi), m_ConstantInt())))
    Result = {First.Sum + *Gain, First.Ty, 0, /*SignExact=*/true,
              Result.ZeroExact};
  return Result;
}

/// What \p F is once \p Inner has ended.
std::optional<Form> Walk::afterLoop(Form F, const Loop &Inner, PHINode &Phi) {
  if (!N.movesIn(F.Sum, Inner))
    return F;
  SmallVector<Loop::Edge> Exits;
  Inner.getExitEdges(Exits);
  if (!Counted.contains(&Inner) ||
      count_if(Exits, [&](Edge E) { return N.isLive(E); }) != 1)
    return std::nullopt;
  SymbolId Counter = N.counterOf(Inner);
  Form Last =
      Symbols.integer(F.Ty, F.Sum.substitute(Counter, N.Extents.at(Counter)));
  Last.Base = F.Base;
  if (N.movesIn(Last.Sum, Inner))
    return std::nullopt;
  // Otherwise this form is lost where the way around the loop joins it.
  if (Facts.addresses(&Phi))
    Found.Entered.insert(&Inner);
  return Last;
}

std::optional<Form> Walk::join(PHINode &Phi) {
  std::optional<Form> Same;
  for (auto [From, Incoming] : zip(Phi.blocks(), Phi.incoming_values())) {
    if (!N.isLive({From, Phi.getParent()}))
      continue;
    std::optional<Form> F = Values.formOf(Incoming);
    if (const Loop *Left = LI.getLoopFor(From); !Left->contains(&Phi))
      F = afterLoop(*F, *Left, Phi);
    if (!F || (Same && *F != *Same))
      return std::nullopt;
    F->SignExact &= !Same || Same->SignExact;
    F->ZeroExact &= !Same || Same->ZeroExact;
    Same = F;
  }
  return Same;
}

/// Takes an index that is computed in 32 bits for one that does not wrap.
std::optional<Form> Walk::extension(Instruction &I) {
  if (!I.getType()->isIntegerTy(64) || !Facts.directs(&I))
    return std::nullopt;
  Type *Half = Type::getInt32Ty(I.getContext());
  Value *Operand;
  uint64_t Shift = 32;
  Form Narrow;
  bool Signed = true;
  if (match(&I, m_ZExtOrSExt(m_Value(Operand))) && Operand->getType() == Half) {
    Narrow = Values.formOf(Operand);
    Signed = isa<SExtInst>(I) || I.hasNonNeg();
  } else if (match(&I, m_And(m_Value(Operand), m_SpecificInt(UINT32_MAX)))) {
    Narrow = Symbols.integer(Half, Values.formOf(Operand).Sum);
    Signed = false;
  } else if (match(&I, m_AShr(m_Value(Operand), m_ConstantInt(Shift))) &&
             Shift <= 32) {
    // InstCombine's spelling of `sext(trunc x)`, perhaps scaled.
    std::optional<Polynomial> Upper =
        Values.formOf(Operand).Sum.dividedBy(int64_t(1) << 32);
    if (!Upper)
      return std::nullopt;
    Narrow = Symbols.integer(Half, *Upper);
  } else {
    return std::nullopt;
  }
  // In `row * width + x`, the scout can test each row.
  bool IsTestable = isClosed(Narrow.Sum) ||
                    (Narrow.Sum.mentions(N.Lane) &&
                     none_of(N.inputsOf(Narrow.Sum),
                             [&](Value *V) { return ByLane.contains(V); }));
  if (!IsTestable || !N.isBounded(Narrow.Sum))
    return std::nullopt;
  Polynomial Wide = Conditions(N, Values, I).extend(Narrow, Signed);
  return Symbols.integer(I.getType(), Wide * (int64_t(1) << (32 - Shift)));
}

void Walk::notePhase(Instruction &I) {
  Form Counted = Values.formOf(I.getOperand(0));
  if (!isClosed(Counted.Sum) || !N.isBounded(Counted.Sum))
    return;
  N.Phases.insert(&I);
  // A remainder jumps where its counter wraps, or changes its sign.
  if (I.isIntDivRem())
    Conditions(N, Values, I).requireNatural(Counted);
}

void Walk::evaluate(Instruction &I) {
  if (N.L->isInnermost() && shortPeriodOf(I))
    notePhase(I);
  if (isa<LoadInst, StoreInst>(I))
    for (const Access &A : accessesOf(I, Values))
      N.Memory.add(A);
  if (isa<PHINode>(I) && I.getParent() == N.L->getHeader())
    ByLane.insert(&I);
  if (any_of(I.operand_values(), [&](Value *V) { return ByLane.contains(V); }))
    ByLane.insert(&I);
  if (!Symbols.widthOf(I.getType()))
    return;
  auto HasOperation = [&](const Form &F) {
    return F.Sum.mentions([&](SymbolId Id) {
      return Symbols[Id].K == Symbol::Operation && !Symbols[Id].Fixed;
    });
  };
  std::optional<Form> F;
  if (auto *Phi = dyn_cast<PHINode>(&I))
    F = LI.isLoopHeader(I.getParent())
            ? induction(*Phi, *LI.getLoopFor(I.getParent()))
            : join(*Phi);
  else if (F = Values.evaluate(I); HasOperation(*F))
    F = extension(I);
  // In `p + (q - p)` the sum has lost the pointer that gives the provenance.
  if (!F || (F->Base && !F->Sum.mentions(F->Base)))
    F = Values.varying(&I);
  Values.set(&I, *F);
  if (isClosed(F->Sum))
    N.Closed[&I] = *F;
  else if (Facts.directs(&I) && Conditions(N, Values, I).isSameInAllLanes())
    N.UniformTests.insert(&I);
}

/// Rules out the exits of the nest, and the ways around the entered loops.
void Walk::decide(BrInst &Branch) {
  if (Branch.isUnconditional() || Branch.getParent() == N.L->getLoopLatch())
    return;
  for (unsigned Way : {0, 1}) {
    BasicBlock *To = Branch.getSuccessor(Way);
    bool Enters = Symbols.isFixed(Values.formOf(Branch.getCondition()).Sum) &&
                  any_of(Given.Entered, [&](const Loop *L) {
                    return L->getLoopPreheader() == To;
                  });
    if (N.L->contains(To) &&
        (Enters || !N.L->contains(Branch.getSuccessor(1 - Way)))) {
      Conditions(N, Values, Branch).assume(Branch.getCondition(), Way == 0);
      N.Taken[&Branch] = To;
      return;
    }
  }
}

void Walk::closeLoop(const Loop &Own) {
  BasicBlock *Latch = Own.getLoopLatch();
  for (PHINode &Phi : Own.getHeader()->phis()) {
    unsigned Width = Symbols.widthOf(Phi.getType());
    if (Width < 8)
      continue;
    Form Now = Values.formOf(&Phi),
         Next = Values.formOf(Phi.getIncomingValueForBlock(Latch));
    Polynomial Step = (Next.Sum - Now.Sum).wrapped(Width);
    if (Next.Base == Now.Base && Symbols.isFixed(Step))
      Found.Steps[&Phi] = Step;
  }
  auto &Again = cast<BrInst>(*Latch->getTerminator());
  size_t Before = N.Bounds.size();
  std::optional<Polynomial> Extent;
  if (!N.Taken.contains(&Again) && Own.isLoopExiting(Latch))
    Extent = Conditions(N, Values, Again).extentOf(Own);
  if (Extent) {
    N.Extents[N.counterOf(Own)] = *Extent;
    Counted.insert(&Own);
    Found.Uncounted.erase(N.counterOf(Own));
  } else {
    N.Bounds.erase(N.Bounds.begin() + Before, N.Bounds.end());
  }
}

void Walk::visit(const Loop &Own) {
  for (BasicBlock *BB : Facts.blocks()) {
    auto LeadsHere = [&](BasicBlock *From) { return N.isLive({From, BB}); };
    if (BB != N.L->getHeader() && none_of(predecessors(BB), LeadsHere))
      continue;
    const Loop *Inner = LI.getLoopFor(BB);
    if (Inner->getParentLoop() == &Own && BB == Inner->getHeader())
      visit(*Inner);
    if (Inner != &Own)
      continue;
    N.Blocks.insert(BB);
    for (Instruction &I : *BB)
      evaluate(I);
    decide(cast<BrInst>(*BB->getTerminator()));
    if (BB == Own.getLoopLatch())
      closeLoop(Own);
  }
}

Hypotheses Walk::run() {
  N.Blocks.clear();
  N.Taken.clear();
  N.Closed.clear();
  N.UniformTests.clear();
  N.Phases.clear();
  N.Extents.clear();
  N.Bounds.clear();
  N.Memory = AccessTree(Symbols, *N.L, LI);
  for (Loop *Own : N.L->getLoopsInPreorder()) {
    Found.Uncounted.insert(N.counterOf(*Own));
    // The extent itself is known only at the latch.
    if (!Given.Uncounted.contains(N.counterOf(*Own)))
      N.Extents[N.counterOf(*Own)] = 0;
  }
  visit(*N.L);
  return Found;
}

std::optional<Refusal> lanes::findForms(Nest &N, const LoopFacts &Facts) {
  Hypotheses Given;
  for (unsigned Walks = 0; Walks < MaxWalks; ++Walks) {
    Hypotheses Found = Walk(N, Facts, Given).run();
    if (Found != Given) {
      Given = std::move(Found);
      continue;
    }
    if (!N.Extents.contains(N.Lane))
      return Refusal{Refusal::Uncounted};
    return std::nullopt;
  }
  return Refusal{Refusal::Irregular};
}
