//===- Remarks.cpp - What was done to a loop, in words --------------------===//

#include "Steady/Remarks.h"

#include "Support/SourceTerms.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;

static std::string wordsFor(const Premise &P) {
  switch (P.K) {
  case Premise::Holds:
    return describe(P.Subject);
  case Premise::Fails:
    return "!(" + describe(P.Subject) + ")";
  case Premise::Equals:
    return describe(P.Subject) + " == " + describe(P.Other);
  case Premise::Apart:
    return "`" + describeBuffer(P.Subject) + "` does not overlap `" +
           describeLocation(P.Other) + "`";
  }
  llvm_unreachable("unknown premise");
}

/// "2 branches, 1 load"
static std::string summarize(ArrayRef<Removal> Removed) {
  MapVector<StringRef, unsigned> Counts;
  for (const Removal &R : Removed)
    ++Counts[R.What];
  SmallVector<std::string> Parts;
  for (auto [What, Count] : Counts)
    Parts.push_back((Twine(Count) + " " + What +
                     (Count == 1             ? ""
                      : What.ends_with("ch") ? "es"
                                             : "s"))
                        .str());
  return join(Parts, ", ");
}

void froe::remarkOnPlan(OptimizationRemarkEmitter &ORE, const LoopPlan &Plans) {
  for (const Plan &P : Plans.Versions)
    ORE.emit([&] {
      OptimizationRemark R("froe", "SteadyLoop", Plans.L->getStartLoc(),
                           Plans.L->getHeader());
      R << (&P == &Plans.Versions.front() ? "the steady loop runs without "
                                          : "another steady loop runs without ")
        << summarize(P.Removed) << ore::setExtraArgs();
      for (const Removal &Gone : P.Removed) {
        ore::NV Argument("Removed", Gone.What);
        Argument.Loc = Gone.Inst->getDebugLoc();
        R << Argument;
      }
      StringSet<> Said;
      for (const Premise &Assumed : P.Premises)
        if (std::string Words = wordsFor(Assumed); Said.insert(Words).second)
          R << ore::NV("Condition", Words);
      return R << ore::NV("Head", Plans.hasHead() ? "yes" : "no")
               << ore::NV("Tail", "yes")
               << ore::NV("SizeBefore", Plans.SizeBefore)
               << ore::NV("SizeAdded", Plans.SizeAdded);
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
    return {"Uncopyable", "the loop holds code that may not be copied",
            "Move computed gotos, asm goto and setjmp out of the loop."};
  case Refusal::Convergent:
    return {"Convergent", "threads must run this loop together",
            "Split the loop by hand, at bounds that all threads share."};
  case Refusal::Irregular:
    return {"Irregular", "control jumps into the middle of the loop",
            "Give the loop one entry."};
  case Refusal::TooLarge:
    return {"TooLarge", "copying the loop would exceed the growth budget",
            "Raise -froe-growth, or move rare cases into functions."};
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
