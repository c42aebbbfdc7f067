//===- RegionsPass.h - Cuts loops where their conditions turn ---*- C++ -*-===//

#ifndef FROE_REGIONS_REGIONSPASS_H
#define FROE_REGIONS_REGIONSPASS_H

#include "Steady/SteadyPass.h"

namespace froe {

/// Gives each region of a loop a loop of its own, and returns whether there
/// were any. Loops must be in simplified and LCSSA form. A rewrite leaves dead
/// and unfolded code behind, and every analysis invalid.
bool cutIntoRegions(llvm::Function &F, llvm::FunctionAnalysisManager &AM,
                    Rounds &R);

} // namespace froe

#endif // FROE_REGIONS_REGIONSPASS_H
