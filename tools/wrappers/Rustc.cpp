//===- Rustc.cpp - The rustc that `froe cargo` gives to cargo -------------===//
//
// Standing in for rustc leaves the user's flags and rustc wrapper in force,
// wherever cargo reads them from.
//
//===----------------------------------------------------------------------===//

#include "toolchain/Compilers.h"
#include "toolchain/Installation.h"
#include "toolchain/Process.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace froe;

static Error runRustc(ArrayRef<const char *> Args) {
  Expected<Installation> Tree = Installation::locate();
  if (!Tree)
    return Tree.takeError();
  Expected<Rustc> Compiler = findRustc();
  if (!Compiler)
    return Compiler.takeError();
  if (Error E = checkRustc(*Compiler))
    return E;
  Expected<std::string> Key = Tree->cacheKey();
  if (!Key)
    return Key.takeError();

  // cargo rebuilds whenever this text changes.
  if (Args.size() == 1 && StringRef(Args[0]) == "-vV") {
    outs() << Compiler->Version << "froe: " << *Key << '\n';
    return Error::success();
  }

  // rustc splits its list of plugins at spaces, so it gets an open file.
  int Plugin;
  if (std::error_code EC = sys::fs::openFileForRead(Tree->plugin(), Plugin,
                                                    sys::fs::OF_ChildInherit))
    return createFileError(Tree->plugin(), EC);
  // The metadata keeps incremental compilation from reusing older objects.
  CommandLine Command{Compiler->Path,
                      "-Zllvm-plugins=/proc/self/fd/" + std::to_string(Plugin),
                      "-Cmetadata=froe-" + *Key};

  // A stable rustc needs RUSTC_BOOTSTRAP for that flag. It must still refuse
  // unstable features, or build scripts would find them and switch them on.
  StringRef Version = Compiler->Version;
  if (!Version.contains("-nightly") && !Version.contains("-dev")) {
    StringRef Unlocked = environment("RUSTC_BOOTSTRAP");
    if (Unlocked.empty() || Unlocked == "-1")
      Command.push_back("-Zallow-features=");
    setenv("RUSTC_BOOTSTRAP", "1", /*replace=*/true);
  }
  append_range(Command, Args);
  return replaceProcess(Command);
}

int main(int Argc, const char **Argv) {
  Error E = runRustc({Argv + 1, Argv + Argc});
  return E ? reportError("froe", std::move(E)) : 0;
}
