//===- Bypass.h - Where short loops can be told from long ones --*- C++ -*-===//
//
//     for (y = 0; y < h; y++) for (x = 0; x < img->w; x++) ...
//
// If w is 4, a test on each row is too late: the steady loop beside the tail
// has taken its registers, and has work hoisted ahead of it. So the length is
// tested once, before the outermost loop at which it can be foreseen, and a
// short one runs in an untouched copy of that nest.
//
// Either copy is right for any input, so the test may use a stale `img->w`.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_PREDICT_BYPASS_H
#define FROE_STEADY_PREDICT_BYPASS_H

#include "Analysis/LoopFacts.h"
#include "Steady/Plan/Plan.h"

namespace froe {

/// A bypass of \p Nest, which holds or is the loop of each of \p Plans.
std::optional<Bypass> findBypass(llvm::Loop &Nest,
                                 llvm::ArrayRef<const LoopPlan *> Plans,
                                 const Analyses &A);

} // namespace froe

#endif // FROE_STEADY_PREDICT_BYPASS_H
