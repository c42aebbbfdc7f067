//===- Commands.h - The subcommands of froe ---------------------*- C++ -*-===//
//
// Each takes the arguments that follow its name and returns the exit status.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_TOOLS_COMMANDS_H
#define FROE_TOOLS_COMMANDS_H

#include "Support/Compat.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/WithColor.h"

namespace froe {

/// How `froe` starts, and each program in libexec/froe that it hands its
/// command line to.
struct Program {
  Program(int &Argc, const char **&Argv)
      : Init(Argc, Argv), Args(Argv + 1, Argv + Argc),
        Command(Args.empty() ? "--help" : consumeFront(Args)) {
    llvm::setBugReportMsg(
        "This is a bug in Froe. Please report it with the input.\n");
  }

  int refuseCommand() const {
    llvm::WithColor::error(llvm::errs(), "froe")
        << "unknown command '" << Command << "'; see 'froe --help'\n";
    return 1;
  }

  llvm::InitLLVM Init;
  /// What follows the command's name.
  llvm::ArrayRef<const char *> Args;
  llvm::StringRef Command;
};

int cargoCommand(llvm::ArrayRef<const char *> Args);
int compareCommand(llvm::ArrayRef<const char *> Args);
int doctorCommand(llvm::ArrayRef<const char *> Args);
int reportCommand(llvm::ArrayRef<const char *> Args);

inline bool asksForHelp(llvm::ArrayRef<const char *> Args) {
  return !Args.empty() && llvm::is_contained({"--help", "-help", "-h"},
                                             llvm::StringRef(Args.front()));
}

} // namespace froe

#endif // FROE_TOOLS_COMMANDS_H
