//===- Cargo.cpp - froe cargo ---------------------------------------------===//

#include "Commands.h"
#include "toolchain/Installation.h"
#include "toolchain/Process.h"

using namespace llvm;
using namespace froe;

static constexpr StringLiteral Help =
    R"(Runs cargo with Froe loaded into rustc.

Usage: froe cargo [-froe-OPTION...] [+TOOLCHAIN] COMMAND [ARGUMENT...]

Your own flags and rustc wrapper stay in force. cargo rebuilds when Froe or its
options change. It needs a rustc that is built on Froe's version of LLVM.

Examples:
  froe cargo build --release
  froe cargo -froe-memory=false test --release
)";

static Error runCargo(ArrayRef<const char *> Args) {
  Expected<Installation> Tree = Installation::locate();
  if (!Tree)
    return Tree.takeError();
  std::optional<std::string> Cargo = findProgram("cargo");
  if (!Cargo)
    return createStringError("cargo is not installed");

  CommandLine Command{*Cargo};
  std::vector<std::string> Options;
  // What follows "--" is for the program that cargo runs.
  while (!Args.empty() && StringRef(Args.front()) != "--") {
    const char *Word = Args.consume_front();
    (isFroeOption(Word) ? Options : Command).push_back(Word);
  }
  append_range(Command, Args);
  if (Error E = exportOptions(Options))
    return E;

  for (const char *Variable : {"CARGO_BUILD_RUSTC", "RUSTC"})
    if (StringRef Own = environment(Variable);
        !Own.empty() && Own != Tree->rustcWrapper())
      setenv("FROE_RUSTC", Own.str().c_str(), /*replace=*/true);
  setenv("RUSTC", Tree->rustcWrapper().c_str(), /*replace=*/true);
  // cargo would remember `rustc -vV`, which is how it learns of a change.
  setenv("CARGO_CACHE_RUSTC_INFO", "0", /*replace=*/true);
  return replaceProcess(Command);
}

int froe::cargoCommand(ArrayRef<const char *> Args) {
  if (Args.empty() || asksForHelp(Args)) {
    outs() << Help;
    return 0;
  }
  return reportError("froe", runCargo(Args));
}
