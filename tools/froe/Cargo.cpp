//===- Cargo.cpp - froe cargo ---------------------------------------------===//

#include "CargoReport.h"
#include "Commands.h"
#include "Support/Compat.h"
#include "toolchain/Installation.h"
#include "toolchain/Process.h"

using namespace llvm;
using namespace froe;

static constexpr StringLiteral Help =
    R"(Runs cargo with Froe loaded into rustc.

Usage: froe cargo [-froe-OPTION...] [+TOOLCHAIN] COMMAND [ARGUMENT...]
       froe cargo [-froe-OPTION...] [+TOOLCHAIN] report --help

Your own flags and rustc wrapper stay in force. cargo rebuilds when Froe or its
options change. It needs Froe's plugin for rustc's version of LLVM.

Examples:
  froe cargo build --release
  froe cargo -froe-memory=false test --release
  froe cargo report
)";

/// The words after `report`, unless they are for cargo's own command of that
/// name, which starts with a subcommand.
static std::optional<ArrayRef<std::string>>
reportWords(const CommandLine &Command) {
  auto Words = ArrayRef(Command).drop_front().drop_while(
      [](StringRef Word) { return Word.starts_with('+'); });
  if (Words.empty() || consumeFront(Words) != "report" ||
      (!Words.empty() && !Words.front().starts_with('-')))
    return std::nullopt;
  return Words;
}

static Expected<int> runCargo(ArrayRef<const char *> Args) {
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
    const char *Word = consumeFront(Args);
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
  if (auto Words = reportWords(Command))
    return cargoReportCommand(
        ArrayRef(Command).drop_back(Words->size() + 1),
        to_vector(map_range(*Words, std::mem_fn(&std::string::c_str))));
  return replaceProcess(Command);
}

int froe::cargoCommand(ArrayRef<const char *> Args) {
  if (Args.empty() || asksForHelp(Args)) {
    outs() << Help;
    return 0;
  }
  Expected<int> Status = runCargo(Args);
  return Status ? *Status : reportError("froe", Status.takeError());
}
