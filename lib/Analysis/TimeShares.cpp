//===- TimeShares.cpp - A loop's part of its function's time --------------===//

#include "Analysis/TimeShares.h"

#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

static constexpr double LeastShare = 0.125, MajorShare = 0.5,
                        LargeFunction = 300;
/// In instructions.
static constexpr unsigned CallTime = 20;

/// About how long \p Blocks take, on a scale that holds for one function.
template <typename Range>
static double timeIn(const Range &Blocks, const BlockFrequencyInfo &BFI) {
  double Time = 0;
  for (const BasicBlock *BB : Blocks)
    for (const Instruction &I : BB->instructionsWithoutDebug())
      Time += double(BFI.getBlockFreq(BB).getFrequency()) *
              (isa<CallBase>(I) && !isa<IntrinsicInst>(I) ? CallTime : 1);
  return Time;
}

double TimeShares::shareOf(const Loop &L) {
  auto &BFI = AM.getResult<BlockFrequencyAnalysis>(F);
  if (Whole == 0)
    Whole = timeIn(make_pointer_range(F), BFI);
  return timeIn(L.blocks(), BFI) / Whole;
}

bool TimeShares::isMinor(const Loop &L) {
  return shareOf(L) <
         std::clamp(MajorShare * F.getInstructionCount() / LargeFunction,
                    LeastShare, MajorShare);
}

bool TimeShares::isMajor(const Loop &L) { return shareOf(L) >= MajorShare; }
