//===- PlanProofs.cpp - A plan's windows imply what it removes ------------===//
//
// Asks the planner about a loop, and proves its answer by induction over the
// iterations. If the windows hold on iterations 0 and k, and the header's phis
// have their forms on k, then so does every replaced value, every decided
// condition goes the way of the plan, and the phis have their forms on k + 1.
//
//===----------------------------------------------------------------------===//

#include "FunctionAnalyses.h"
#include "Prover.h"

#include "Steady/Emit/WindowCode.h"
#include "Steady/Planner.h"
#include "Support/Compat.h"
#include "Utils/Expander.h"

using namespace llvm;
using namespace froe;
using namespace froe::test;
using z3::expr;

namespace {

class PlanProof {
public:
  PlanProof(const LoopPlan &Plans, const Plan &Version, z3::context &Z,
            Tally &Count);
  void run(bool WithoutWindows);

private:
  Value *placeholder(Type *Ty, const Twine &Name);
  expr valueOf(const Polynomial &Sum) { return P[Code.expand(Sum)]; }
  expr hasForm(const Term &T, const Form &F, const Polynomial &Sum);
  expr isTrue(Value *Condition, bool Truth);
  void prove(const expr &Claim, const Value &About, StringRef What);

  const Plan &Version;
  const SymbolTable &Symbols;
  SymbolId Iteration;
  Loop &L;
  Prover P;
  Builder B;
  Expander Code;
  DenseMap<PHINode *, Value *> Starts;
};

} // namespace

PlanProof::PlanProof(const LoopPlan &Plans, const Plan &Version, z3::context &Z,
                     Tally &Count)
    : Version(Version), Symbols(*Plans.Symbols),
      Iteration(Plans.Symbols->counterOf(*Plans.L)), L(*Plans.L), P(Z, Count),
      B(L.getHeader()->getContext(), InstSimplifyFolder(Symbols.layout())),
      Code(Symbols, B) {
  B.SetInsertPoint(L.getLoopPreheader()->getTerminator());
  Value *K = placeholder(B.getInt64Ty(), "k");
  Code.define(Iteration, K);
  P.define(K,
           {P.unknownIn({APInt(RangeWidth, 0), APInt(RangeWidth, MaxLast + 1)}),
            Z.bool_val(false)});
  for (PHINode &Phi : L.getHeader()->phis()) {
    Starts[&Phi] = placeholder(Phi.getType(), Phi.getName() + ".start");
    Code.define(Plans.Symbols->intern({Symbol::State, Phi.getType(), &Phi}),
                Starts[&Phi]);
  }
}

Value *PlanProof::placeholder(Type *Ty, const Twine &Name) {
  return B.CreateLoad(Ty, Constant::getNullValue(B.getPtrTy()),
                      /*isVolatile=*/true, Name);
}

/// What a form says, with \p Sum in place of its own.
expr PlanProof::hasForm(const Term &T, const Form &F, const Polynomial &Sum) {
  expr Wide = valueOf(Sum);
  unsigned Width = Symbols.widthOf(F.Ty);
  expr Agrees = P.agree(T.Number, Wide, Width);
  for (bool Signed : {false, true})
    if (Width < 64 && (Signed ? F.SignExact : F.ZeroExact))
      Agrees = Agrees && P.agree(P.read(T.Number, Width, Signed), Wide, 64);
  return T.IsPoison || Agrees;
}

expr PlanProof::isTrue(Value *Condition, bool Truth) {
  return P.termFor(Condition).IsPoison || P.read(Condition) == int(Truth);
}

void PlanProof::prove(const expr &Claim, const Value &About, StringRef What) {
  if (Claim.simplify().is_true())
    return;
  P.prove(Claim, "@" + L.getHeader()->getParent()->getName() + ": %" +
                     About.getName() + " " + What);
}

void PlanProof::run(bool WithoutWindows) {
  expr Closing = P.Z.bool_val(true);
  for (const Window &W : Version.Windows) {
    if (WithoutWindows)
      break;
    expr Now = P.isIn(valueOf(W.Subject), W.Allowed);
    P.assume(P.isIn(valueOf(Symbols.start(W.Subject)), W.Allowed));
    if (W.Closing)
      Closing = Closing && Now;
    else
      P.assume(Now);
  }

  SmallVector<std::pair<PHINode *, Form>> Carriers;
  for (PHINode &Phi : L.getHeader()->phis()) {
    P.define(&Phi, {P[&Phi], P.unknown() == 0});
    if (!Version.Replaced.contains(&Phi))
      continue;
    const Form &F =
        Carriers.emplace_back(&Phi, Version.Replaced.lookup(&Phi)).second;
    prove(hasForm(P.termFor(Starts[&Phi]), F, Symbols.start(F.Sum)), Phi,
          "has its form on entry");
    P.assume(hasForm(P.termFor(&Phi), F, F.Sum));
  }

  for (Instruction &I : *L.getHeader()) {
    if (I.isIntDivRem())
      P.assume(P.read(I.getOperand(1)) != 0);
    if (auto *Select = dyn_cast<SelectInst>(&I); Version.Picks.contains(Select))
      prove(isTrue(Select->getCondition(), Version.Picks.lookup(Select)), I,
            "picks one side");
    if (auto At = Version.Replaced.find(&I); At != Version.Replaced.end() &&
                                             I.getType()->isIntegerTy() &&
                                             !isa<PHINode, SelectInst>(I))
      prove(hasForm(P.termFor(&I), At->second, At->second.Sum), I,
            "has its form");
  }

  auto *Latch = cast<BrInst>(L.getHeader()->getTerminator());
  if (Version.Closes || Version.Taken.contains(Latch))
    prove(implies(Closing, isTrue(Latch->getCondition(),
                                  Latch->getSuccessor(0) == L.getHeader())),
          *Latch->getCondition(), "stays in the loop");
  for (auto &[Phi, F] : Carriers)
    prove(hasForm(P.termFor(Phi->getIncomingValueForBlock(L.getHeader())), F,
                  F.Sum + F.Sum.coefficient(Iteration)),
          *Phi, "has its form on the next iteration");
}

void froe::test::provePlans(Module &M, bool WithoutWindows, z3::context &Z,
                            Tally &Count) {
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    FunctionAnalyses A{F};
    auto PlanFor = [&](bool IsEager) {
      return planLoop(**A.All.LI.begin(), A.All, UINT16_MAX, IsEager);
    };
    // The plan that ships, if there is one, and the one that assumes the most.
    std::array Outcomes{PlanFor(false), PlanFor(true)};
    if (std::holds_alternative<Refusal>(Outcomes.back())) {
      outs() << "UNPLANNED @" << F.getName() << '\n';
      ++Count.Failed;
    }
    for (auto &Outcome : Outcomes)
      if (auto *Plans = std::get_if<LoopPlan>(&Outcome))
        for (const Plan &Version : Plans->Versions)
          PlanProof(*Plans, Version, Z, Count).run(WithoutWindows);
  }
}
