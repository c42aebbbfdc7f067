//===- Compilations.h - Compiling files for their remarks -------*- C++ -*-===//

#ifndef FROE_TOOLS_COMPILATIONS_H
#define FROE_TOOLS_COMPILATIONS_H

#include "Report/Report.h"
#include "toolchain/DriverArguments.h"
#include "toolchain/Installation.h"

namespace froe {

class PrecompiledHeaders;

struct Compilation {
  std::string Directory;
  std::string File;
  /// The compiler's arguments, the file among them.
  CommandLine Arguments;
  /// The build ran its C++ driver, which takes even a .c file for C++.
  bool AsCxx = false;
  /// What the command adds to the environment, as NAME=VALUE.
  std::vector<std::string> Variables = {};
  /// The build's own compiler, as it was written.
  std::string Compiler = {};

  Dialect dialect() const;
  /// The arguments, with response files read. The result is not kept, because
  /// thousands of entries may name one large file.
  std::vector<DriverArgument> parse() const;
  /// \p Path, as seen from the compiler's folder.
  std::string absolute(const llvm::Twine &Path) const;

  /// Adds \p Flags, which override those that are there.
  void addFlags(const CommandLine &Flags);
  /// Has the compiler use LLVM's profile at \p Path, of samples or of counts.
  void addProfile(const std::string &Path, bool IsSampled);
  /// Whether the flags ask for -O2 or -O3, below which Froe does nothing.
  bool isOptimized() const;
};

/// Has each job that the build gave to a clang or flang compiled by that one,
/// if there is a plugin for it. Says once for each compiler why not.
void keepBuildCompilers(llvm::MutableArrayRef<Compilation> Jobs,
                        const Installation &Tree);

/// Compiles the file with Froe, and writes nothing outside a temporary folder.
llvm::Expected<report::Report> reportOn(const Compilation &Job,
                                        const PrecompiledHeaders &Headers,
                                        const Installation &Tree);

} // namespace froe

#endif // FROE_TOOLS_COMPILATIONS_H
