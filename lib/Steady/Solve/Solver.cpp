//===- Solver.cpp - Walks a loop under optimistic assumptions -------------===//

#include "Steady/Solve/Solver.h"

#include "Steady/Solve/Assumption.h"
#include "Steady/Solve/Finish.h"
#include "Steady/Solve/InnerLoops.h"
#include "Support/Options.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

static constexpr unsigned MaxWalks = 14;

namespace {

class Solver {
public:
  Solver(const LoopFacts &Facts, SymbolTable &Symbols, const Policy &Rules);
  std::optional<Solution> run();

private:
  bool walk();
  void justify();
  Access withBoundedAddress(Access A);
  void recordAccesses(Instruction &I);
  Form formOfPhi(PHINode &Phi);
  void visit(Instruction &I);
  bool visitTerminator(Instruction &Last);
  std::optional<Window> windowDeciding(BrInst &Latch);
  void visitBranch(BrInst &Branch);
  void visitSwitch(SwitchInst &Switch);
  void follow(BasicBlock *From, BasicBlock *To, bool IsSideExit = false);

  const LoopFacts &Facts;
  const Loop &L;
  SymbolTable &Symbols;
  Walk W;
  Plan &P = W.P;
  Inductions Carriers{W};
  ConditionSolver Conditions{W, Carriers};
  SmallVector<std::unique_ptr<Assumption>, 8> Kinds;

  /// For each block not yet visited, the blocks that lead to it.
  DenseMap<BasicBlock *, SmallVector<BasicBlock *, 2>> Reached;
  SmallVector<BasicBlock *, 2> Predecessors;
};

} // namespace

