//===- Bypass.h - An untouched copy of a nest, for short loops --*- C++ -*-===//

#ifndef FROE_STEADY_EMIT_BYPASS_H
#define FROE_STEADY_EMIT_BYPASS_H

#include "Steady/Plan/Plan.h"

namespace froe {

/// To be called before any loop in the nest is rewritten. Like buildPieces, it
/// keeps no analysis up to date, but the loops keep their preheaders.
void buildBypass(const Bypass &Plan);

} // namespace froe

#endif // FROE_STEADY_EMIT_BYPASS_H
