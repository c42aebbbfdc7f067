//===- DryRun.cpp - Walks a loop under optimistic assumptions -------------===//

#include "Steady/DryRun.h"

#include "Steady/Expander.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace froe;

static constexpr unsigned MaxWalks = 14;

DryRun::DryRun(const Shape &S, SymbolTable &Symbols, Policy Rules)
    : S(S), Symbols(Symbols), Rules(std::move(Rules)), Values(Symbols, S.L),
      Iteration(Symbols.counterOf(S.L)) {}

bool DryRun::run() {
  for (unsigned Walks = 0; Walks < MaxWalks; ++Walks) {
    Unsettled = false;
    bool Complete = walk();
    if (Symbols.Steps.isExhausted())
      return false;
    if (Complete && !Unsettled)
      Carried.justify();
    // While a counter is mistaken for an invariant, so are its addresses.
    if (Complete && !Unsettled)
      Memory.justify();
    if (!Unsettled)
      return Complete && finish() && !Symbols.Steps.isExhausted();
  }
  return false;
}

bool DryRun::isMoving(const Polynomial &Sum) const {
  return Symbols.isAffine(Sum) &&
         (Symbols.has(Sum, Symbol::Counter) || Carried.isErratic(Sum));
}

/// Whether a subject that is outside \p W now may be about to step into it.
static bool mayEnter(const Window &W, const Polynomial &Step) {
  if (!Step.isConstant())
    return true;
  const APInt &Behind =
      Step.offset() > 0 ? W.Allowed.getLower() : W.Allowed.getUpper();
  return !Step.isZero() && Behind.getSignificantBits() <= 24;
}

bool DryRun::require(const Polynomial &Subject, const ConstantRange &Allowed) {
  if (Allowed.isFullSet() || Allowed.isEmptySet())
    return Allowed.isFullSet();
  Symbols.Steps.spend(P.Windows.size() / 8);
  Window New = Window::of(Subject, Allowed);
  if (New.Subject.isConstant())
    return New.Allowed.contains(APInt(Allowed.getBitWidth(), 0));
  New.Closing = Closing;
  New.IsSettled = !Symbols.dependsOn(New.Subject, [&](SymbolId Id) {
    return Id == Iteration || Symbols[Id].K == Symbol::State;
  }) && !Carried.isErratic(New.Subject);
  New.Transient =
      Recoverable &&
      (mayEnter(New, New.Subject.coefficient(Iteration)) ||
       (P.Repeats && !New.IsSettled) || Carried.isErratic(New.Subject) ||
       Memory.mayBeChangedByCalls(New.Subject));
  if (New.Subject.mentions(Iteration))
    Latest = New;
  // A pointer from elsewhere is unlikely to land between two fields, but an
  // index may well stay there: that is where the object keeps its buffer.
  bool IsDistance = New.Subject.mentions(
      [&](SymbolId Id) { return Symbols[Id].Ty->isPointerTy(); });
  for (Window &Old : P.Windows)
    if (Window Both = Old; Both.absorb(New, IsDistance ? 64 : 8)) {
      if (Both.Allowed.isEmptySet())
        return false;
      Old = Both;
      return true;
    }
  P.Windows.push_back(New);
  return true;
}

bool DryRun::walk() {
  P = Plan();
  Values.restart();
  Choices.restart();
  Invariants.restart();
  Memory.restart();
  Carried.restart();
  Reached.clear();
  Reached.try_emplace(S.L.getHeader());
  for (BasicBlock *BB : S.blocks()) {
    auto At = Reached.find(BB);
    if (At == Reached.end())
      continue;
    Predecessors = std::move(At->second);
    Reached.erase(At);
    OnSpine = Reached.empty();
    P.Blocks.push_back(BB);
    Memory.enter(BB, Predecessors);
    for (Instruction &I : *BB)
      if (!Symbols.Steps.spend())
        return false;
      else if (auto *Phi = dyn_cast<PHINode>(&I))
        visitPhi(*Phi);
      else
        visit(I);

    Instruction *Last = BB->getTerminator();
    auto *Branch = dyn_cast<BranchInst>(Last);
    if (Loop *Inner = S.A.LI.getLoopFor(BB);
        Inner != &S.L && Inner->getLoopLatch() == BB) {
      if (!Branch || !visitInnerLatch(*Branch, *Inner))
        return false;
    } else if (Branch && Branch->isConditional()) {
      visitBranch(*Branch);
    } else if (auto *Switch = dyn_cast<SwitchInst>(Last)) {
      visitSwitch(*Switch);
    } else {
      for (BasicBlock *Next : successors(BB))
        follow(BB, Next);
    }
  }
  return P.Edges.contains({S.L.getLoopLatch(), S.L.getHeader()});
}