Solver::Solver(const LoopFacts &Facts, SymbolTable &Symbols,
               const Policy &Rules)
    : Facts(Facts), L(Facts.L), Symbols(Symbols), W(Facts, Symbols, Rules) {
#define ASSUMPTION(Name, IsEnabled)                                            \
  if (IsEnabled)                                                               \
    Kinds.push_back(create##Name({W, Carriers, Conditions}));
#include "Steady/Solve/Assumptions.def"
#include "Support/Compat.h"
}

/// Each stage waits for the one before to settle: while a counter is mistaken
/// for an invariant, so are its addresses.
void Solver::justify() {
  for (auto &Kind : Kinds)
    if (W.isSettled())
      Kind->checkLatch();
  if (W.isSettled())
    Carriers.justify();
  for (auto &Kind : Kinds)
    if (W.isSettled())
      Kind->justify();
}

std::optional<Solution> Solver::run() {
  for (unsigned Walks = 0; Walks < MaxWalks; ++Walks) {
    bool ReachedLatch = walk();
    W.Site = nullptr;
    if (ReachedLatch)
      justify();
    if (Symbols.Steps.isExhausted() || (W.isSettled() && !ReachedLatch))
      break;
    if (!W.isSettled())
      continue;
    for (auto &Kind : Kinds)
      Kind->finish();
    if (!finishPlan(W) || Symbols.Steps.isExhausted())
      break;
    return Solution{std::move(P),           W.Predictor.Guesses,
                    W.Predictor.AllGuesses, Carriers.constantPhis(),
                    W.FirstObstacle,        W.SkippedConditional};
  }
  return std::nullopt;
}

bool Solver::walk() {
  W.begin();
  Carriers.beginWalk();
  for (auto &Kind : Kinds)
    Kind->beginWalk();
  Reached.clear();
  Reached.try_emplace(L.getHeader());
  for (BasicBlock *BB : Facts.blocks()) {
    auto At = Reached.find(BB);
    if (At == Reached.end())
      continue;
    Predecessors = std::move(At->second);
    Reached.erase(At);
    W.OnEveryPath = Reached.empty();
    P.Blocks.push_back(BB);
    for (auto &Kind : Kinds)
      Kind->enterBlock(*BB, Predecessors);
    for (Instruction &I : *BB) {
      if (!Symbols.Steps.spend())
        return false;
      visit(I);
    }
    if (!visitTerminator(*BB->getTerminator()))
      return false;
  }
  return P.Edges.contains({L.getLoopLatch(), L.getHeader()});
}

/// In `count[byte]` the index is unknown, but its range is not.
Access Solver::withBoundedAddress(Access A) {
  constexpr uint64_t MaxIndex = 0xffff;
  for (const Polynomial::Term &T : to_vector(A.Address.Sum.terms())) {
    const Symbol &Index = Symbols[T.single()];
    if (!T.single() || Index.Fixed || Index.K == Symbol::Counter ||
        !Index.Ty->isIntegerTy() || !Symbols.widthOf(Index.Ty))
      continue;
    KnownBits Bits = W.Values.knownBits(Symbols.formOf(T.single()));
    if (!Bits.isNonNegative() || Bits.getMaxValue().ugt(MaxIndex))
      continue;
    SymbolId Counter = Symbols.intern({Symbol::Counter,
                                       Type::getInt64Ty(Index.Ty->getContext()),
                                       A.Inst, 0, T.single()});
    P.Extents[Counter] = Bits.getMaxValue().getZExtValue();
    A.Address.Sum =
        A.Address.Sum.substitute(T.single(), Polynomial::symbol(Counter));
  }
  return A;
}

void Solver::recordAccesses(Instruction &I) {
  SmallVector<Access, 2> Found = accessesOf(I, W.Values);
  auto *Marker = dyn_cast<IntrinsicInst>(&I);
  // No store may move past the start of a lifetime or of an invariance.
  bool IsHint = Marker && Marker->isAssumeLikeIntrinsic() &&
                !I.isLifetimeStartOrEnd() &&
                Marker->getIntrinsicID() != Intrinsic::invariant_start &&
                Marker->getIntrinsicID() != Intrinsic::invariant_end;
  if (Found.empty() && !IsHint &&
      (I.mayReadOrWriteMemory() || mayNotContinue(I)))
    P.Memory.addOpaque(I);
  for (Access &A : Found) {
    A.Conditional = !W.isCertain();
    P.Memory.add(withBoundedAddress(A));
  }
}

Form Solver::formOfPhi(PHINode &Phi) {
  BasicBlock *BB = Phi.getParent();
  Loop *Own = Facts.A.LI.getLoopFor(BB);
  if (BB == L.getHeader())
    return Carriers.enter(Phi);
  if (BB == Own->getHeader()) {
    std::optional<Form> F = W.Values.recurrence(Phi, *Own);
    return F && Symbols.isAffine(F->Sum) ? *F : W.Values.varying(&Phi);
  }
  SmallVector<Form, 2> Incoming;
  for (BasicBlock *From : Predecessors) {
    std::optional<Form> F = W.Values.formOf(Phi.getIncomingValueForBlock(From));
    // An inner counter means nothing once its loop has ended.
    if (Loop *Left = Facts.A.LI.getLoopFor(From);
        !Left->contains(BB) && !Symbols.isFixed(F->Sum)) {
      bool IsWanted = Facts.steers(&Phi) && Symbols.widthOf(F->Ty) &&
                      Symbols.isAffine(F->Sum) &&
                      From == Left->getLoopLatch() &&
                      Left->getParentLoop() == Own;
      F = IsWanted ? formAfterInnerLoop(W, *F, *Left) : std::nullopt;
    }
    if (!F)
      return W.Values.varying(&Phi);
    Incoming.push_back(*F);
  }
  return W.Values.join(Incoming, W.Values.varying(&Phi));
}

void Solver::visit(Instruction &I) {
  W.Site = &I;
  recordAccesses(I);
  std::optional<Form> F;
  for (auto &Kind : Kinds)
    if (!F)
      F = Kind->visit(I);
  P.MayLeaveEarly |= mayNotContinue(I);
  if (I.getType()->isVoidTy())
    return;
  if (auto *Phi = dyn_cast<PHINode>(&I))
    return W.Values.set(Phi, F ? *F : formOfPhi(*Phi));
  if (!F)
    F = W.Values.evaluate(I);
  // `seen |= i == m` has no branch to ask about its compare.
  if (isa<ICmpInst>(I) && I.getType()->isIntegerTy() &&
      Facts.setsCarriedFlag(I))
    Conditions.decide(*F, {Prediction::None, false, &I});
  W.Values.set(&I, Facts.steers(&I) ? W.Values.sharpen(*F) : *F);
}

void Solver::follow(BasicBlock *From, BasicBlock *To, bool IsSideExit) {
  if (!P.Edges.insert({From, To}).second)
    return;
  if (IsSideExit)
    P.SideExits.insert({From, To});
  if (IsSideExit || !L.contains(To))
    P.MayLeaveEarly = true;
  else if (!Facts.isBackEdge(From, To))
    Reached[To].push_back(From);
}

bool Solver::visitTerminator(Instruction &Last) {
  BasicBlock *BB = Last.getParent();
  auto *Branch = dyn_cast<BrInst>(&Last);
  if (Loop *Inner = Facts.A.LI.getLoopFor(BB);
      Inner != &L && Inner->getLoopLatch() == BB) {
    if (!Branch || !Branch->isConditional() ||
        !boundInnerLoop(W, *Branch, *Inner))
      return false;
    for (BasicBlock *Next : Branch->successors())
      follow(BB, Next);
  } else if (Branch && Branch->isConditional()) {
    visitBranch(*Branch);
  } else if (auto *Switch = dyn_cast<SwitchInst>(&Last)) {
    visitSwitch(*Switch);
  } else {
    for (BasicBlock *Next : successors(BB))
      follow(BB, Next);
  }
  return true;
}

/// In `if (x + 1 != n) ...`, the body has asked what the latch will.
std::optional<Window> Solver::windowDeciding(BrInst &Latch) {
  auto *Compare = dyn_cast<ICmpInst>(Latch.getCondition());
  if (!Compare)
    return std::nullopt;
  Polynomial Difference = (W.Values.formOf(Compare->getOperand(0)).Sum -
                           W.Values.formOf(Compare->getOperand(1)).Sum)
                              .withoutOffset();
  for (const Window &Test : P.Windows)
    if (Test.Subject.mentions(W.Iteration) &&
        (Test.Subject == Difference || Test.Subject == Difference * -1))
      return Test;
  return std::nullopt;
}

void Solver::visitBranch(BrInst &Branch) {
  BasicBlock *BB = Branch.getParent();
  Prediction Use = W.Predictor.predict(Branch);
  // An earlier select may have decided the latch's compare already.
  if (BB == L.getLoopLatch())
    W.Predictor.noteExit(Branch);
  Form Condition = W.Values.formOf(Branch.getCondition());
  // The latch keeps its last iteration in the steady loop: pushing it into the
  // tail would turn 64 trips into 63, and leave a long scalar remainder.
  if (BB == L.getLoopLatch() && L.isLoopExiting(BB) &&
      Conditions.closeLoop(Condition, Use)) {
    P.Closes = true;
    return follow(BB, L.getHeader());
  }

  bool IsCheck = Use.K == Prediction::StaysInLoop;
  W.LatestMoving.reset();
  if (std::optional<bool> Truth = Conditions.decide(Condition, Use)) {
    if (BB == L.getLoopLatch() && !W.LatestMoving)
      W.LatestMoving = windowDeciding(Branch);
    if (IsCheck && W.OnEveryPath && W.LatestMoving &&
        (!P.End || BB == L.getLoopLatch()))
      P.End = W.LatestMoving;
    P.Taken[&Branch] = Branch.getSuccessor(!*Truth);
    P.Premises.push_back(
        {*Truth ? Premise::Holds : Premise::Fails, Branch.getCondition()});
    return follow(BB, P.Taken[&Branch]);
  }

  // The condition stays. If one side is rare, the steady loop leaves by it.
  std::optional<bool> Passes;
  if (IsCheck)
    Passes = Use.Truth;
  else if (options().Carried)
    Passes = W.Predictor.guard(Branch, Condition, Use, !P.SideExits.empty());
  BasicBlock *Failing = Branch.getSuccessor(Passes.value_or(true));
  follow(BB, Branch.getSuccessor(!Passes.value_or(true)));
  follow(BB, Failing, Passes && L.contains(Failing));
  if (Passes && W.OnEveryPath && Facts.A.LI.getLoopFor(BB) == &L)
    Conditions.learn(Condition, *Passes);
}

void Solver::visitSwitch(SwitchInst &Switch) {
  BasicBlock *BB = Switch.getParent();
  if (BasicBlock *Only = Conditions.decide(Switch)) {
    P.Taken[&Switch] = Only;
    return follow(BB, Only);
  }
  for (BasicBlock *Next : successors(BB))
    follow(BB, Next,
           options().Carried &&
               W.Predictor.isRareCase(Switch, Next, !P.SideExits.empty()));
}

std::optional<Solution> froe::solve(const LoopFacts &Facts,
                                    SymbolTable &Symbols, const Policy &Rules) {
  return Solver(Facts, Symbols, Rules).run();
}
