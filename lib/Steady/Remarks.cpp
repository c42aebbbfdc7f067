//===- Remarks.cpp - What was done to a loop, in words --------------------===//

#include "Steady/Remarks.h"

#include "Remarks/Conditions.h"
#include "Remarks/DebugNames.h"
#include "Remarks/SourceTerms.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

/// Tells \p Said which arm of each select and phi the steady loop keeps.
static void resolveChoices(Conditions &Said, const Loop &L, const Plan &P) {
  for (auto [Select, Truth] : P.Picks)
    Said.resolve(Select, Select->getOperand(Truth ? 1 : 2));
  for (BasicBlock *BB : P.Blocks) {
    auto Live =
        to_vector(make_filter_range(predecessors(BB), [&](BasicBlock *From) {
          return P.Edges.contains({From, BB});
        }));
    if (BB != L.getHeader() && Live.size() == 1)
      for (PHINode &Phi : BB->phis())
        Said.resolve(&Phi, Phi.getIncomingValueForBlock(Live.front()));
  }
}

static void addPremise(Conditions &Said, const Premise &Assumed) {
  if (Assumed.K == Premise::Apart)
    return Said.addApart(Assumed.Subject, Assumed.Other);
  if (Assumed.K != Premise::Equals)
    return Said.add(Assumed.Subject, Assumed.K == Premise::Holds);

  // min(a, b) is a when a <= b.
  auto *Clamp = dyn_cast<MinMaxIntrinsic>(Assumed.Subject);
  if (Clamp && is_contained(Clamp->args(), Assumed.Other)) {
    Said.addCompare(CmpInst::getNonStrictPredicate(Clamp->getPredicate()),
                    Assumed.Other,
                    Clamp->getArgOperand(Clamp->getLHS() == Assumed.Other));
    return Said.resolve(Clamp, Assumed.Other);
  }
  if (match(Assumed.Subject, m_Intrinsic<Intrinsic::abs>()))
    return Said.addCompare(CmpInst::ICMP_SGE, Assumed.Other,
                           Constant::getNullValue(Assumed.Other->getType()));
  Said.addCompare(CmpInst::ICMP_EQ, Assumed.Subject, Assumed.Other);
}

static std::vector<std::string> conditionsOf(const Loop &L, const Plan &P) {
  Conditions Said(L);
  resolveChoices(Said, L, P);
  // These have windows, but no compare in the program to stand for them.
  for (Instruction *Gone : map_range(P.Removed, std::mem_fn(&Removal::Inst))) {
    auto Replacement = P.Replaced.find(Gone);
    if (Replacement == P.Replaced.end())
      continue;
    if (match(Gone, m_IRem(m_Value(), m_Value())))
      Said.addWords("`" + describe(Gone) + "` does not wrap around");
    if (!match(Gone, m_Intrinsic<Intrinsic::usub_sat>()))
      continue;
    if (Replacement->second.Sum.isZero())
      Said.addCompare(CmpInst::ICMP_ULE, Gone->getOperand(0),
                      Gone->getOperand(1));
    else
      Said.addUnsaturated(*cast<SaturatingInst>(Gone));
  }
  for (const Premise &Assumed : P.Premises)
    addPremise(Said, Assumed);
  return Said.words();
}

static StringRef wordFor(Removal::Kind K) {
  switch (K) {
  case Removal::Branch:
    return "branch";
  case Removal::Call:
    return "call";
  case Removal::CarriedValue:
    return "carried value";
  case Removal::Check:
    return "check";
  case Removal::Clamp:
    return "clamp";
  case Removal::Division:
    return "division";
  case Removal::Load:
    return "load";
  case Removal::Recomputation:
    return "recomputation";
  case Removal::Select:
    return "select";
  case Removal::SlowPath:
    return "slow path";
  case Removal::Store:
    return "store";
  case Removal::Stride:
    return "stride";
  case Removal::Wraparound:
    return "wraparound";
  }
  llvm_unreachable("unknown kind of removal");
}

/// "2 branches, 1 load"
static std::string summarize(ArrayRef<Removal> Removed) {
  MapVector<StringRef, unsigned> Counts;
  for (const Removal &R : Removed)
    ++Counts[wordFor(R.K)];
  SmallVector<std::string> Parts;
  for (auto [What, Count] : Counts)
    Parts.push_back((Twine(Count) + " " + What +
                     (Count == 1             ? ""
                      : What.ends_with("ch") ? "es"
                                             : "s"))
                        .str());
  return join(Parts, ", ");
}

