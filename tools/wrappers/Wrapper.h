//===- Wrapper.h - Running clang or flang with Froe loaded ------*- C++ -*-===//

#ifndef FROE_WRAPPERS_WRAPPER_H
#define FROE_WRAPPERS_WRAPPER_H

#include "toolchain/Compilers.h"
#include "toolchain/Process.h"

namespace froe {

/// Runs \p Kind's compiler with \p Args, and returns its exit status. As a rule
/// this process becomes the compiler, and nothing is returned.
llvm::Expected<int> runCompiler(const Driver &Kind, const CommandLine &Args);

} // namespace froe

#endif // FROE_WRAPPERS_WRAPPER_H
