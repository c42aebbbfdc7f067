//===- ClosedRanges.cpp - Plain counters for inclusive ranges -------------===//
//
// Rust's `for k in -2..=2` must not step past its end, so its latch reads
//
//     next = k + (k < last);  if (k >= last || next > last) break;
//
// Nothing can count such a loop, and so no loop around it can be planned. But
// the loop goes on only if k < last, and then next is k + 1 and is not too far.
//
// Refused: `k == last` as the first test, unless k is known to start no further
// on; and a loop that is in no nest, whose steady copy decides all this anyway.
//
//===----------------------------------------------------------------------===//

#include "Guards/Guards.h"
#include "Remarks/Removals.h"
#include "Support/Compat.h"
#include "Support/Options.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

namespace {

struct ClosedRange {
  BrInst *Latch;
  PHINode *Counter;
  /// The one test that the latch needs.
  Value *AtEnd;
  int64_t Step;
  bool IsSigned;
};

} // namespace

/// What \p Next adds to \p Counter, given that \p AtEnd is \p Truth.
static std::optional<int64_t> stepWhen(Value *AtEnd, bool Truth,
                                       PHINode &Counter, Value *Next) {
  auto Decide = [&](Value *Condition) {
    return isImpliedCondition(AtEnd, Condition, Counter.getDataLayout(), Truth);
  };
  if (auto *Select = dyn_cast<SelectInst>(Next))
    if (std::optional<bool> Picked = Decide(Select->getCondition()))
      Next = Select->getOperand(*Picked ? 1 : 2);
  Value *Added, *Flag;
  if (!match(Next, m_c_Add(m_Specific(&Counter), m_Value(Added))))
    return std::nullopt;
  if (match(Added, m_ZExtOrSExt(m_Value(Flag))) &&
      Flag->getType()->isIntegerTy(1) && Decide(Flag) == true)
    return isa<ZExtInst>(Added) ? 1 : -1;
  if (match(Added, m_CombineOr(m_One(), m_AllOnes())))
    return match(Added, m_One()) ? 1 : -1;
  return std::nullopt;
}

static std::optional<ClosedRange> findClosedRange(Loop &L,
                                                  ScalarEvolution &SE) {
  BasicBlock *End = L.getLoopLatch(), *Before = L.getLoopPredecessor();
  auto *Latch = End ? dyn_cast<BrInst>(End->getTerminator()) : nullptr;
  if (!Before || !Latch || !L.isLoopExiting(End))
    return std::nullopt;
  bool StaysIf = Latch->getSuccessor(0) == L.getHeader();
  Value *AtEnd, *Past;
  if (StaysIf ? !match(Latch->getCondition(),
                       m_LogicalAnd(m_Value(AtEnd), m_Value(Past)))
              : !match(Latch->getCondition(),
                       m_LogicalOr(m_Value(AtEnd), m_Value(Past))))
    return std::nullopt;

  for (PHINode &Counter : L.getHeader()->phis()) {
    Value *Next = Counter.getIncomingValueForBlock(End), *Last;
    MatchedPredicate First, Second;
    if (!Counter.getType()->isIntegerTy() ||
        Counter.getType()->isIntegerTy(1) ||
        !match(AtEnd, m_c_ICmp(First, m_Specific(&Counter), m_Value(Last))) ||
        !match(Past, m_c_ICmp(Second, m_Specific(Next), m_Specific(Last))) ||
        !L.isLoopInvariant(Last))
      continue;
    // What holds when the loop goes on: `k < last` and `next <= last`.
    auto Staying = [&](CmpInst::Predicate Pred) {
      return StaysIf ? Pred : CmpInst::getInversePredicate(Pred);
    };
    CmpInst::Predicate Within = Staying(Second);
    std::optional<int64_t> Step = stepWhen(AtEnd, StaysIf, Counter, Next);
    if (!Step || !(*Step > 0 ? ICmpInst::isLE(Within) : ICmpInst::isGE(Within)))
      continue;
    Value *Start = Counter.getIncomingValueForBlock(Before);
    if (Staying(First) == CmpInst::getStrictPredicate(Within) ||
        (Staying(First) == CmpInst::ICMP_NE &&
         SE.isLoopEntryGuardedByCond(&L, Within, SE.getSCEV(Start),
                                     SE.getSCEV(Last))))
      return ClosedRange{Latch, &Counter, AtEnd, *Step,
                         CmpInst::isSigned(Within)};
  }
  return std::nullopt;
}

static void countPlainly(const ClosedRange &R) {
  IRBuilder<> B(R.Latch);
  // If this overflows, the loop ends and does not use it.
  Value *Next = B.CreateAdd(
      R.Counter, ConstantInt::getSigned(R.Counter->getType(), R.Step), "",
      /*HasNUW=*/!R.IsSigned && R.Step > 0, /*HasNSW=*/R.IsSigned);
  R.Counter->setIncomingValueForBlock(R.Latch->getParent(), Next);
  Value *Both = R.Latch->getCondition();
  R.Latch->setCondition(R.AtEnd);
  RecursivelyDeleteTriviallyDeadInstructions(Both);
}

bool froe::countClosedRanges(Function &F, FunctionAnalysisManager &AM) {
  if (!options().Guards)
    return false;
  SmallVector<ClosedRange> Found;
  for (Loop *L : AM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (!L->isInnermost() || !L->isOutermost())
      if (std::optional<ClosedRange> R =
              findClosedRange(*L, AM.getResult<ScalarEvolutionAnalysis>(F));
          R && shouldTransform()) {
        remarkOnRemoval(AM, "Guard",
                        "removed the second test of an inclusive range",
                        "check", R->Latch);
        Found.push_back(*R);
      }
  for_each(Found, countPlainly);
  return !Found.empty();
}