void DryRun::visitPhi(PHINode &Phi) {
  BasicBlock *BB = Phi.getParent();
  Loop *Own = S.A.LI.getLoopFor(BB);
  if (BB == S.L.getHeader())
    return Values.set(&Phi, Carried.enter(Phi));
  if (BB == Own->getHeader()) {
    std::optional<Form> F = Values.recurrence(Phi, *Own);
    return Values.set(
        &Phi, F && Symbols.isAffine(F->Sum) ? *F : Values.varying(&Phi));
  }
  SmallVector<Form, 2> Incoming;
  for (BasicBlock *From : Predecessors) {
    std::optional<Form> F = Values.formOf(Phi.getIncomingValueForBlock(From));
    // An inner counter means nothing once its loop has ended.
    if (Loop *Left = S.A.LI.getLoopFor(From);
        !Left->contains(BB) && !Symbols.isFixed(F->Sum)) {
      bool IsWanted = S.steers(&Phi) && Symbols.widthOf(F->Ty) &&
                      Symbols.isAffine(F->Sum) &&
                      From == Left->getLoopLatch() &&
                      Left->getParentLoop() == Own;
      F = IsWanted ? Ranges.afterInnerLoop(*F, *Left) : std::nullopt;
    }
    if (!F)
      return Values.set(&Phi, Values.varying(&Phi));
    Incoming.push_back(*F);
  }
  Values.set(&Phi, Values.join(Incoming, Values.varying(&Phi)));
}

void DryRun::visit(Instruction &I) {
  std::optional<Form> F = Memory.visit(I);
  P.MayLeaveEarly |= mayNotContinue(I);
  if (I.getType()->isVoidTy())
    return;
  if (auto *Select = dyn_cast<SelectInst>(&I))
    F = Choices.pick(*Select);
  if (!F)
    F = Ranges.fold(I);
  if (!F)
    F = Values.evaluate(I);
  // `seen |= i == m` has no branch to ask about its compare.
  if (isa<ICmpInst>(I) && I.getType()->isIntegerTy() && S.setsCarriedFlag(I))
    Choices.decide(*F, {Wish::None, false, &I});
  Values.set(&I, S.steers(&I) ? Values.sharpen(*F) : *F);
}

void DryRun::follow(BasicBlock *From, BasicBlock *To, bool Leave) {
  if (!P.Edges.insert({From, To}).second)
    return;
  if (Leave)
    P.SideExits.insert({From, To});
  if (Leave || !S.L.contains(To))
    P.MayLeaveEarly = true;
  else if (!S.isBackEdge(From, To))
    Reached[To].push_back(From);
}

bool DryRun::visitInnerLatch(BranchInst &Branch, const Loop &Inner) {
  if (!Branch.isConditional() || !Ranges.boundInnerLoop(Branch, Inner))
    return false;
  for (BasicBlock *Next : Branch.successors())
    follow(Branch.getParent(), Next);
  return true;
}

/// The latch keeps its last iteration in the steady loop: pushing it into the
/// tail would turn 64 trips into 63, and leave a long scalar remainder.
bool DryRun::tryToClose(BranchInst &Latch) {
  Wish Stay = Choices.wishFor(Latch);
  Form Condition = Values.formOf(Latch.getCondition());
  if (Values.knownBits(Condition).isConstant() ||
      Symbols.isFixed(Condition.Sum))
    return false;
  std::vector<Window> Before = P.Windows;
  SaveAndRestore IsClosing(Closing, true);
  P.Closes = Choices.decide(Condition, Stay) == Stay.Truth;
  if (!P.Closes)
    P.Windows = std::move(Before);
  return P.Closes;
}

void DryRun::visitBranch(BranchInst &Branch) {
  BasicBlock *BB = Branch.getParent();
  if (BB == S.L.getLoopLatch()) {
    // An earlier select may have decided the latch's compare already.
    Choices.noteExit(Branch);
    if (S.L.isLoopExiting(BB) && tryToClose(Branch))
      return follow(BB, S.L.getHeader());
  }

  Wish W = Choices.wishFor(Branch);
  Form Condition = Values.formOf(Branch.getCondition());
  Latest.reset();
  if (std::optional<bool> Truth = Choices.decide(Condition, W)) {
    if (W.K == Wish::Stay && OnSpine && Latest &&
        (!P.End || BB == S.L.getLoopLatch()))
      P.End = Latest;
    P.Taken[&Branch] = Branch.getSuccessor(!*Truth);
    P.Premises.push_back(
        {*Truth ? Premise::Holds : Premise::Fails, Branch.getCondition()});
    return follow(BB, P.Taken[&Branch]);
  }
  std::optional<bool> Passes = Choices.guard(Branch, Condition, W);
  BasicBlock *Failing = Branch.getSuccessor(Passes.value_or(true));
  follow(BB, Branch.getSuccessor(!Passes.value_or(true)));
  follow(BB, Failing, Passes && S.L.contains(Failing));
  if (Passes && OnSpine && S.A.LI.getLoopFor(BB) == &S.L)
    Carried.learn(Condition, *Passes);
}

void DryRun::visitSwitch(SwitchInst &Switch) {
  BasicBlock *BB = Switch.getParent();
  if (BasicBlock *Only = Choices.decide(Switch)) {
    P.Taken[&Switch] = Only;
    return follow(BB, Only);
  }
  for (BasicBlock *Next : successors(BB))
    follow(BB, Next, Choices.isRareCase(Switch, Next));
}

