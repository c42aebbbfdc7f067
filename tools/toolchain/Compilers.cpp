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

std::vector<unsigned> froe::supportedVersions() {
  std::vector<unsigned> Versions;
  for (unsigned Llvm = FROE_NEWEST_LLVM; Llvm >= FROE_OLDEST_LLVM; --Llvm)
    Versions.push_back(Llvm);
  return Versions;
}

/// The plugin for the major version that \p Pattern captures in \p Banner.
static Expected<Plugin> pluginForBanner(const Installation &Tree,
                                        StringRef Path, StringRef Banner,
                                        StringRef Pattern,
                                        const Twine &Remedy) {
  SmallVector<StringRef> Found;
  unsigned Llvm;
  if (!Regex(Pattern).match(Banner, &Found) || Found[1].getAsInteger(10, Llvm))
    return createStringError(Path + " is not built on LLVM, so it cannot " +
                             "load Froe. " + Remedy);
  if (is_contained(supportedVersions(), Llvm))
    return Tree.plugin(Path, Llvm);
  return createStringError(Path + " is built on LLVM " + Twine(Llvm) +
                           ", but Froe runs on LLVM " +
                           Twine(FROE_OLDEST_LLVM) + " to " +
                           Twine(FROE_NEWEST_LLVM) + ". " + Remedy);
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
  // flang's driver was once called flang-new.
  for (const std::string &Candidate :
       {FROE_LLVM_BIN "/" + Name, FROE_LLVM_BIN "/" + Name + "-new", Versioned,
        Name})
    if (auto Path = findOtherProgram(Candidate))
      return *Path;
  return createStringError(Versioned +
                           " is not installed. Install it, or set " +
                           Wanted.Variable + " to its path");
}

Expected<Plugin> froe::pluginFor(const Driver &Kind, const std::string &Path,
                                 const Installation &Tree) {
  // LLVM installs each driver under a versioned name too. Finding that saves
  // starting the compiler twice for every file. But in a folder of links to
  // ccache, all names are one file.
  StringRef Family = StringRef(Kind.Name).rtrim('+');
  SmallString<128> Real;
  if (!sys::fs::real_path(Path, Real) &&
      sys::path::filename(Real).starts_with(Family))
    for (unsigned Llvm : supportedVersions())
      if (sys::fs::equivalent(Real, sys::path::parent_path(Real) + "/" +
                                        Family + "-" + Twine(Llvm)))
        return Tree.plugin(Path, Llvm);

  Expected<Outcome> Banner = capture({Path, "--version"});
  if (!Banner)
    return Banner.takeError();
  return pluginForBanner(
      Tree, Path, Banner->Output, "[cf]lang[-new]* version ([0-9]+)",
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

Expected<Plugin> froe::pluginFor(const Rustc &Compiler,
                                 const Installation &Tree) {
  return pluginForBanner(
      Tree, Compiler.Path, Compiler.Version, "LLVM version: ([0-9]+)",
      "Use a Rust release whose `rustc -vV` says LLVM " + major() + ".");
}
