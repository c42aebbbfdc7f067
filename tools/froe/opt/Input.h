//===- Input.h - Reading inputs ---------------------------------*- C++ -*-===//

#ifndef FROE_OPT_INPUT_H
#define FROE_OPT_INPUT_H

#include "llvm/Support/Error.h"

#include <string>

namespace froe::opt {

/// Reads a file, or standard input for "-", up to the limit on size.
llvm::Expected<std::string> readInput(llvm::StringRef Path);

/// Whether \p Path is a regular file that starts like SPIR-V.
bool isShaderFile(llvm::StringRef Path);

} // namespace froe::opt

#endif // FROE_OPT_INPUT_H
