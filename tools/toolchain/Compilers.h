//===- Compilers.h - Finding a compiler that can load Froe ------*- C++ -*-===//
//
// A plugin works only inside the LLVM release that it was built for. Any other
// fails in the dynamic loader or crashes, so versions are compared first.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_TOOLCHAIN_COMPILERS_H
#define FROE_TOOLCHAIN_COMPILERS_H

#include "llvm/Support/Error.h"

#include <string>

namespace froe {

/// One of LLVM's compiler drivers, and the program that wraps it.
struct Driver {
  const char *Wrapper;
  const char *Name;
  /// The environment variable that chooses another path for it.
  const char *Variable;
};

inline constexpr Driver CDriver{"froe-cc", "clang", "FROE_CC"};
inline constexpr Driver CxxDriver{"froe-c++", "clang++", "FROE_CXX"};
inline constexpr Driver FortranDriver{"froe-flang", "flang", "FROE_FC"};

/// The path of the compiler that \p Wanted stands for, of whatever version.
llvm::Expected<std::string> findCompiler(const Driver &Wanted);

/// Explains why the compiler at \p Path cannot load Froe, if it cannot.
llvm::Error checkCompiler(const Driver &Kind, const std::string &Path);

struct Rustc {
  std::string Path;
  /// What `rustc -vV` prints.
  std::string Version;
};

/// The rustc that FROE_RUSTC names, or the one on PATH.
llvm::Expected<Rustc> findRustc();

/// Explains why \p Compiler cannot load Froe, if it cannot.
llvm::Error checkRustc(const Rustc &Compiler);

} // namespace froe

#endif // FROE_TOOLCHAIN_COMPILERS_H
