//===- Scans.cpp - Testing a group of iterations at once ------------------===//
//
// LLVM does not vectorize a loop that its data can end or divert:
//
//     for (i = 0; i < n; i++) { if (in[i] == '"') escape(); *out++ = in[i]; }
//
// But most of its iterations are ordinary, and those can be skipped in groups:
//
//     head:  a few unchanged iterations;
//            while (32 more are within n, and within the page of in[i]) {
//              if (any of in[i..i+32] == '"') goto head;
//              out[0..32] = in[i..i+32], out += 32, i += 32;
//            }
//     tail:  the original loop, from i on;
//
// A group has no effect until all its lanes are known to be ordinary, and then
// has exactly theirs. Every exit, failure and rare branch therefore happens in
// unchanged code, after the same effects as before.
//
// Refused: a path on which some value has no vector form, such as a table
// lookup; a phi that Planner.cpp does not know; loads that Memory.cpp cannot
// justify; stores that feed the next lanes; and groups that gain too little.
//
//===----------------------------------------------------------------------===//

#include "Scans/Scans.h"

#include "Analysis/TimeShares.h"
#include "Remarks/SourceTerms.h"
#include "Scans/Planner.h"
#include "Scans/Rewrite.h"
#include "Support/Compat.h"
#include "Support/Options.h"
#include "Utils/Cloning.h"
#include "Utils/Marks.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;
using namespace froe::scans;

/// A larger loop is not looked at, which also bounds the planner's recursion.
static constexpr unsigned MaxLoopSize = 400, MaxEdges = 1024;
/// About how many instructions surround the groups.
static constexpr unsigned ControlSize = 50;
static constexpr unsigned LoopBudgetsPerFunction = 4;

static bool hasVectors(const Function &F, const TargetTransformInfo &TTI) {
  const DataLayout &DL = F.getDataLayout();
  return DL.isLittleEndian() && DL.getPointerSizeInBits() == 64 &&
         DL.getIndexSizeInBits(0) == 64 &&
         !F.hasFnAttribute(Attribute::StrictFP) &&
         !F.hasFnAttribute(Attribute::NoImplicitFloat) &&
         TTI.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector)
                 .getFixedValue() >= 128;
}

/// Whether \p Inner comes after a call that not every iteration of its parent
/// makes, as where `push_back` moves the elements.
static bool isOnRarePath(const Loop &Inner, const DominatorTree &DT) {
  const BasicBlock *Latch = Inner.getParentLoop()->getLoopLatch();
  for (const DomTreeNode *N = DT[Inner.getHeader()]->getIDom();
       !DT.dominates(N->getBlock(), Latch); N = N->getIDom())
    if (any_of(*N->getBlock(), [](const Instruction &I) {
          return isa<CallBase>(I) && !isa<IntrinsicInst>(I) &&
                 I.mayHaveSideEffects();
        }))
      return true;
  return false;
}

/// Whether \p L destroys each element that is not null, as the destructor of a
/// container does. Few of them are.
static bool destroysElements(const Loop &L, const TargetLibraryInfo &TLI) {
  auto Destroys = [&](const User *U, const Value *Element) {
    auto *Call = dyn_cast<CallBase>(U);
    if (!Call || !L.contains(Call))
      return false;
    // A virtual destructor frees the object itself.
    auto *Method = dyn_cast<LoadInst>(Call->getCalledOperand());
    return getFreedOperand(Call, &TLI) == Element ||
           (Method && match(getUnderlyingObject(Method->getPointerOperand()),
                            m_Load(m_Specific(Element))));
  };
  return any_of(L.blocks(), [&](BasicBlock *BB) {
    Value *Element;
    MatchedPredicate Predicate;
    return match(BB->getTerminator(),
                 m_Br(m_ICmp(Predicate, m_Value(Element), m_Zero()),
                      m_BasicBlock(), m_BasicBlock())) &&
           isa<LoadInst>(Element) &&
           !L.isLoopInvariant(getPointerOperand(Element)) &&
           any_of(Element->users(),
                  [&](const User *U) { return Destroys(U, Element); });
  });
}

static bool isCandidate(const Loop &L, const DominatorTree &DT) {
  auto IsScalar = [](const BasicBlock *BB) {
    return none_of(
        *BB, [](const Instruction &I) { return I.getType()->isVectorTy(); });
  };
  // Of a steady loop's pieces, the others run only borders and short loops.
  bool IsSteady = findOptionMDForLoop(&L, SteadyLoopMark);
  if (!IsSteady && findOptionMDForLoop(&L, PieceMark))
    return false;
  // `#pragma clang loop vectorize(disable)` comes as a width of one.
  if (getOptionalBoolLoopAttribute(&L, "llvm.loop.vectorize.enable") == false ||
      getOptionalIntLoopAttribute(&L, "llvm.loop.vectorize.width") == 1 ||
      (!IsSteady && hasDisableAllTransformsHint(&L)))
    return false;
  unsigned Edges = 0;
  for (const BasicBlock *BB : L.blocks())
    Edges += succ_size(BB);
  return L.isLoopSimplifyForm() && Edges <= MaxEdges &&
         all_of(L,
                [&](const Loop *Inner) { return isOnRarePath(*Inner, DT); }) &&
         isa<BrInst>(L.getLoopPreheader()->getTerminator()) &&
         !findOptionMDForLoop(&L, ScannedMark) && sizeOf(L) <= MaxLoopSize &&
         all_of(L.blocks(), IsScalar) && mayClone(L);
}

static unsigned sizeAdded(const Plan &P) {
  return sizeOf(*P.L) * (1 + P.UnrollsWarmup) + P.liveNodes().size() * P.Parts +
         ControlSize;
}

