//===- Remarks.h - What was done to a loop, in words ------------*- C++ -*-===//

#ifndef FROE_STEADY_REMARKS_H
#define FROE_STEADY_REMARKS_H

#include "Steady/Planner.h"

namespace llvm {
class OptimizationRemarkEmitter;
} // namespace llvm

namespace froe {

/// To be called before the loop is rewritten.
void remarkOnPlan(llvm::OptimizationRemarkEmitter &ORE, const LoopPlan &Plans);
void remarkOnRefusal(llvm::OptimizationRemarkEmitter &ORE, const llvm::Loop &L,
                     const Refusal &R);

} // namespace froe

#endif // FROE_STEADY_REMARKS_H