/// A window that fails only on the first few iterations of the loop needs no
/// second attempt at entry: the head can run that many before the first.
void DryRun::findWarmup() {
  constexpr unsigned MaxWarmup = 16;
  for (Window &W : P.Windows) {
    Polynomial First = Choices.atFirstIteration(W.Subject);
    Polynomial Step = W.Subject.coefficient(Iteration);
    if (W.Closing || !First.isConstant() || !Step.isConstant() ||
        Step.isZero() || Carried.isErratic(W.Subject))
      continue;
    auto HoldsAt = [&](int64_t K) {
      return W.Allowed.contains(APInt(64, (First + Step * K).offset())
                                    .trunc(W.Allowed.getBitWidth()));
    };
    unsigned Failing = MaxWarmup + 1;
    while (Failing && HoldsAt(Failing - 1))
      --Failing;
    if (Failing > MaxWarmup)
      continue;
    P.Warmup = std::max(P.Warmup, Failing);
    // A small hole that lies ahead is passed, and the window opens again.
    bool HoleAhead = !W.Allowed.inverse().isSizeLargerThan(64) && !Failing;
    W.Transient &= HoleAhead;
  }
}

/// Lets a short loop go to the tail before the entry has loaded its bound.
void DryRun::forecastEnd() {
  auto Forecast = [&](SymbolId Id) {
    if (Symbols[Id].K == Symbol::Content)
      if (Value *Likely = Choices.horizon().forecast(Id, S.A.LI))
        P.Forecasts[Id] = Likely;
    return false;
  };
  for (const Window &W : P.Windows)
    if (W.Closing)
      Symbols.dependsOn(W.Subject, Forecast);
  if (!P.Closes && P.End)
    Symbols.dependsOn(P.End->Subject, Forecast);
}

/// Whether the ranges of the program's own values keep \p W from ever failing.
bool DryRun::alwaysHolds(const Window &W) {
  if (W.Closing || W.Allowed.getBitWidth() != 64)
    return false;
  auto RangeOf = [&](Value *V) {
    unsigned Width = Symbols.widthOf(V->getType());
    bool IsKnown = V->getType()->isIntegerTy() && isWellDefined(V);
    return (IsKnown ? S.A.SE.getSignedRange(S.A.SE.getSCEV(V))
                    : ConstantRange::getFull(Width))
        .sextOrTrunc(64);
  };
  Polynomial Rest = W.Subject;
  ConstantRange Total(APInt(64, 0));
  // The range of a header phi covers all of its iterations.
  for (PHINode &Phi : S.L.getHeader()->phis()) {
    SymbolId State = Symbols.intern({Symbol::State, Phi.getType(), &Phi});
    Form F = Values.formOf(&Phi);
    Polynomial Times = Rest.coefficient(State);
    if (Times.isZero() || !Times.isConstant() || !F.SignExact ||
        Symbols.start(F.Sum).asSymbol() != State)
      continue;
    Rest = Rest - F.Sum * Times.offset();
    Total = Total.add(RangeOf(&Phi).multiply(APInt(64, Times.offset())));
  }
  for (const Polynomial::Term &T : Rest.terms()) {
    ConstantRange Product(APInt(64, T.Scale));
    for (SymbolId Id : T.Factors)
      if (const Symbol &Factor = Symbols[Id]; Id)
        Product = Product.multiply(
            Factor.K == Symbol::Input
                ? RangeOf(Factor.Origin)
                : ConstantRange::getFull(Symbols.widthOf(Factor.Ty))
                      .sextOrTrunc(64));
    Total = Total.add(Product);
  }
  return W.Allowed.contains(Total);
}

bool DryRun::finish() {
  Invariants.finish();
  findChains(*this);
  Memory.findRetypingStores();
  for (Cell &C : P.Cells)
    C.Record = findExtremum(C, P, S.L);
  erase_if(P.Windows, [&](const Window &W) { return alwaysHolds(W); });
  findWarmup();
  forecastEnd();
  // A float that the entry computes must not be computed again in the loop,
  // since the two might round differently.
  for (BasicBlock *BB : P.Blocks)
    for (Instruction &I : *BB)
      if (Symbols.widthOf(I.getType()) || I.getType()->isFPOrFPVectorTy() ||
          isa<PHINode, LoadInst>(I))
        if (Form F = Values.formOf(&I); Symbols.isAffine(F.Sum))
          P.Replaced.insert({&I, F});

  // An inner loop whose latch was never reached has no bound.
  for (Loop *Inner : S.L.getLoopsInPreorder())
    if (Inner != &S.L && is_contained(P.Blocks, Inner->getHeader()) &&
        !P.Extents.contains(Symbols.counterOf(*Inner)))
      return false;

  // A hypothesis from an earlier walk may name a load that this one left alone.
  auto IsLoadable = [&](const Polynomial &Sum) {
    return !Symbols.dependsOn(Sum, [&](SymbolId Id) {
      return Symbols[Id].K == Symbol::Content && !Memory.isLoaded(Id);
    });
  };
  return all_of(P.Windows, [&](auto &W) { return IsLoadable(W.Subject); }) &&
         all_of(P.Replaced, [&](auto &R) { return IsLoadable(R.second.Sum); });
}
