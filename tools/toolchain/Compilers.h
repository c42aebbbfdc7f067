//===- Compilers.h - Finding a compiler that can load Froe ------*- C++ -*-===//
//
// A plugin works only inside the LLVM release that it was built for. Any other
// fails in the dynamic loader or crashes, so the compiler chooses the plugin.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_TOOLCHAIN_COMPILERS_H
#define FROE_TOOLCHAIN_COMPILERS_H

#include "toolchain/Installation.h"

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

/// The versions of LLVM that Froe can be built for, newest first.
std::vector<unsigned> supportedVersions();

/// The plugin that the compiler at \p Path can load, or why there is none.
llvm::Expected<Plugin> pluginFor(const Driver &Kind, const std::string &Path,
                                 const Installation &Tree);

struct Rustc {
  std::string Path;
  /// What `rustc -vV` prints.
  std::string Version;
};

/// The rustc that FROE_RUSTC names, or the one on PATH.
llvm::Expected<Rustc> findRustc();

llvm::Expected<Plugin> pluginFor(const Rustc &Compiler,
                                 const Installation &Tree);

} // namespace froe

#endif // FROE_TOOLCHAIN_COMPILERS_H
