//===- Remarks.h - What lanes did, or what prevents them --------*- C++ -*-===//

#ifndef FROE_LANES_REMARKS_H
#define FROE_LANES_REMARKS_H

#include "Lanes/Plan.h"

namespace llvm {
class OptimizationRemarkEmitter;
class raw_ostream;
} // namespace llvm

namespace froe::lanes {

void remarkOnPlan(llvm::OptimizationRemarkEmitter &ORE, const Plan &P);
void remarkOnRefusal(llvm::OptimizationRemarkEmitter &ORE, const llvm::Loop &L,
                     const Refusal &R);

} // namespace froe::lanes

#endif // FROE_LANES_REMARKS_H
