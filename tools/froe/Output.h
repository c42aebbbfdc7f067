//===- Output.h - Writing what -o names -------------------------*- C++ -*-===//

#ifndef FROE_TOOLS_OUTPUT_H
#define FROE_TOOLS_OUTPUT_H

#include "llvm/Support/Error.h"

namespace froe {

/// Sends what \p Write prints to \p Path, or to standard output for "-".
///
/// A regular file is replaced whole or not at all, and keeps its permissions
/// and owner. A symbolic link is followed. A FIFO or a device is written to.
/// LLVM's writeToOutput() does none of this.
llvm::Error writeOutput(llvm::StringRef Path,
                        llvm::function_ref<void(llvm::raw_ostream &)> Write);

} // namespace froe

#endif // FROE_TOOLS_OUTPUT_H
