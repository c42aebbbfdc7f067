//===- Main.cpp - The froe command ----------------------------------------===//

#include "Commands.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace {
struct Command {
  StringRef Name;
  StringRef Summary;
  int (*Run)(ArrayRef<const char *> Args);
};
} // namespace

static int helpCommand(ArrayRef<const char *>);

static const Command Commands[] = {
    {"help", "Show this text", helpCommand},
};

static int helpCommand(ArrayRef<const char *>) {
  outs() << "Froe optimizes loops and memory accesses.\n\n"
            "Usage: froe COMMAND [ARGUMENT...]\n"
            "       froe COMMAND --help\n"
            "       froe --version\n\n"
            "Commands:\n";
  for (const Command &C : Commands)
    outs() << "  " << left_justify(C.Name, 9) << C.Summary << '\n';
  outs() << R"(
Examples:
  clang-22 -O2 -fpass-plugin=libFroe.so blur.c
)";
  return 0;
}

int main(int Argc, const char **Argv) {
  InitLLVM Init(Argc, Argv);
  setBugReportMsg("This is a bug in Froe. Please report it with the input.\n");

  ArrayRef<const char *> Args(Argv + 1, Argv + Argc);
  StringRef Name = Args.empty() ? "--help" : Args.consume_front();
  if (Name == "--help" || Name == "-h")
    return helpCommand(Args);
  if (Name == "--version") {
    outs() << "froe " FROE_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
    return 0;
  }
  for (const Command &C : Commands)
    if (C.Name == Name)
      return C.Run(Args);
  WithColor::error(errs(), "froe")
      << "unknown command '" << Name << "'; see 'froe --help'\n";
  return 1;
}
