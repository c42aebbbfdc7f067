//===- LoopRemarks.cpp - Where each loop is, and how much it runs ---------===//

#include "Remarks/Loops.h"
#include "Support/Compat.h"
#include "Support/Options.h"

#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;
using namespace froe;

/// The first and the last line of \p L, in the function that it was written in.
static std::pair<unsigned, unsigned> linesOf(const Loop &L) {
  Loop::LocRange Range = L.getLocRange();
  const DILocation *Start = Range.getStart();
  unsigned First = Start->getLine(), Last = First;
  if (Range.getEnd() && Range.getEnd() != Range.getStart())
    return {First, std::max(First, Range.getEnd().getLine())};
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB) {
      // These may have come from elsewhere, with their positions.
      if (isa<PHINode, CastInst>(I) || I.isDroppable() ||
          (isa<BrInst>(I) && cast<BrInst>(I).isUnconditional()))
        continue;
      for (const DILocation *Frame = I.getDebugLoc(); Frame;
           Frame = Frame->getInlinedAt())
        if (Frame->getInlinedAt() == Start->getInlinedAt() &&
            Frame->getFile() == Start->getFile() && Frame->getLine()) {
          First = std::min(First, Frame->getLine());
          Last = std::max(Last, Frame->getLine());
        }
    }
  return {First, Last};
}

static void remarkOnLoop(OptimizationRemarkEmitter &ORE, const Loop &L) {
  OptimizationRemarkAnalysis R("froe", "Loop", L.getStartLoc(), L.getHeader());
  R << (L.isInnermost() ? "an innermost loop" : "an outer loop")
    << ore::setExtraArgs() << ore::NV("HasInner", !L.isInnermost());
  if (const DILocation *Start = L.getStartLoc()) {
    auto [First, Last] = linesOf(L);
    R << ore::NV("Folder", Start->getDirectory()) << ore::NV("FirstLine", First)
      << ore::NV("LastLine", Last);
  }
  for (Loop *Around = L.getParentLoop(); Around;
       Around = Around->getParentLoop())
    R << ore::NV("Around", Around->getStartLoc());
  ORE.emit(R);
}

/// How many instructions the profile has seen each loop run, without those of
/// its inner loops, and the rest of the function.
static void remarkOnWork(Function &F, FunctionAnalysisManager &AM) {
  auto &LI = AM.getResult<LoopAnalysis>(F);
  auto &Frequencies = AM.getResult<BlockFrequencyAnalysis>(F);
  MapVector<const Loop *, uint64_t> Work;
  for (BasicBlock &BB : F) {
    uint64_t &Own = Work[LI.getLoopFor(&BB)];
    Own = SaturatingMultiplyAdd<uint64_t>(
        Frequencies.getBlockProfileCount(&BB).value_or(0),
        std::distance(BB.getFirstNonPHIIt(), BB.end()), Own);
  }
  for (auto [L, Count] : Work)
    if (Count)
      AM.getResult<OptimizationRemarkEmitterAnalysis>(F).emit(
          OptimizationRemarkAnalysis("froe", "Work",
                                     L ? L->getStartLoc() : DebugLoc(),
                                     &F.getEntryBlock())
          << (L ? "the loop ran " : "outside its loops, the function ran ")
          << ore::NV("Instructions", Count) << " instructions");
}

void froe::remarkOnLoops(Function &F, FunctionAnalysisManager &AM) {
  if (!OptimizationRemarkEmitter::allowExtraAnalysis(F, "froe"))
    return;
  auto &ORE = AM.getResult<OptimizationRemarkEmitterAnalysis>(F);
  bool IsSkipped = isOptedOut(F);
  for (Loop *L : AM.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    remarkOnLoop(ORE, *L);
    if (IsSkipped && L->isInnermost())
      ORE.emit(OptimizationRemarkAnalysis("froe", "KeptOut", L->getStartLoc(),
                                          L->getHeader())
               << "the function is opted out, by -froe-skip or `froe_off`");
  }
  if (F.hasProfileData())
    remarkOnWork(F, AM);
}
