//===- Compilations.h - Compiling files for their remarks -------*- C++ -*-===//

#ifndef FROE_TOOLS_COMPILATIONS_H
#define FROE_TOOLS_COMPILATIONS_H

#include "Report/Report.h"
#include "toolchain/Installation.h"
#include "toolchain/Process.h"

namespace froe {

struct Compilation {
  std::string Directory;
  std::string File;
  /// The compiler's arguments, the file among them.
  CommandLine Arguments;
  /// The build ran its C++ driver, which takes even a .c file for C++.
  bool AsCxx = false;

  /// Whether the flags ask for -O2 or -O3, below which Froe does nothing.
  bool isOptimized() const;
};

/// Reads compile_commands.json, given its path or its folder.
llvm::Expected<std::vector<Compilation>> readCompilations(llvm::StringRef Path);

/// Compiles the file with Froe, and writes nothing outside a temporary folder.
llvm::Expected<report::Report> reportOn(const Compilation &Job,
                                        const Installation &Tree);

} // namespace froe

#endif // FROE_TOOLS_COMPILATIONS_H
