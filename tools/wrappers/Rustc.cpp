//===- Rustc.cpp - The rustc that `froe cargo` gives to cargo -------------===//
//
// Standing in for rustc leaves the user's flags and rustc wrapper in force,
// wherever cargo reads them from. RustcHook.cpp says how the plugin gets in.
//
//===----------------------------------------------------------------------===//

#include "Support/SkipList.h"
#include "toolchain/Compilers.h"
#include "toolchain/Installation.h"
#include "toolchain/Process.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace froe;

/// The values of \p Flag, whether joined to it or in the next word.
static SmallVector<StringRef> valuesOf(const CommandLine &Args,
                                       StringRef Flag) {
  SmallVector<StringRef> Values;
  StringRef Previous;
  for (StringRef Word : Args) {
    if (std::exchange(Previous, Word) == Flag)
      Values.push_back(Word);
    else if (Word.consume_front(Flag) && !Word.empty())
      Values.push_back(Word.ltrim('='));
  }
  return Values;
}

static bool acceptsUnstableFlags(const Rustc &Compiler,
                                 const CommandLine &Args) {
  StringRef Unlocked = environment("RUSTC_BOOTSTRAP");
  return Compiler.Version.find("-nightly") != std::string::npos ||
         Compiler.Version.find("-dev") != std::string::npos ||
         Unlocked == "1" ||
         any_of(valuesOf(Args, "--crate-name"), [&](StringRef Crate) {
           return is_contained(split(Unlocked, ','), Crate);
         });
}

/// A report needs remark files, and only an unstable flag writes them. It is
/// the one such flag that a stable compiler is made to accept.
static void allowRemarkFiles(const Rustc &Compiler, CommandLine &Args) {
  auto IsRemarkFolder = [](StringRef Word) {
    Word.consume_front("-Z");
    return Word.starts_with("remark-dir=") || Word.starts_with("remark_dir=");
  };
  if (none_of(valuesOf(Args, "-Z"), IsRemarkFolder) ||
      acceptsUnstableFlags(Compiler, Args))
    return;
  if (!is_contained(valuesOf(Args, "--print"), "cfg")) {
    setenv("RUSTC_BOOTSTRAP", "1", /*replace=*/true);
    Args.push_back("-Zallow-features=");
    return;
  }
  // cargo hands this answer to build scripts, so it must be a stable one.
  CommandLine Kept;
  for (const std::string &Word : Args)
    if (!IsRemarkFolder(Word))
      Kept.push_back(Word);
    else if (!Kept.empty() && Kept.back() == "-Z")
      Kept.pop_back();
  Args = Kept;
}

/// The value of the last `-C Name=VALUE`, or "".
static StringRef codegenOption(const CommandLine &Args, StringRef Name) {
  StringRef Found;
  for (StringRef Option : valuesOf(Args, "-C"))
    if (Option.split('=').first == Name)
      Found = Option.split('=').second;
  return Found;
}

/// For `froe cargo report`, which says where it expects them.
static Error keepRemarks(CommandLine &Args) {
  SmallVector<StringRef> Folders = valuesOf(Args, "--out-dir"),
                         Crates = valuesOf(Args, "--crate-name");
  // Build scripts, and what they probe the compiler with, are not optimized.
  if (Folders.empty() || Crates.empty() ||
      !is_contained({"2", "3"}, codegenOption(Args, "opt-level")))
    return Error::success();
  std::string Folder = (Folders.back() + "/" + Crates.back() +
                        codegenOption(Args, "extra-filename") + ".remarks")
                           .str();
  (void)sys::fs::remove_directories(Folder);
  if (std::error_code EC = sys::fs::create_directories(Folder))
    return createFileError(Folder, EC);
  Args.push_back("-Cdebuginfo=2");
  return exportOptions("-froe-remarks=" + Folder);
}

/// Without positions, nothing says which file a function is from.
static void keepPositions(CommandLine &Args) {
  if (skipList() && skipList()->namesSources() && !is_contained(Args, "-g") &&
      is_contained({"", "0", "none"}, codegenOption(Args, "debuginfo")))
    Args.push_back("-Cdebuginfo=line-tables-only");
}

static Error preloadHook(const Installation &Tree, const Plugin &Froe) {
  // The loader splits its list at spaces and colons, so it gets an open file.
  int Hook;
  if (std::error_code EC = sys::fs::openFileForRead(Tree.rustcHook(), Hook,
                                                    sys::fs::OF_ChildInherit))
    return createFileError(Tree.rustcHook(), EC);
  std::string Preloaded = pathOfDescriptor(Hook);
  if (const char *Own = getenv("LD_PRELOAD"))
    Preloaded = Own + (":" + Preloaded);
  setenv("LD_PRELOAD", Preloaded.c_str(), /*replace=*/true);
  setenv("FROE_RUSTC_PLUGIN", Froe.Path.c_str(), /*replace=*/true);
  return Error::success();
}

static Error runRustc(CommandLine Args) {
  Expected<Installation> Tree = Installation::locate();
  if (!Tree)
    return Tree.takeError();
  Expected<Rustc> Compiler = findRustc();
  if (!Compiler)
    return Compiler.takeError();
  Expected<Plugin> Froe = pluginFor(*Compiler, *Tree);
  if (!Froe)
    return Froe.takeError();
  Expected<std::string> Key = Froe->cacheKey();
  if (!Key)
    return Key.takeError();

  bool KeepsRemarks = !environment("FROE_KEEP_REMARKS").empty();
  if (KeepsRemarks)
    *Key += "-remarks";

  // cargo rebuilds whenever this text changes.
  if (Args == CommandLine{"-vV"}) {
    outs() << Compiler->Version << "froe: " << *Key << '\n';
    return Error::success();
  }

  if (Error E = preloadHook(*Tree, *Froe))
    return E;
  if (KeepsRemarks)
    if (Error E = keepRemarks(Args))
      return E;
  keepPositions(Args);
  allowRemarkFiles(*Compiler, Args);
  // This maps a path to itself, and so changes no output. But incremental
  // compilation reuses nothing that was made with another such flag.
  CommandLine Command{Compiler->Path,
                      "--remap-path-prefix=/froe-" + *Key + "=/froe-" + *Key};
  append_range(Command, Args);
  return replaceProcess(Command);
}

int main(int Argc, const char **Argv) {
  Error E = runRustc({Argv + 1, Argv + Argc});
  return E ? reportError("froe", std::move(E)) : 0;
}
