//===- Collapse.cpp - One loop for rows that follow one another -----------===//
//
//     for (p = 0; p < n; p++)
//       for (c = 0; c < channels; c++)
//         out[p*channels + c] = in[p*channels + c] / 2;
//
// is `for (k = 0; k < n*channels; k++) out[k] = in[k] / 2`, however few the
// channels. The invariant: the same accesses happen in the same order, so
// nothing is copied.
//
// Refused are nests that do anything between two rows, use a counter other than
// for such addresses, carry a value, or can end early; and rows that LLVM
// vectorizes one by one, but that feed each other.
//
//===----------------------------------------------------------------------===//

#include "Analysis/LoopFacts.h"
#include "Small/Small.h"
#include "Support/Compat.h"
#include "Support/Options.h"
#include "Utils/Cloning.h"
#include "Utils/Marks.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace froe;

static constexpr StringLiteral CollapsedMark = "froe.collapsed";

namespace {

struct CollapsePlan {
  Loop *Outer, *Inner;
  /// In 64 bits.
  const SCEV *Rows, *RowLength;
  /// The pitches that are surely a row's length, but not provably.
  SmallVector<std::pair<const SCEV *, const SCEV *>, 1> Unproved = {};
  struct Stream {
    Use *Address;
    const SCEV *Start;
    ConstantInt *Step;
  };
  SmallVector<Stream> Streams = {};
  /// The last values of the counters that are used after the nest.
  SmallVector<std::pair<PHINode *, const SCEV *>, 1> Results = {};
};

} // namespace

static BrInst *latchOf(const Loop &L) {
  return L.isLoopSimplifyForm() && L.getExitingBlock() == L.getLoopLatch()
             ? dyn_cast<BrInst>(L.getLoopLatch()->getTerminator())
             : nullptr;
}

/// Whether all iterations of \p Outer do the same, apart from running \p Inner.
static bool hasOnlyRows(const Loop &Outer, const Loop &Inner) {
  return all_of(Outer.blocks(), [&](BasicBlock *BB) {
    auto *Branch = dyn_cast<BrInst>(BB->getTerminator());
    if (!Branch)
      return false;
    if (Inner.contains(BB))
      return none_of(*BB, [](Instruction &I) {
        return I.isVolatile() || I.isAtomic() ||
               (isa<CallBase>(I) &&
                (!isa<IntrinsicInst>(I) || I.mayReadOrWriteMemory()));
      });
    return none_of(*BB,
                   [](Instruction &I) {
                     return I.mayReadOrWriteMemory() || I.mayHaveSideEffects();
                   }) &&
           (BB == Outer.getLoopLatch() || Branch->isUnconditional() ||
            Outer.isLoopInvariant(Branch->getCondition()));
  });
}

static const SCEV *tripsOf(const Loop &L, ScalarEvolution &SE) {
  const SCEV *Again = SE.getBackedgeTakenCount(&L);
  Type *Wide = Type::getInt64Ty(SE.getContext());
  if (isa<SCEVCouldNotCompute>(Again) ||
      SE.getTypeSizeInBits(Again->getType()) > 64)
    return nullptr;
  return SE.getTripCountFromExitCount(Again, Wide, &L);
}

/// Adds \p Address if each row of it starts where the one before has ended.
static bool addStream(CollapsePlan &P, Use &Address, ScalarEvolution &SE) {
  auto *Along = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Address));
  auto *Down = Along && Along->getLoop() == P.Inner
                   ? dyn_cast<SCEVAddRecExpr>(Along->getStart())
                   : nullptr;
  if (!Down || Down->getLoop() != P.Outer || !Down->isAffine())
    return false;
  auto *Step = dyn_cast<SCEVConstant>(Along->getStepRecurrence(SE));
  if (!Step || Step->getType() != P.RowLength->getType())
    return false;
  const SCEV *Pitch = Down->getStepRecurrence(SE),
             *Row = SE.getMulExpr(Step, P.RowLength);
  P.Streams.push_back({&Address, Down, Step->getValue()});
  if (Pitch == Row)
    return true;
  // `sext n` and `zext max(n, 1)` agree wherever a row runs.
  P.Unproved.emplace_back(Pitch, Row);
  ValueToSCEVMapTy Sample;
  SCEVExprContains(Row, [&](const SCEV *Part) {
    if (auto *Own = dyn_cast<SCEVUnknown>(Part);
        Own && Own->getType()->isIntegerTy())
      Sample[Own->getValue()] = SE.getConstant(
          APInt(64, 101).zextOrTrunc(Own->getType()->getIntegerBitWidth()));
    return false;
  });
  return SCEVParameterRewriter::rewrite(Pitch, SE, Sample) ==
         SCEVParameterRewriter::rewrite(Row, SE, Sample);
}