static void remarkOnPlan(OptimizationRemarkEmitter &ORE, const Plan &P) {
  ORE.emit([&] {
    OptimizationRemark R("froe", "Scan", P.L->getStartLoc(), P.L->getHeader());
    R << "the loop tests " << std::to_string(P.iterations())
      << " iterations at once" << (P.readsAhead() ? ", reading ahead" : "")
      << ore::setExtraArgs();
    if (!P.Hazards.empty())
      R << ore::NV("Condition", "no store overlaps a later lane's access");
    return R << ore::NV("Head", "yes") << ore::NV("Tail", "yes")
             << ore::NV("SizeBefore", sizeOf(*P.L))
             << ore::NV("SizeAdded", sizeAdded(P));
  });
}

static void remarkOnRefusal(OptimizationRemarkEmitter &ORE, const Loop &L,
                            const Refusal &R) {
  if (R.Why == Refusal::NotAScan)
    return;
  ORE.emit([&] {
    const Value *Address = R.At ? getLoadStorePointerOperand(R.At) : nullptr;
    std::string What =
        Address ? "`" + describeLocation(Address) + "`" : "an operation";
    auto Say = [&](StringRef Name, const std::string &Reason,
                   StringRef Advice) {
      return OptimizationRemarkMissed("froe", Name, L.getStartLoc(),
                                      L.getHeader())
             << "iterations are tested one by one: " << Reason
             << ore::setExtraArgs() << ore::NV("Advice", Advice);
    };
    switch (R.Why) {
    case Refusal::Operation:
      return Address
                 ? Say("ScanAccess",
                       What + " does not move along an array in small steps",
                       "Scan an array of its own, and use comparisons "
                       "rather than a table.")
                 : Say("ScanOperation", What + " has no vector form", "");
    case Refusal::Recurrence:
      return Say("ScanRecurrence", "each needs a result of the one before", "");
    case Refusal::Unreadable:
      return Say("ScanUnreadable", What + " might not be readable ahead",
                 "Read it at the top of each iteration.");
    case Refusal::ReadAheadOff:
      return Say("ScanReadAhead", What + " would have to be read ahead",
                 "Leave out -froe-read-ahead=false.");
    case Refusal::Overlap:
      return Say("ScanOverlap", "the store to " + What + " may feed the next",
                 "Store to another buffer.");
    case Refusal::TooLarge:
      return Say("ScanTooLarge", "groups would exceed the growth budget",
                 "Raise -froe-growth, or move rare cases into functions.");
    case Refusal::Minor:
      return Say(
          "ScanMinor", "the loop seems a small part of its function",
          "If it is not, give it a function of its own, or use a profile.");
    case Refusal::Cold:
      return Say("ScanCold", "the profile says that the loop is cold",
                 "If it is not, profile a run that uses it.");
    default:
      return Say("ScanUnprofitable", "groups would gain too little", "");
    }
  });
}

bool froe::addScanGroups(Function &F, FunctionAnalysisManager &AM) {
  if (!options().Scans || !hasVectors(F, AM.getResult<TargetIRAnalysis>(F)))
    return false;
  Analyses A{AM.getResult<LoopAnalysis>(F),
             AM.getResult<DominatorTreeAnalysis>(F),
             AM.getResult<ScalarEvolutionAnalysis>(F),
             AM.getResult<AAManager>(F),
             AM.getResult<TargetLibraryAnalysis>(F),
             AM.getResult<TargetIRAnalysis>(F),
             AM.getResult<BranchProbabilityAnalysis>(F),
             AM.getResult<LoopAccessAnalysis>(F)};
  auto &ORE = AM.getResult<OptimizationRemarkEmitterAnalysis>(F);
  uint64_t Budget = uint64_t(options().Growth) * LoopBudgetsPerFunction;
  std::deque<Plan> Plans;
  TimeShares Shares(F, AM);
  for (Loop *L : A.LI.getLoopsInPreorder()) {
    // Outer loops come first, and a plan's copies hold their inner loops.
    if ((!Plans.empty() && Plans.back().L->contains(L)) ||
        !isCandidate(*L, A.DT))
      continue;
    std::variant<Plan, Refusal> Outcome = planScan(*L, A);
    if (auto *P = std::get_if<Plan>(&Outcome)) {
      P->UnrollsWarmup &= Shares.isMajor(*L);
      // A steady loop has been weighed already, and a bypass hides its share.
      if (!options().Force && !findOptionMDForLoop(L, SteadyLoopMark) &&
          Shares.isMinor(*L))
        Outcome = Refusal{Refusal::Minor};
      else if (!options().Force && destroysElements(*L, A.TLI))
        Outcome = Refusal{Refusal::Unprofitable};
      else if (sizeAdded(*P) > std::min<uint64_t>(Budget, options().Growth))
        Outcome = Refusal{Refusal::TooLarge};
      else if (isCold(*L, AM))
        Outcome = Refusal{Refusal::Cold};
    }
    if (auto *Why = std::get_if<Refusal>(&Outcome)) {
      remarkOnRefusal(ORE, *L, *Why);
    } else if (shouldTransform()) {
      Plan &P = Plans.emplace_back(std::move(std::get<Plan>(Outcome)));
      Budget -= sizeAdded(P);
      remarkOnPlan(ORE, P);
    }
  }
  if (Plans.empty())
    return false;
  std::vector<AllocaInst *> Temporaries;
  for (const Plan &P : Plans)
    rewrite(P, Temporaries);
  removeUnreachableBlocks(F);
  DominatorTree DT(F);
  PromoteMemToReg(Temporaries, DT);
  return true;
}
