//===- Main.cpp - The froe command ----------------------------------------===//
//
// Loading LLVM's shared library takes many times as long as optimizing a
// shader, and a build runs `froe opt` once for each. So this program does
// without that library, and becomes one in libexec/froe for whatever needs it.
//
//===----------------------------------------------------------------------===//

#include "Commands.h"
#include "opt/Input.h"
#include "opt/Request.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

#include <unistd.h>

using namespace llvm;
using namespace froe;

namespace {
struct Command {
  StringRef Name;
  StringRef Summary;
  int (*Run)(const Program &Self);
};
} // namespace

/// Replaces this process with the program \p Name, on the same command line.
static int become(StringRef Name, const Program &Self) {
  std::string Own = sys::fs::getMainExecutable("", nullptr);
  SmallString<128> Path = sys::path::parent_path(sys::path::parent_path(Own));
  sys::path::append(Path, "libexec/froe", Name);
  SmallVector<const char *> Words = {Path.c_str(), Self.Command.data()};
  append_range(Words, Self.Args);
  Words.push_back(nullptr);
  // A signal that the caller ignores, as nohup does, is then still ignored.
  sys::unregisterHandlers();
  execv(Words[0], const_cast<char **>(Words.data()));
  std::string Cause = sys::StrError();
  WithColor::error(errs(), "froe")
      << "cannot run " << Path << ": " << Cause
      << ". Move the whole of Froe's tree, or use a symbolic link\n";
  return 1;
}

static int buildsCommand(const Program &Self) {
  return become("froe-builds", Self);
}

static int optCommand(const Program &Self) {
  if (opt::hasOnlyOwnOptions(Self.Args)) {
    std::optional<opt::Request> Asked = opt::parseRequest(Self.Args);
    if (!Asked)
      return 1;
    const opt::Job &J = Asked->Work;
    if (J.Input != "-" && opt::isShaderFile(J.Input))
      return opt::report(J, opt::run(J, opt::optimizeShader)) ? 0 : 1;
  }
  return become("froe-opt", Self);
}

static int helpCommand(const Program &);

static const Command Commands[] = {
    {"report", "Say what Froe did to each loop, and why", buildsCommand},
    {"compare", "Say whether a program gained from Froe", buildsCommand},
    {"cargo", "Run cargo with Froe loaded into rustc", buildsCommand},
    {"doctor", "Check that each toolchain can run Froe", buildsCommand},
    {"opt", "Optimize LLVM IR or SPIR-V shaders", optCommand},
    {"help", "Show this text", helpCommand},
};

static int helpCommand(const Program &) {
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
  froe compare ./blur-stock ./blur    did it pay?
  froe doctor                         does it work on this machine?

The manual page, `man froe`, lists the options of the optimizer.
)";
  return 0;
}

int main(int Argc, const char **Argv) {
  Program Self(Argc, Argv);
  if (Self.Command == "--help" || Self.Command == "-h")
    return helpCommand(Self);
  if (Self.Command == "--version") {
    outs() << "froe " FROE_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
    return 0;
  }
  for (const Command &C : Commands)
    if (C.Name == Self.Command)
      return C.Run(Self);
  return Self.refuseCommand();
}