/// Whether a store lies a run-time distance from another access to its array,
/// as in `a[y][x] += a[y - 1][x]`. Single rows are then apart, but not all.
static bool linksRows(const CollapsePlan &P, ScalarEvolution &SE) {
  return any_of(P.Streams, [&](const CollapsePlan::Stream &Stored) {
    return isa<StoreInst>(Stored.Address->getUser()) &&
           any_of(P.Streams, [&](const CollapsePlan::Stream &Other) {
             return !isa<SCEVConstant, SCEVCouldNotCompute>(
                 SE.getMinusSCEV(Stored.Start, Other.Start));
           });
  });
}

static std::optional<CollapsePlan> planCollapse(Loop &Outer,
                                                const Analyses &A) {
  if (Outer.getSubLoops().size() != 1 ||
      findOptionMDForLoop(&Outer, CollapsedMark))
    return std::nullopt;
  Loop &Inner = **Outer.begin();
  // What a pragma says about one row need not hold for all.
  auto HasPragma = [](const Loop &L) {
    return L.isAnnotatedParallel() || hasDisableAllTransformsHint(&L) ||
           hasVectorizeTransformation(&L) & TM_Force;
  };
  if (!Inner.isInnermost() || !mayClone(Outer) || !latchOf(Outer) ||
      !latchOf(Inner) || HasPragma(Outer) || HasPragma(Inner) ||
      !hasOnlyRows(Outer, Inner) || !Outer.getExitBlock())
    return std::nullopt;
  const SCEV *Rows = tripsOf(Outer, A.SE), *RowLength = tripsOf(Inner, A.SE);
  if (!Rows || !RowLength || isa<SCEVConstant>(RowLength) ||
      !A.SE.isLoopInvariant(RowLength, &Outer))
    return std::nullopt;

  CollapsePlan P{&Outer, &Inner, Rows, RowLength};
  for (PHINode &Phi : Outer.getExitBlock()->phis()) {
    const SCEV *Last = A.SE.isSCEVable(Phi.getType())
                           ? A.SE.getSCEVAtScope(Phi.getIncomingValue(0),
                                                 Outer.getParentLoop())
                           : nullptr;
    if (!Last || !A.SE.isLoopInvariant(Last, &Outer))
      return std::nullopt;
    P.Results.emplace_back(&Phi, Last);
  }
  SmallSetVector<Instruction *, 16> Counters;
  for (const Loop *L : {&Outer, &Inner})
    insertRange(Counters, make_pointer_range(L->getHeader()->phis()));
  bool IsBounded = false;
  for (size_t At = 0; At < Counters.size(); ++At)
    for (Use &U : Counters[At]->uses()) {
      auto *User = cast<Instruction>(U.getUser());
      if (!Outer.contains(User) || User == latchOf(Outer) ||
          User == latchOf(Inner))
        continue;
      if (isa<GetElementPtrInst, CastInst, ICmpInst, PHINode>(User) ||
          (isa<BinaryOperator>(User) && !User->isIntDivRem())) {
        Counters.insert(User);
        continue;
      }
      if (!isa<LoadInst, StoreInst>(User) ||
          U.getOperandNo() != isa<StoreInst>(User) || !addStream(P, U, A.SE))
        return std::nullopt;
      // So many elements exist, so their number cannot wrap.
      IsBounded |= A.DT.dominates(User->getParent(), Inner.getLoopLatch());
    }
  if (!IsBounded ||
      (!options().Force && linksRows(P, A.SE) && isVectorizable(Inner, A)))
    return std::nullopt;
  return P;
}

