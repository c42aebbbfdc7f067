//===- TimeShares.h - A loop's part of its function's time ------*- C++ -*-===//
//
// Programs are full of loops that hardly matter, and each copy costs code. A
// modest gain is taken only where block frequencies give the loop an eighth of
// a small function's time, or half of a large one's.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_ANALYSIS_TIMESHARES_H
#define FROE_ANALYSIS_TIMESHARES_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace froe {

/// Valid until the function is changed.
class TimeShares {
public:
  TimeShares(llvm::Function &F, llvm::FunctionAnalysisManager &AM)
      : F(F), AM(AM) {}

  bool isMinor(const llvm::Loop &L);
  /// Whether \p L takes half of the time or more.
  bool isMajor(const llvm::Loop &L);

private:
  double shareOf(const llvm::Loop &L);

  llvm::Function &F;
  llvm::FunctionAnalysisManager &AM;
  double Whole = 0;
};

} // namespace froe

#endif // FROE_ANALYSIS_TIMESHARES_H
