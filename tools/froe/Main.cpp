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
    {"report", "Say what Froe did to each loop, and why", froe::reportCommand},
    {"cargo", "Run cargo with Froe loaded into rustc", froe::cargoCommand},
    {"doctor", "Check that each toolchain can run Froe", froe::doctorCommand},
    {"opt", "Optimize LLVM IR or SPIR-V shaders", froe::optCommand},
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
  froe-cc -O2 blur.c -o blur          clang with Froe loaded
  make CC=froe-cc CXX=froe-c++        a whole project
  froe cargo build --release          a Rust project
  froe report blur.c -- -O3           what changed, and what stayed
  froe doctor                         does it work on this machine?

The manual page, `man froe`, lists the options of the optimizer.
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
