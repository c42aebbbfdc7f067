//===- Wrapper.cpp - Running clang or flang with Froe loaded --------------===//
//
// The compiler gets the user's arguments untouched, after ours. Only Froe's own
// options are taken out: they travel in the environment, which reaches the
// compiler and the linker alike, and which no mode complains about.
//
//===----------------------------------------------------------------------===//

#include "Wrapper.h"
#include "toolchain/Installation.h"
#include "toolchain/Process.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

#include <unistd.h>

using namespace llvm;
using namespace froe;

namespace {
struct Arguments {
  /// What the compiler gets.
  CommandLine Forwarded;
  /// The same, with every response file read.
  std::vector<std::string> Expanded;
  std::vector<std::string> Options;

  /// The last argument that is one of \p Flags, alone or with "=VALUE".
  StringRef last(std::initializer_list<StringRef> Flags) const {
    for (StringRef Word : reverse(Expanded))
      if (is_contained(Flags, Word.split('=').first))
        return Word;
    return "";
  }
};
} // namespace

static Arguments sortArguments(ArrayRef<const char *> Args) {
  Arguments Sorted;
  BumpPtrAllocator Storage;
  cl::ExpansionContext Expander(Storage, cl::TokenizeGNUCommandLine);
  for (const char *Arg : Args) {
    SmallVector<const char *> Words{Arg};
    // The compiler will say what is wrong with a response file.
    if (errorToBool(Expander.expandResponseFiles(Words)))
      Words = {Arg};
    // A long command line may not fit any other way than in its file. A pipe
    // cannot be read a second time.
    if (Arg[0] == '@' && sys::fs::is_regular_file(Arg + 1) &&
        none_of(Words, isFroeOption)) {
      Sorted.Forwarded.push_back(Arg);
      append_range(Sorted.Expanded, Words);
      continue;
    }
    for (const char *Word : Words) {
      StringRef Previous =
          Sorted.Expanded.empty() ? StringRef() : Sorted.Expanded.back();
      if (isFroeOption(Word) &&
          !is_contained({"-mllvm", "-Xclang", "-Xlinker"}, Previous)) {
        Sorted.Options.push_back(Word);
      } else {
        Sorted.Forwarded.push_back(Word);
        Sorted.Expanded.push_back(Word);
      }
    }
  }
  return Sorted;
}

/// A cache would store the result under the wrong key, and a remote compiler
/// would not see the variable at all. After this error, ccache steps aside and
/// runs the wrapper uncached.
static Error refuseHiddenSettings(const Driver &Kind) {
  for (const char *Variable : {"FROE_OPTIONS", Kind.Variable}) {
    SmallString<128> Parent;
    if (environment(Variable).empty() ||
        sys::fs::real_path("/proc/" + Twine(getppid()) + "/exe", Parent))
      continue;
    if (isCompilerLauncher(Parent))
      return createStringError(
          Twine(Variable) + " is set, and " + sys::path::filename(Parent) +
          " cannot see it. " +
          "Unset it; Froe's options can go among the compiler's flags");
  }
  return Error::success();
}

/// What the linker needs in order to run Froe on bitcode. With ThinLTO, loops
/// are optimized nowhere else.
static Expected<CommandLine> linkerFlags(const Driver &Kind,
                                         const Installation &Tree,
                                         const CommandLine &Command,
                                         const Arguments &Args) {
  StringRef Lto = Args.last({"-flto", "-fno-lto"});
  StringRef Linker = Args.last({"--ld-path"});
  if (Linker.empty())
    Linker = Args.last({"-fuse-ld"});
  // lld takes bitcode whether or not the link says -flto.
  bool IsLld = sys::path::filename(Linker).contains("lld");
  bool IsLto = Lto.starts_with("-flto");
  if ((!IsLld && !IsLto) || !Args.last({"-c", "-S", "-E"}).empty())
    return CommandLine();

  // A linker flag would itself cause a link, of a header or of nothing. Only
  // the driver knows all the modes that have none.
  CommandLine Probe = Command;
  Probe.insert(Probe.begin() + 1, "-ccc-print-phases");
  Expected<Outcome> Phases = capture(Probe);
  if (!Phases)
    return Phases.takeError();
  if (!StringRef(Phases->Output).contains(": linker, {"))
    return CommandLine();

  if (!IsLld && !Linker.empty()) {
    if (Lto == "-flto=thin")
      WithColor::warning(errs(), Kind.Wrapper)
          << "Froe will not run: with -flto=thin it runs in the linker, and "
             "only lld can load it; remove "
          << Linker << '\n';
    return CommandLine();
  }
  Expected<std::string> Key = Tree.cacheKey();
  if (!Key)
    return Key.takeError();
  CommandLine Flags;
  if (!IsLld)
    Flags.push_back("-fuse-ld=lld");
  for (const std::string &Word :
       {"--load-pass-plugin=" + Tree.plugin(), "--mllvm=-load=" + Tree.plugin(),
        "--mllvm=-froe-cache-key=" + *Key})
    append_values(Flags, "-Xlinker", Word);
  return Flags;
}

Error froe::runCompiler(const Driver &Kind, ArrayRef<const char *> Args) {
  if (Error E = refuseHiddenSettings(Kind))
    return E;
  Expected<Installation> Tree = Installation::locate();
  if (!Tree)
    return Tree.takeError();
  Expected<std::string> Compiler = findCompiler(Kind);
  if (!Compiler)
    return Compiler.takeError();
  if (Error E = checkCompiler(Kind, *Compiler))
    return E;
  Arguments Sorted = sortArguments(Args);
  if (Error E = exportOptions(Sorted.Options))
    return E;

  CommandLine Command{*Compiler};
  append_range(Command, Sorted.Forwarded);
  // These select one of the driver's internal tools, and have to come first.
  if (!Args.empty() &&
      is_contained({"-cc1", "-fc1"}, StringRef(Args[0]).take_front(4)))
    return replaceProcess(Command);

  Expected<CommandLine> Ours = linkerFlags(Kind, *Tree, Command, Sorted);
  if (!Ours)
    return Ours.takeError();
  std::string Load = "-fpass-plugin=" + Tree->plugin();
  // clang calls the flag unused on an assembly file. flang has no such markers.
  if (Kind.Name == StringRef(FortranDriver.Name))
    Ours->push_back(Load);
  else
    append_values(*Ours, "--start-no-unused-arguments", Load,
                  "--end-no-unused-arguments");
  Command.insert(Command.begin() + 1, Ours->begin(), Ours->end());
  return replaceProcess(Command);
}
