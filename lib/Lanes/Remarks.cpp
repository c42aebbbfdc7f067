//===- Remarks.cpp - What lanes did, or what prevents them ----------------===//

#include "Lanes/Remarks.h"

#include "Remarks/SourceTerms.h"
#include "Support/SymbolNames.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;
using namespace froe::lanes;

void lanes::remarkOnPlan(OptimizationRemarkEmitter &ORE, const Plan &P) {
  ORE.emit([&] {
    const Nest &N = P.N;
    OptimizationRemark R("froe", "Lanes", N.L->getStartLoc(), N.L->getHeader());
    R << "runs " << ore::NV("Lanes", P.Widths.front())
      << " iterations together, "
      << (N.Period > 1          ? "with a repeating pattern in a vector"
          : P.Interchanged      ? "or more, along the rows"
          : P.IsBlocking        ? "so that they share their loads"
          : P.M == Mode::Vector ? "as vectors"
                                : "side by side")
      << ore::setExtraArgs();
    if (!N.Gaps.empty())
      R << ore::NV("Condition", "no iteration stores to what another accesses");
    if (any_of(N.Taken, [&](const auto &Decided) {
          return N.L->isLoopExiting(Decided.first->getParent());
        }))
      R << ore::NV("Condition", "no check in the nest fails");
    if (P.M == Mode::Vector && !P.IsBlocking)
      R << ore::NV("Vectors", "yes");
    return R << ore::NV("Head", "no") << ore::NV("Tail", "yes")
             << ore::NV("SizeBefore", P.SizeBefore)
             << ore::NV("SizeAdded", P.SizeAdded);
  });
}

/// The reason, and some advice.
static std::pair<std::string, StringRef> wordsFor(const Refusal &R) {
  auto Place = [](Instruction *Access) {
    return "`" + describeLocation(getLoadStorePointerOperand(Access)) + "`";
  };
  auto Array = [](Instruction *Access) {
    return describeBuffer(getLoadStorePointerOperand(Access));
  };
  switch (R.Why) {
  case Refusal::Irregular:
    return {
        "its control flow is irregular",
        "Avoid a long `switch`, and jumps out of several loops, in the nest."};
  case Refusal::Uncounted:
    return {"its count is not known when it starts",
            "Compute the bound before the loop."};
  case Refusal::Endless:
    return {"its inner loop might never end",
            "Give the inner loop a greatest count."};
  case Refusal::Pragma:
    return {"a pragma asks LLVM to transform its inner loop", ""};
  case Refusal::Unsupported:
    if (auto *Call = dyn_cast_or_null<CallBase>(R.At))
      return {Call->getCalledFunction()
                  ? "it calls `" +
                        plainName(Call->getCalledFunction()->getName()) + "`"
                  : "it makes a call",
              "If the order allows it, move the call to a loop of its own. For "
              "a math function, try -fno-math-errno."};
    return {"it has an operation that lanes do not take", ""};
  case Refusal::DataExit:
    return {"it may be left at a point that depends on its data",
            "Validate the data in a loop of its own."};
  case Refusal::Carried:
    return {"each iteration needs " +
                (isNamed(R.At) ? "`" + describe(R.At) + "`" : "a value") +
                " from the one before",
            "If the order allows it, give each iteration its own."};
  case Refusal::Dependence:
    if (isVague(Array(R.At)) || isVague(Array(R.Other)))
      return {"one iteration may store to what another accesses", ""};
    return {R.At == R.Other ? "several iterations may store to " + Place(R.At)
                            : Place(R.At) + " may meet " + Place(R.Other) +
                                  " of another iteration",
            Array(R.At) == Array(R.Other)
                ? ""
                : "If the two arrays never overlap, say so with `restrict`."};
  case Refusal::TooLarge:
    return {"that would exceed the growth budget", "Raise -froe-growth."};
  case Refusal::NotYet:
  case Refusal::Unprofitable:
    return {"that would be no faster", ""};
  }
  llvm_unreachable("unknown refusal");
}

void lanes::remarkOnRefusal(OptimizationRemarkEmitter &ORE, const Loop &L,
                            const Refusal &R) {
  ORE.emit([&] {
    auto [Reason, Advice] = wordsFor(R);
    return OptimizationRemarkMissed("froe", "NoLanes", L.getStartLoc(),
                                    L.getHeader())
           << "loop runs one iteration at a time: " << Reason
           << ore::setExtraArgs() << ore::NV("Advice", Advice);
  });
}