/// Says which checks and reloads the steady loop still has.
static void remarkOnLeftovers(OptimizationRemarkEmitter &ORE,
                              const LoopPlan &Plans) {
  const Loop &L = *Plans.L;
  const Plan &P = Plans.Versions.front();
  auto Say = [&](StringRef Name, const std::string &Reason,
                 const std::string &Advice) {
    ORE.emit(
        OptimizationRemarkAnalysis("froe", Name, L.getStartLoc(), L.getHeader())
        << Reason << ore::setExtraArgs() << ore::NV("Advice", Advice));
  };
  for (BasicBlock *BB : P.Blocks) {
    auto *Branch = dyn_cast<BranchInst>(BB->getTerminator());
    if (Branch && Branch->isConditional() && !P.Taken.contains(Branch) &&
        BB != L.getLoopLatch() && L.isLoopExiting(BB))
      Say("KeptCheck",
          "the test `" + describe(Branch->getCondition()) +
              "` stays, because it cannot be decided before the loop",
          "If it guards data, validate the data in a loop of its own.");
  }
  for (const Access &A : P.Memory.inMemory())
    if (!A.IsStore && Plans.Symbols->isFixed(A.Address.Sum)) {
      std::string Place = "`" + describeLocation(A.Pointer) + "`";
      Say("KeptLoad",
          Place + " is loaded again and again, because " +
              (A.Conditional ? "only some iterations read it"
                             : "the loop may change it"),
          "If it can be, copy " + Place +
              " to a local variable before the loop.");
    }
}

void froe::remarkOnPlan(OptimizationRemarkEmitter &ORE, const LoopPlan &Plans) {
  if (ORE.allowExtraAnalysis("froe"))
    remarkOnLeftovers(ORE, Plans);
  for (const Plan &P : Plans.Versions)
    ORE.emit([&] {
      OptimizationRemark R("froe", "SteadyLoop", Plans.L->getStartLoc(),
                           Plans.L->getHeader());
      R << (&P == &Plans.Versions.front() ? "the steady loop runs without "
                                          : "another steady loop runs without ")
        << summarize(P.Removed) << ore::setExtraArgs();
      for (const Removal &Gone : P.Removed) {
        ore::NV Argument("Removed", wordFor(Gone.K));
        Argument.Loc = DebugLoc(outsideLibrary(Gone.Inst->getDebugLoc()));
        R << Argument;
      }
      for (const std::string &Words : conditionsOf(*Plans.L, P))
        R << ore::NV("Condition", Words);
      R << ore::NV("Head", Plans.hasHead() ? "yes" : "no")
        << ore::NV("Tail", "yes");
      // The sizes cover every version, so they are given once.
      if (&P == &Plans.Versions.back())
        R << ore::NV("SizeBefore", Plans.SizeBefore)
          << ore::NV("SizeAdded", Plans.SizeAdded);
      return R;
    });
}

namespace {
struct Wording {
  StringRef Name;
  std::string Reason, Advice;
};
} // namespace

static Wording wordsFor(const Refusal &R) {
  switch (R.Why) {
  case Refusal::Uncopyable:
    return {
        "Uncopyable", "the loop holds code that may not be copied",
        "Move computed gotos, asm goto, alloca and setjmp out of the loop."};
  case Refusal::Convergent:
    return {"Convergent", "threads must run this loop together",
            "Split the loop by hand, at bounds that all threads share."};
  case Refusal::Irregular:
    return {"Irregular", "control jumps into the middle of the loop",
            "Give the loop one entry."};
  case Refusal::NoLatchBranch:
    return {"Irregular", "no single test decides whether the loop goes on",
            "Move the other reasons to stop into the body, as `break`s."};
  case Refusal::TooLarge:
    return {"TooLarge", "copying the loop would exceed the growth budget",
            "Raise -froe-growth, or move rare cases into functions."};
  case Refusal::TooComplex:
    return {"TooComplex", "analyzing the loop would take too long",
            "Raise -froe-steps, or divide the loop."};
  case Refusal::Cold:
    return {"Cold", "the profile says that the loop is cold",
            "If it is not, profile a run that uses it."};
  case Refusal::CallsDominate:
    return {"CallsDominate",
            "the calls in the loop cost far more than could be removed",
            "Let the compiler inline them."};
  case Refusal::Clobbered: {
    std::string Wanted = describeLocation(getLoadStorePointerOperand(R.Wanted));
    Value *Pointer = getLoadStorePointerOperand(R.InTheWay);
    std::string Cause =
        R.InTheWay->isVolatile() || R.InTheWay->isAtomic()
            ? "the loop has a volatile or atomic operation"
        : Pointer ? "`" + describeLocation(Pointer) + "` may overlap it"
                  : "a call may use it";
    return {"Clobbered", "`" + Wanted + "` stays in memory, because " + Cause,
            "Copy `" + Wanted + "` to a local variable before the loop."};
  }
  case Refusal::NothingToDo:
  case Refusal::Unprofitable:
    return {"Unprofitable", "too little of the loop's work could be removed",
            ""};
  }
  llvm_unreachable("unknown refusal");
}

void froe::remarkOnRefusal(OptimizationRemarkEmitter &ORE, const Loop &L,
                           const Refusal &R) {
  if (R.Why == Refusal::NothingToDo)
    return;
  ORE.emit([&] {
    Wording W = wordsFor(R);
    return OptimizationRemarkMissed("froe", W.Name, L.getStartLoc(),
                                    L.getHeader())
           << "loop left alone: " << W.Reason << ore::setExtraArgs()
           << ore::NV("Advice", W.Advice);
  });
}
