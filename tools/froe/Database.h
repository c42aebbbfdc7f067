//===- Database.h - Reading compile_commands.json ---------------*- C++ -*-===//

#ifndef FROE_TOOLS_DATABASE_H
#define FROE_TOOLS_DATABASE_H

#include "Compilations.h"
#include "PrecompiledHeaders.h"

namespace froe {

struct Database {
  /// The entries that can have loops: not assembly, and not headers.
  std::vector<Compilation> Jobs;
  PrecompiledHeaders Headers;
};

/// Reads compile_commands.json, given its path or its folder.
llvm::Expected<Database> readDatabase(llvm::StringRef Path);

} // namespace froe

#endif // FROE_TOOLS_DATABASE_H
