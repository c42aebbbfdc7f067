//===- Remarks.cpp - What was done to a loop, in words --------------------===//

#include "Steady/Remarks.h"

#include "Remarks/Conditions.h"
#include "Remarks/DebugNames.h"
#include "Remarks/SourceTerms.h"
#include "Support/Compat.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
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

/// Whether LLVM has put copies of the first iterations ahead of \p L, as it
/// does for `x > 0`. It marks a loop that has lost its last iteration in the
/// same way.
static bool hasPeeledHead(const Loop &L) {
  constexpr size_t MaxBlocks = 32;
  if (!getIntLoopAttribute(&L, "llvm.loop.peeled.count"))
    return false;
  auto IsAccess = [](const Instruction &I) {
    return I.mayReadOrWriteMemory() && I.getDebugLoc() &&
           I.getDebugLoc().getLine();
  };
  // A copy has a location of its own, for the debugger's sake.
  auto PlaceOf = [](const Instruction &I) {
    const DILocation *Own = I.getDebugLoc();
    return std::tuple(Own->getFile(), Own->getLine(), Own->getColumn());
  };
  DenseSet<std::tuple<DIFile *, unsigned, unsigned>> Body;
  for (BasicBlock *BB : L.blocks())
    for (const Instruction &I : make_filter_range(*BB, IsAccess))
      Body.insert(PlaceOf(I));
  SmallSetVector<const BasicBlock *, 8> Before;
  Before.insert(L.getLoopPreheader());
  for (size_t N = 0; N < Before.size() && N < MaxBlocks; ++N) {
    for (const Instruction &I : make_filter_range(*Before[N], IsAccess))
      if (Body.contains(PlaceOf(I)))
        return true;
    if (!L.getParentLoop() || Before[N] != L.getParentLoop()->getHeader())
      insertRange(Before, predecessors(Before[N]));
  }
  return false;
}

static std::vector<std::string> conditionsOf(const Loop &L, const Plan &P) {
  Conditions Said(L);
  if (hasPeeledHead(L))
    Said.addPastStart();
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

/// How to keep what \p Pointer addresses out of memory. Only the programmer can
/// know that this is safe, so the advice says when it is.
static std::string adviceToCopy(const Loop &L, const Value *Pointer) {
  std::string Place = describeLocation(Pointer),
              Array = describeBuffer(Pointer);
  bool IsWritten = false, MayBeWritten = false;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB) {
      if (I.isVolatile() || I.isAtomic())
        return "";
      auto *Bulk = dyn_cast<MemIntrinsic>(&I);
      Value *To = Bulk                ? Bulk->getRawDest()
                  : isa<StoreInst>(I) ? getPointerOperand(&I)
                                      : nullptr;
      if (!To)
        continue;
      if (!Bulk && (To == Pointer || describeLocation(To) == Place))
        IsWritten = true;
      else if (Bulk || !L.isLoopInvariant(To))
        MayBeWritten |=
            getUnderlyingObject(To) == getUnderlyingObject(Pointer) ||
            describeBuffer(To) == Array;
    }
  if (MayBeWritten || isVague(Place))
    return "";
  if (IsWritten)
    return "If the loop reaches `" + Place +
           "` in no other way, keep it in a local variable, and store that "
           "when the loop ends.";
  return "If nothing in the loop changes `" + Place +
         "`, copy it to a local variable before the loop.";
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
    auto *Branch = dyn_cast<BrInst>(BB->getTerminator());
    if (Branch && Branch->isConditional() && !P.Taken.contains(Branch) &&
        BB != L.getLoopLatch() && L.isLoopExiting(BB))
      Say("KeptCheck",
          describeTest(*Branch) +
              " stays, because it cannot be decided before the loop",
          "");
  }
  for (const Access &A : P.Memory.inMemory())
    if (!A.IsStore && Plans.Symbols->isFixed(A.Address.Sum)) {
      std::string Place = "`" + describeLocation(A.Pointer) + "`";
      Say("KeptLoad",
          Place + " is loaded again and again, because " +
              (A.Conditional ? "only some iterations read it"
                             : "the loop may change it"),
          A.Conditional ? "" : adviceToCopy(L, A.Pointer));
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
      R << ore::NV("Head",
                   Plans.hasHead() || hasPeeledHead(*Plans.L) ? "yes" : "no")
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

static StringRef whyNoLatchBranch(const Loop &L) {
  const BasicBlock *Latch = L.getLoopLatch();
  if (any_of(L, [&](const Loop *Inner) { return Inner->contains(Latch); }))
    return "the loop goes back to its top from inside another loop";
  if (isa<SwitchInst>(Latch->getTerminator()))
    return "an iteration ends in a `switch`, or in tests that LLVM has made "
           "into one";
  return "an iteration ends in a call that may throw";
}

static Wording wordsFor(const Loop &L, const Refusal &R) {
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
    return {"Irregular", whyNoLatchBranch(L).str(), ""};
  case Refusal::TooLarge:
    return {"TooLarge", "copying the loop would exceed the growth budget",
            "Raise -froe-growth, or move rare cases into functions."};
  case Refusal::TooComplex:
    return {"TooComplex", "analyzing the loop would take too long",
            "Raise -froe-steps, or divide the loop."};
  case Refusal::Minor:
    return {
        "Minor",
        "the loop would gain little, and seems a small part of its function",
        "If it is not, give it a function of its own, or use a profile."};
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
            adviceToCopy(L, getLoadStorePointerOperand(R.Wanted))};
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
    Wording W = wordsFor(L, R);
    return OptimizationRemarkMissed("froe", W.Name, L.getStartLoc(),
                                    L.getHeader())
           << "loop left alone: " << W.Reason << ore::setExtraArgs()
           << ore::NV("Advice", W.Advice);
  });
}
