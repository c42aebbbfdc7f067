//===- Commands.h - The subcommands of froe ---------------------*- C++ -*-===//
//
// Each takes the arguments that follow its name and returns the exit status.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_TOOLS_COMMANDS_H
#define FROE_TOOLS_COMMANDS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace froe {

int cargoCommand(llvm::ArrayRef<const char *> Args);
int doctorCommand(llvm::ArrayRef<const char *> Args);
int reportCommand(llvm::ArrayRef<const char *> Args);
int optCommand(llvm::ArrayRef<const char *> Args);

inline bool asksForHelp(llvm::ArrayRef<const char *> Args) {
  return !Args.empty() && llvm::is_contained({"--help", "-help", "-h"},
                                             llvm::StringRef(Args.front()));
}

} // namespace froe

#endif // FROE_TOOLS_COMMANDS_H
