//===- Files.h - Reading inputs and replacing outputs -----------*- C++ -*-===//

#ifndef FROE_OPT_FILES_H
#define FROE_OPT_FILES_H

#include "llvm/Support/Error.h"

#include <string>

namespace froe::opt {

/// Reads a file, or standard input for "-", up to the limit on size.
llvm::Expected<std::string> readInput(llvm::StringRef Path);

/// Replaces a file at one stroke, or writes to a device or, for "-", to
/// standard output.
llvm::Error writeOutput(llvm::StringRef Path, llvm::StringRef Bytes);

} // namespace froe::opt

#endif // FROE_OPT_FILES_H
