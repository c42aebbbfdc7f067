//===- SymbolNames.h - Functions' names as people write them ----*- C++ -*-===//

#ifndef FROE_SUPPORT_SYMBOLNAMES_H
#define FROE_SUPPORT_SYMBOLNAMES_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace froe {

/// \p Symbol of C, C++, Rust or Fortran, demangled, without Rust's hash and the
/// suffixes that LLVM gives to copies: `void Image<float>::blur(int)`.
std::string readableName(llvm::StringRef Symbol);

/// The same without types: `Image::blur`. Both of Rust's schemes give one name.
std::string plainName(llvm::StringRef Symbol);

/// Whether the source file \p Path is a part of the C++ or Rust library.
bool isStandardLibrary(llvm::StringRef Path);

} // namespace froe

#endif // FROE_SUPPORT_SYMBOLNAMES_H
