//===- Path.cpp - The way that most iterations take -----------------------===//

#include "Scans/Path.h"
#include "Support/Compat.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;
using namespace froe::scans;

/// The likeliest way is the lightest, where an instruction weighs one.
static constexpr unsigned StoreWeight = 3, MatchWeight = 12, RareWeight = 1000;
/// By its branch weights, a rare edge is taken less than once in so many times.
static constexpr uint64_t RareOdds = 8;

bool froe::scans::isRoot(const Instruction &I, const TargetLibraryInfo &TLI) {
  auto *Call = dyn_cast<CallInst>(&I);
  LibFunc Which;
  return Call && TLI.getLibFunc(*Call, Which) && TLI.has(Which) &&
         (Which == LibFunc_sqrt || Which == LibFunc_sqrtf) &&
         !Call->isStrictFP() && !Call->hasOperandBundles();
}

/// Whether a group can do, or leave out, all that \p BB does.
static bool isPassable(const BasicBlock &BB, const TargetLibraryInfo &TLI) {
  return isa<BrInst, SwitchInst>(BB.getTerminator()) &&
         all_of(BB, [&](const Instruction &I) {
           if (I.isAtomic() || I.isVolatile())
             return false;
           if (isa<AssumeInst, NoAliasScopeDeclInst>(I) || isRoot(I, TLI))
             return true;
           return isa<StoreInst>(I) || !I.mayHaveSideEffects();
         });
}

static bool stores(const BasicBlock &BB) {
  return any_of(BB, IsaPred<StoreInst>);
}

/// Data seldom equals a given value, unless that is zero.
static bool needsMatch(const Instruction &Last, unsigned Successor) {
  if (isa<SwitchInst>(Last))
    return Successor != 0;
  MatchedPredicate Predicate;
  return match(&Last, m_Br(m_ICmp(Predicate, m_Value(), m_Unless(m_Zero())),
                           m_BasicBlock(), m_BasicBlock())) &&
         Predicate == (Successor ? CmpInst::ICMP_NE : CmpInst::ICMP_EQ);
}

static unsigned weightOf(const Instruction &Last, unsigned Successor) {
  const BasicBlock &To = *Last.getSuccessor(Successor);
  unsigned Weight = needsMatch(Last, Successor) ? MatchWeight : 0;
  if (SmallVector<uint32_t> Odds;
      extractBranchWeights(Last, Odds) &&
      Odds[Successor] * RareOdds < *max_element(Odds))
    Weight = RareWeight;
  for (const Instruction &I : To.instructionsWithoutDebug())
    Weight += isa<StoreInst>(I) ? StoreWeight : 1;
  return Weight;
}

/// The lightest way from the first of \p Order to \p Latch, if there is any.
static DenseSet<BasicBlock *> likeliestWay(ArrayRef<BasicBlock *> Order,
                                           BasicBlock *Latch) {
  struct Arrival {
    unsigned Weight;
    BasicBlock *From;
  };
  DenseMap<BasicBlock *, Arrival> Best{{Order.front(), {0, nullptr}}};
  for (BasicBlock *BB : Order) {
    if (!Best.contains(BB))
      continue;
    for (auto [N, To] : enumerate(successors(BB))) {
      if (!is_contained(drop_begin(Order), To))
        continue;
      Arrival Own{Best[BB].Weight + weightOf(*BB->getTerminator(), N), BB};
      Arrival &Known = Best.try_emplace(To, Own).first->second;
      if (Own.Weight < Known.Weight)
        Known = Own;
    }
  }
  DenseSet<BasicBlock *> Way;
  for (BasicBlock *BB = Latch; Best.contains(BB); BB = Best[BB].From)
    Way.insert(BB);
  return Way;
}

std::optional<Path> froe::scans::findPath(Loop &L, const LoopInfo &LI,
                                          const TargetLibraryInfo &TLI,
                                          bool WithDetours) {
  BasicBlock *Header = L.getHeader(), *Latch = L.getLoopLatch();
  LoopBlocksRPO Traversal(&L);
  Traversal.perform(&LI);
  if (containsIrreducibleCFG<const BasicBlock *>(Traversal, LI) ||
      !isPassable(*Header, TLI))
    return std::nullopt;
  SmallVector<BasicBlock *> Order(
      make_filter_range(Traversal, [&](BasicBlock *BB) {
        return LI.getLoopFor(BB) == &L && isPassable(*BB, TLI);
      }));
  Path Found;
  Found.Likeliest = likeliestWay(Order, Latch);
  if (Found.Likeliest.empty())
    return std::nullopt;
  erase_if(Order, [&](BasicBlock *BB) {
    return !Found.Likeliest.contains(BB) && (!WithDetours || stores(*BB));
  });

  // An edge is kept if both its ends agree on how many storing blocks have run.
  DenseMap<BasicBlock *, unsigned> StoresBefore;
  unsigned Passed = 0;
  for (BasicBlock *BB : Order)
    if (Found.Likeliest.contains(BB)) {
      StoresBefore[BB] = Passed;
      Passed += stores(*BB);
    }
  for (BasicBlock *BB : Order) {
    if (!StoresBefore.contains(BB))
      continue;
    unsigned After = StoresBefore[BB] + stores(*BB);
    for (BasicBlock *To : successors(BB))
      if (is_contained(drop_begin(Order), To) &&
          StoresBefore.try_emplace(To, After).first->second == After)
        Found.Edges.insert({BB, To});
  }
  Found.Edges.insert({Latch, Header});

  // Blocks from which the latch is out of reach are no part of the path.
  for (BasicBlock *BB : reverse(Order))
    if (any_of(successors(BB),
               [&](BasicBlock *To) { return Found.Edges.contains({BB, To}); }))
      Found.Blocks.insert(Found.Blocks.begin(), BB);
    else
      for (BasicBlock *From : predecessors(BB))
        Found.Edges.erase({From, BB});

  // A block is unconditional if no edge leaps over it.
  DenseSet<BasicBlock *> Pending;
  for (BasicBlock *BB : Found.Blocks) {
    Pending.erase(BB);
    if (Pending.empty())
      Found.Unconditional.insert(BB);
    for (BasicBlock *To : successors(BB))
      if (Found.Edges.contains({BB, To}))
        Pending.insert(To);
  }
  return Found;
}
