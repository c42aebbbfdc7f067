//===- Host.h - What Froe does first in any host ----------------*- C++ -*-===//

#ifndef FROE_SUPPORT_HOST_H
#define FROE_SUPPORT_HOST_H

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace froe {

/// Reads the options and makes \p PB honour opt-outs. Returns false if \p PB
/// has Froe already, from this copy of it or from another.
bool joinHost(llvm::PassBuilder &PB);

} // namespace froe

#endif // FROE_SUPPORT_HOST_H
