//===- Compilers.cpp - Finding a compiler that can load Froe --------------===//

#include "toolchain/Compilers.h"
#include "toolchain/Process.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace froe;

static std::string major() { return std::to_string(LLVM_VERSION_MAJOR); }

/// Looks for the major version that \p Pattern captures in \p Banner.
static Error compareVersions(StringRef Path, StringRef Banner,
                             StringRef Pattern, const Twine &Remedy) {
  SmallVector<StringRef> Found;
  if (!Regex(Pattern).match(Banner, &Found))
    return createStringError(Path + " is not built on LLVM, so it cannot " +
                             "load Froe. " + Remedy);
  if (Found[1] == major())
    return Error::success();
  return createStringError(Path + " is built on LLVM " + Found[1] +
                           ", but Froe was built for " + "LLVM " + major() +
                           ". A compiler can load only a plugin built for " +
                           "its own LLVM version. " + Remedy);
}

/// Finds \p Name, unless that is a link to this wrapper, which would then start
/// itself for ever.
static std::optional<std::string> findOtherProgram(StringRef Name) {
  std::optional<std::string> Path = findProgram(Name);
  if (Path &&
      sys::fs::equivalent(*Path, sys::fs::getMainExecutable("", nullptr)))
    return std::nullopt;
  return Path;
}

Expected<std::string> froe::findCompiler(const Driver &Wanted) {
  std::string Name = Wanted.Name, Versioned = Name + "-" + major();
  if (StringRef Chosen = environment(Wanted.Variable); !Chosen.empty()) {
    if (auto Path = findOtherProgram(Chosen))
      return *Path;
    return createStringError(Twine(Wanted.Variable) + " is '" + Chosen +
                             "', which is not a compiler that can be run");
  }
  for (const std::string &Candidate :
       {FROE_LLVM_BIN "/" + Name, Versioned, Name})
    if (auto Path = findOtherProgram(Candidate))
      return *Path;
  return createStringError(Versioned +
                           " is not installed. Install it, or set " +
                           Wanted.Variable + " to its path");
}

Error froe::checkCompiler(const Driver &Kind, const std::string &Path) {
  // LLVM installs each driver under a versioned name too. Finding that saves
  // starting the compiler twice for every file.
  std::string Versioned = StringRef(Kind.Name).rtrim('+').str() + "-" + major();
  if (sys::fs::equivalent(Path, sys::path::parent_path(Path) + "/" + Versioned))
    return Error::success();

  Expected<Outcome> Banner = capture({Path, "--version"});
  if (!Banner)
    return Banner.takeError();
  return compareVersions(
      Path, Banner->Output, "[cf]lang[-new]* version ([0-9]+)",
      Twine("Use ") + Kind.Name + "-" + major() + ": " + Kind.Wrapper +
          " runs the one that " + Kind.Variable + " names, if that is set.");
}

Expected<Rustc> froe::findRustc() {
  StringRef Name = environment("FROE_RUSTC");
  if (Name.empty())
    Name = "rustc";
  std::optional<std::string> Path = findOtherProgram(Name);
  if (!Path)
    return createStringError(Name + " is not installed");
  Expected<Outcome> Banner = capture({*Path, "-vV"});
  if (!Banner)
    return Banner.takeError();
  if (!Banner->Succeeded)
    return createStringError(*Path + " -vV failed: " + Banner->Output);
  return Rustc{*Path, Banner->Output};
}

Error froe::checkRustc(const Rustc &Compiler) {
  return compareVersions(Compiler.Path, Compiler.Version,
                         "LLVM version: ([0-9]+)",
                         "Use a Rust release whose `rustc -vV` says LLVM " +
                             major() + ", such as 1.95.");
}