static bool collapse(const CollapsePlan &P, ScalarEvolution &SE) {
  SCEVExpander Code = scevExpander(SE);
  Instruction *Before = P.Outer->getLoopPreheader()->getTerminator(),
              *Entry = P.Inner->getLoopPreheader()->getTerminator();
  auto IsSafe = [&](const SCEV *S) { return Code.isSafeToExpandAt(S, Before); };
  auto HasSafeStart = [&](const CollapsePlan::Stream &Own) {
    return Code.isSafeToExpandAt(Own.Start, Entry);
  };
  if (!IsSafe(P.Rows) || !IsSafe(P.RowLength) ||
      !all_of(make_first_range(P.Unproved), IsSafe) ||
      !all_of(make_second_range(P.Results), IsSafe) ||
      !all_of(P.Streams, HasSafeStart) || !shouldTransform())
    return false;
  for (auto [Phi, Last] : P.Results) {
    Phi->setIncomingValue(0, Code.expandCodeFor(Last, Phi->getType(), Before));
    SE.forgetValue(Phi);
  }
  IRBuilder<> B(Before);
  auto Expand = [&](const SCEV *S) {
    return Code.expandCodeFor(S, nullptr, Before);
  };
  Value *AreDense = B.getTrue();
  for (auto [Pitch, Row] : P.Unproved)
    AreDense = B.CreateAnd(
        AreDense, B.CreateFreeze(B.CreateICmpEQ(Expand(Pitch), Expand(Row))));
  Value *Total =
      B.CreateMul(B.CreateSelect(AreDense, Expand(P.Rows), B.getInt64(1)),
                  Expand(P.RowLength));
  B.SetInsertPoint(P.Inner->getHeader()->begin());
  PHINode *Element = B.CreatePHI(B.getInt64Ty(), 2, "froe.element");
  for (auto [Address, Start, Step] : P.Streams) {
    Value *First = Code.expandCodeFor(Start, nullptr, Entry);
    B.SetInsertPoint(cast<Instruction>(Address->getUser()));
    Address->set(B.CreatePtrAdd(First, B.CreateMul(Element, Step)));
  }
  SE.forgetLoop(P.Outer);
  B.SetInsertPoint(latchOf(*P.Inner));
  Value *Next = B.CreateNUWAdd(Element, B.getInt64(1));
  Element->addIncoming(B.getInt64(0), Entry->getParent());
  Element->addIncoming(Next, P.Inner->getLoopLatch());
  BrInst *Along = latchOf(*P.Inner);
  Along->setCondition(Along->getSuccessor(0) == P.Inner->getHeader()
                          ? B.CreateICmpNE(Next, Total)
                          : B.CreateICmpEQ(Next, Total));
  Along->setMetadata(LLVMContext::MD_prof, nullptr);
  BrInst *Down = latchOf(*P.Outer);
  B.SetInsertPoint(Down);
  Down->setCondition(
      Down->getSuccessor(0) == P.Outer->getHeader()
          ? B.CreateLogicalAnd(B.CreateNot(AreDense), Down->getCondition())
          : B.CreateLogicalOr(AreDense, Down->getCondition()));
  markLoop(*Down, P.Outer->getLoopID(), {CollapsedMark});
  return true;
}

bool froe::collapseNests(Function &F, FunctionAnalysisManager &AM) {
  if (!options().Small)
    return false;
  Analyses A = analysesOf(F, AM);
  bool Changed = false;
  for (Loop *L : A.LI.getLoopsInPreorder())
    if (std::optional<CollapsePlan> P = planCollapse(*L, A);
        P && collapse(*P, A.SE)) {
      AM.getResult<OptimizationRemarkEmitterAnalysis>(F).emit([&] {
        return OptimizationRemark("froe", "Collapsed", L->getStartLoc(),
                                  L->getHeader())
               << "runs as one loop with the loop inside it";
      });
      Changed = true;
    }
  return Changed;
}
