//===- Wrapper.h - Running clang or flang with Froe loaded ------*- C++ -*-===//

#ifndef FROE_WRAPPERS_WRAPPER_H
#define FROE_WRAPPERS_WRAPPER_H

#include "toolchain/Compilers.h"

#include "llvm/ADT/ArrayRef.h"

namespace froe {

/// Becomes \p Kind's compiler, with \p Args. Returns only if that fails.
llvm::Error runCompiler(const Driver &Kind, llvm::ArrayRef<const char *> Args);

} // namespace froe

#endif // FROE_WRAPPERS_WRAPPER_H
