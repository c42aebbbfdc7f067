//===- Periods.cpp - Values that repeat from group to group ---------------===//
//
//     for (i = 0; i < n; i++) out[i] = in[i] ^ key[i & 3];
//
// If the size of a group is a multiple of 4, `i & 3` is the same vector in
// every group, and so is the key. It is loaded once. This is the only reason
// for which an innermost loop gets lanes: LLVM would gather the key, or give
// up.
//
//===----------------------------------------------------------------------===//

#include "Lanes/Solve/Solve.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/PatternMatch.h"

#include <numeric>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;
using namespace froe::lanes;

static constexpr unsigned MaxPeriod = 32;

unsigned lanes::shortPeriodOf(Instruction &I) {
  uint64_t Constant;
  if (match(&I, m_And(m_Value(), m_ConstantInt(Constant))))
    return Constant < MaxPeriod && isMask_64(Constant) ? Constant + 1 : 0;
  return match(&I, m_IRem(m_Value(), m_ConstantInt(Constant))) &&
                 Constant <= MaxPeriod
             ? Constant
             : 0;
}

void lanes::findRepeating(Nest &N) {
  auto Repeats = [&](Value *V) {
    return !N.isVarying(V) || N.Repeating.contains(dyn_cast<Instruction>(V));
  };
  for (BasicBlock *BB : N.Blocks)
    for (Instruction &I : *BB) {
      if (!N.Work.contains(&I) || !N.isVarying(&I) ||
          isa<PHINode, StoreInst, CallInst>(I))
        continue;
      bool IsRepeating;
      if (N.Phases.contains(&I)) {
        unsigned Both = std::lcm(N.Period, shortPeriodOf(I));
        IsRepeating = Both <= MaxPeriod;
        N.Period = IsRepeating ? Both : N.Period;
      } else if (isa<LoadInst>(I)) {
        const Access &Own = N.accessOf(I);
        IsRepeating =
            !Own.Address.Sum.mentions(N.Lane) &&
            all_of(N.inputsOf(Own.Address.Sum), Repeats) &&
            all_of(N.Memory.accesses(), [&](const Access &Other) {
              return !Other.IsStore || N.Apart.contains({&Own, &Other});
            });
      } else {
        IsRepeating = all_of(I.operand_values(), Repeats);
      }
      if (IsRepeating)
        N.Repeating.insert(&I);
    }
  // A last group that overlaps would start in the middle of a period.
  N.MayRerun = false;
}
