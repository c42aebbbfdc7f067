//===- DivisionPass.cpp - Division by an invariant ------------------------===//
//
//     for (i = 0; i < n; i++)        if (n < 16 || by == 0) the original loop;
//       out[i] = in[i] / by;    =>   m, s = one wider division by `by`;
//                                    for (...) out[i] = mulhi(in[i], m) >> s
//                                    ...;
//
// No processor divides vectors of integers, but all multiply them. Division by
// zero stays in the original loop, and traps where it did.
//
// Refused: a loop with calls or without a count; and a type of which twice the
// width is no register, since a scalar multiplication gains too little.
//
//===----------------------------------------------------------------------===//

#include "Division/DivisionPass.h"

#include "Analysis/LoopFacts.h"
#include "Division/Reciprocal.h"
#include "Remarks/Removals.h"
#include "Support/Options.h"
#include "Utils/Cloning.h"
#include "Utils/FalseMarks.h"
#include "Utils/Marks.h"
#include "Utils/TripCount.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

/// Finding a multiplier takes as long as a few divisions.
static constexpr unsigned FewestTrips = 16;
/// Beside more instructions than this, the divider is hardly ever waited for.
static constexpr unsigned MaxSizePerDivision = 40;

namespace {
struct DivisionPlan {
  Loop *L;
  SmallVector<Instruction *, 2> Divisions = {};
  SmallSetVector<Value *, 2> Divisors = {};
  unsigned MinTrips = 0;
  FalseMarks Marks = {};
};
} // namespace

static std::optional<DivisionPlan> planDivisions(Loop &L, ScalarEvolution &SE) {
  if (!L.isInnermost() || !L.isLoopSimplifyForm() || L.getHeader()->isEHPad() ||
      !mayRunLong(L))
    return std::nullopt;
  DivisionPlan P{&L};
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB) {
      if (isa<CallBase>(I) && !isa<IntrinsicInst>(I))
        return std::nullopt;
      if (mayDivideByMultiplying(I) && L.isLoopInvariant(I.getOperand(1)) &&
          !L.isLoopInvariant(I.getOperand(0))) {
        P.Divisions.push_back(&I);
        P.Divisors.insert(I.getOperand(1));
      }
    }
  if (P.Divisions.empty() || !mayClone(L) ||
      (!options().Force &&
       sizeOf(L) > MaxSizePerDivision * P.Divisions.size()) ||
      !canExpandLast(L, SE.getSymbolicMaxBackedgeTakenCount(&L), SE))
    return std::nullopt;
  P.MinTrips = options().MinTrips ? options().MinTrips : FewestTrips;
  // A bound that is only a type's limit says nothing of how long the loop is.
  unsigned Most = SE.getSmallConstantMaxTripCount(&L);
  if ((Most && Most < P.MinTrips) ||
      isa<SCEVCouldNotCompute>(SE.getExitCount(&L, L.getLoopLatch())))
    return std::nullopt;
  return P;
}

static void apply(const DivisionPlan &P, Value *Last) {
  Loop &L = *P.L;
  BasicBlock *Before = L.getLoopPreheader(), *Header = L.getHeader();
  BlockCopy Copy(L.getBlocks(), ".multiply", Header);
  dropFalseMarks(P.Marks, Copy);
  for (BasicBlock *BB : L.blocks())
    for (BasicBlock *Exit : successors(BB))
      if (!L.contains(Exit))
        Copy.addEdge(BB, Exit, Copy[BB], Exit);
  BasicBlock *SetUp =
      BasicBlock::Create(Header->getContext(), "froe.reciprocal",
                         Header->getParent(), Copy[Header]);
  Copy[Header]->replacePhiUsesWith(Before, SetUp);

  IRBuilder<> Once(Before->getTerminator());
  Value *Pays = Once.CreateICmpUGE(Last, Once.getInt64(P.MinTrips - 1));
  SmallDenseMap<Value *, Value *> Frozen;
  for (Value *Divisor : P.Divisors) {
    Frozen[Divisor] = Once.CreateFreeze(Divisor);
    Pays = Once.CreateAnd(Pays, Once.CreateIsNotNull(Frozen[Divisor]));
  }
  Once.CreateCondBr(Pays, SetUp, Header);
  Before->getTerminator()->eraseFromParent();
  Once.SetInsertPoint(SetUp);
  for (Instruction *Division : P.Divisions) {
    auto *Own = cast<BinaryOperator>(Copy[Division]);
    IRBuilder<> Each(Own);
    // The formulas use the dividend several times.
    Own->replaceAllUsesWith(divideByMultiplying(
        Own->getOpcode(), Each.CreateFreeze(Own->getOperand(0)),
        Frozen[Own->getOperand(1)], Once, Each));
    Own->eraseFromParent();
  }
  Once.CreateBr(Copy[Header]);
  markLoop(*Copy[L.getLoopLatch()]->getTerminator(), L.getLoopID(),
           {NoLanesMark});
  markLoop(*L.getLoopLatch()->getTerminator(), L.getLoopID(),
           {PieceMark, NoLanesMark, ShortMark});
}

bool froe::multiplyForDivisions(Function &F, FunctionAnalysisManager &AM,
                                unsigned &Budget) {
  if (!options().Division)
    return false;
  auto &SE = AM.getResult<ScalarEvolutionAnalysis>(F);
  SmallVector<std::pair<DivisionPlan, Value *>, 2> Plans;
  for (Loop *L : AM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (std::optional<DivisionPlan> P = planDivisions(*L, SE);
        P && !isCold(*L, AM) &&
        sizeOf(*L) <= std::min(Budget, options().Growth) && shouldTransform()) {
      Budget -= sizeOf(*L);
      P->Marks = findFalseMarks(LoopFacts(*L, analysesOf(F, AM)));
      remarkOnRemoval(AM, "Division",
                      "a division by an invariant becomes a multiplication",
                      "division", P->Divisions);
      Plans.emplace_back(std::move(*P), nullptr);
    }
  for (auto &[P, Last] : Plans)
    Last = expandLast(*P.L, SE.getSymbolicMaxBackedgeTakenCount(P.L), SE);
  for (auto &[P, Last] : Plans) {
    restoreLCSSA(*P.L);
    apply(P, Last);
  }
  return !Plans.empty();
}
