//===- Tables.cpp - Loops over a constant table of indices ----------------===//
//
//     for (s = 0; s < 38; s += 2) order(&window[steps[s]],
//     &window[steps[s+1]]);
//
// keeps `window` in memory, and LLVM finds the loop too large to unroll. Once
// it is unrolled, every index is a constant, the array lives in registers, and
// the loop around it may vectorize.
//
// Refused are loops with calls or without a constant count, and arrays that
// some other code indexes by a variable or lets escape, which stay in memory
// anyway.
//
//===----------------------------------------------------------------------===//

#include "Analysis/LoopFacts.h"
#include "Remarks/SourceTerms.h"
#include "Small/Small.h"
#include "Support/Options.h"
#include "Utils/Cloning.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;
using namespace froe;

static constexpr unsigned MaxDepth = 8, MaxArrayBytes = 512;

/// Whether \p V is a constant in each iteration of \p L.
static bool foldsIn(const Loop &L, Value *V, bool &ReadsTable,
                    unsigned Depth = 0) {
  if (isa<Constant>(V))
    return true;
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !L.contains(I) || Depth > MaxDepth)
    return false;
  if (auto *Phi = dyn_cast<PHINode>(I)) {
    if (Phi->getParent() != L.getHeader())
      return false;
    auto *Next =
        dyn_cast<Instruction>(Phi->getIncomingValueForBlock(L.getLoopLatch()));
    return isa<Constant>(Phi->getIncomingValueForBlock(L.getLoopPreheader())) &&
           isa_and_nonnull<BinaryOperator, GetElementPtrInst>(Next) &&
           all_of(Next->operand_values(),
                  [&](Value *Own) { return Own == Phi || isa<Constant>(Own); });
  }
  if (auto *Load = dyn_cast<LoadInst>(I)) {
    auto *Table = dyn_cast<GlobalVariable>(
        getUnderlyingObjectAggressive(Load->getPointerOperand()));
    if (!Load->isSimple() || !Table || !Table->isConstant() ||
        !Table->hasDefinitiveInitializer())
      return false;
    ReadsTable = true;
  } else if (!isa<BinaryOperator, CastInst, GetElementPtrInst>(I)) {
    return false;
  }
  return all_of(I->operand_values(), [&](Value *Own) {
    return foldsIn(L, Own, ReadsTable, Depth + 1);
  });
}

/// Whether every use of \p Pointer is at a constant place once \p L is
/// unrolled.
static bool staysInPlace(const Loop &L, Value *Pointer, bool &ReadsTable) {
  return all_of(Pointer->uses(), [&](Use &U) {
    auto *I = cast<Instruction>(U.getUser());
    if (auto *Element = dyn_cast<GetElementPtrInst>(I))
      return all_of(
                 Element->indices(),
                 [&](Value *Index) { return foldsIn(L, Index, ReadsTable); }) &&
             staysInPlace(L, Element, ReadsTable);
    if (auto *Bulk = dyn_cast<MemIntrinsic>(I))
      return isa<Constant>(Bulk->getLength());
    return I->isLifetimeStartOrEnd() || isa<LoadInst>(I) ||
           (isa<StoreInst>(I) &&
            U.getOperandNo() == StoreInst::getPointerOperandIndex());
  });
}

/// A local array that unrolling \p L would move to registers.
static AllocaInst *findArray(const Loop &L) {
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB) {
      Value *Pointer = getLoadStorePointerOperand(&I);
      auto *Local = Pointer ? dyn_cast<AllocaInst>(getUnderlyingObject(Pointer))
                            : nullptr;
      std::optional<TypeSize> Size =
          Local ? Local->getAllocationSize(I.getDataLayout()) : std::nullopt;
      bool ReadsTable = false;
      if (Size && Size->getKnownMinValue() <= MaxArrayBytes &&
          staysInPlace(L, Local, ReadsTable) && ReadsTable)
        return Local;
    }
  return nullptr;
}

bool froe::unrollTables(Function &F, FunctionAnalysisManager &AM) {
  if (!options().Small)
    return false;
  Analyses A = analysesOf(F, AM);
  auto &ORE = AM.getResult<OptimizationRemarkEmitterAnalysis>(F);
  SmallVector<std::pair<Loop *, unsigned>> Plans;
  for (Loop *L : A.LI.getLoopsInPreorder()) {
    AllocaInst *Array =
        L->isInnermost() && L->isLoopSimplifyForm() && L->isRotatedForm()
            ? findArray(*L)
            : nullptr;
    unsigned Trips =
        Array ? A.SE.getSmallConstantTripCount(L, L->getLoopLatch()) : 0;
    auto IsCall = [](Instruction &I) {
      return isa<CallBase>(I) && !isa<IntrinsicInst>(I);
    };
    if (!Trips || uint64_t(Trips) * sizeOf(*L) > options().Growth ||
        !mayClone(*L) ||
        any_of(L->blocks(),
               [&](BasicBlock *BB) { return any_of(*BB, IsCall); }) ||
        hasUnrollTransformation(L) & TM_Disable || isCold(*L, AM) ||
        !shouldTransform())
      continue;
    ORE.emit([&] {
      return OptimizationRemark("froe", "Table", L->getStartLoc(),
                                L->getHeader())
             << "is unrolled, so that `" << describeBuffer(Array)
             << "` stays in registers";
    });
    Plans.emplace_back(L, Trips);
  }
  for (auto [L, Trips] : Plans) {
    UnrollLoopOptions Fully{};
    Fully.Count = Trips;
    UnrollLoop(L, Fully, &A.LI, &A.SE, &A.DT,
               &AM.getResult<AssumptionAnalysis>(F), &A.TTI,
               /*ORE=*/nullptr, /*PreserveLCSSA=*/true);
  }
  return !Plans.empty();
}
