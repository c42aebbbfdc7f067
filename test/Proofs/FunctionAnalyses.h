//===- FunctionAnalyses.h - What Froe's planners ask for --------*- C++ -*-===//

#ifndef FROE_TEST_PROOFS_FUNCTIONANALYSES_H
#define FROE_TEST_PROOFS_FUNCTIONANALYSES_H

#include "Analysis/LoopFacts.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"

namespace froe::test {

/// Alias analysis knows nothing here, so every overlap is tested at run time.
struct FunctionAnalyses {
  llvm::Function &F;
  llvm::TargetLibraryInfoImpl Library{F.getParent()->getTargetTriple()};
  llvm::TargetLibraryInfo TLI{Library};
  llvm::DominatorTree DT{F};
  llvm::LoopInfo LI{DT};
  llvm::AssumptionCache Assumptions{F};
  llvm::ScalarEvolution SE{F, TLI, Assumptions, DT, LI};
  llvm::AAResults AA{TLI};
  llvm::TargetTransformInfo TTI{F.getDataLayout()};
  llvm::BranchProbabilityInfo BPI{F, LI, &TLI, &DT};
  llvm::LoopAccessInfoManager LAA{SE, AA, DT, LI, &TTI, &TLI, &Assumptions};
  Analyses All{LI, DT, SE, AA, TLI, TTI, BPI, LAA};
};

} // namespace froe::test

#endif // FROE_TEST_PROOFS_FUNCTIONANALYSES_H
