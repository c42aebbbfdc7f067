//===- Wrapper.cpp - Running clang or flang with Froe loaded --------------===//
//
// The compiler gets the user's arguments untouched, after ours. Only Froe's own
// options are taken out: they travel in the environment, which reaches the
// compiler and the linker alike, and which no mode complains about.
//
//===----------------------------------------------------------------------===//

#include "Wrapper.h"
#include "Linker.h"
#include "Support/SkipList.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"

#include <unistd.h>

using namespace llvm;
using namespace froe;
using namespace clang::options;

namespace {
struct Arguments {
  /// What the compiler gets.
  CommandLine Forwarded;
  /// All that the user gave, with every response file read.
  std::vector<DriverArgument> Parsed;
  Dialect Spoken;
  std::vector<std::string> Options;
};
} // namespace

static Arguments sortArguments(const CommandLine &Given, Dialect Default) {
  BumpPtrAllocator Storage;
  cl::ExpansionContext Expander(Storage, responseFileSyntax(Given, Default));
  CommandLine Expanded;
  // For each of the given words, where its expansion ends.
  std::vector<size_t> Ends;
  for (const std::string &Word : Given) {
    SmallVector<const char *> Words{Word.c_str()};
    // The compiler will say what is wrong with a response file.
    if (errorToBool(Expander.expandResponseFiles(Words)))
      Words = {Word.c_str()};
    append_range(Expanded, Words);
    Ends.push_back(Expanded.size());
  }

  Arguments Sorted;
  Sorted.Spoken = chosenDialect(Expanded, Default);
  Sorted.Parsed = parseArguments(Expanded, Sorted.Spoken);
  // The value of another option, as after -mllvm, is not for the wrapper.
  std::vector<bool> IsOurs;
  for (const DriverArgument &Arg : Sorted.Parsed)
    IsOurs.insert(IsOurs.end(), Arg.Words.size(), isFroeOption(Arg.Words[0]));

  size_t Begin = 0;
  for (auto [Word, End] : zip(Given, Ends)) {
    auto Expansion = seq(std::exchange(Begin, End), End);
    // A long command line may not fit any other way than in its file. A pipe
    // cannot be read a second time.
    if (Word.starts_with('@') && sys::fs::is_regular_file(Word.substr(1)) &&
        none_of(Expansion, [&](size_t I) -> bool { return IsOurs[I]; }))
      Sorted.Forwarded.push_back(Word);
    else
      for (size_t I : Expansion)
        (IsOurs[I] ? Sorted.Options : Sorted.Forwarded).push_back(Expanded[I]);
  }
  return Sorted;
}

/// The cache or the distributor that has started this program, or "".
static std::string launcher() {
  SmallString<128> Parent;
  if (sys::fs::real_path("/proc/" + Twine(getppid()) + "/exe", Parent) ||
      !isCompilerLauncher(Parent))
    return "";
  return sys::path::filename(Parent).str();
}

/// A cache would store the result under the wrong key, and a remote compiler
/// would not see the variable at all. After this error, ccache steps aside and
/// runs the wrapper uncached.
static Error refuseHiddenSettings(const Driver &Kind) {
  for (const char *Variable : {"FROE_OPTIONS", Kind.Variable})
    if (!environment(Variable).empty() && !launcher().empty())
      return createStringError(
          Twine(Variable) + " is set, and " + launcher() + " cannot see it. " +
          "Unset it; Froe's options can go among the compiler's flags");
  return Error::success();
}

static Dialect defaultDialect(const Driver &Kind, StringRef Compiler) {
  if (Kind.Name == StringRef(FortranDriver.Name))
    return FlangOption;
  return sys::path::filename(Compiler).contains("clang-cl") ? CLOption
                                                            : ClangOption;
}

/// Older drivers read -mllvm before they load a pass plugin, but after -load.
static CommandLine earlyLoadFlags(const Arguments &Given, const Plugin &Froe) {
  if (none_of(Given.Parsed, [](const DriverArgument &Arg) {
        return any_of(Arg.Values, isFroeOption);
      }))
    return {};
  const char *Pass = Given.Spoken == FlangOption ? "-Xflang" : "-Xclang";
  return {Pass, "-load", Pass, Froe.Path};
}

static CommandLine compilerFlags(const Arguments &Given, const Plugin &Froe) {
  Dialect Spoken = Given.Spoken;
  CommandLine Flags = earlyLoadFlags(Given, Froe);
  std::string Load = "-fpass-plugin=" + Froe.Path;
  // Asking for a remark that no pass makes has the compiler keep source
  // positions, without debug information.
  const SkipList *List = skipList();
  std::string Positions = "-Rpass-analysis=^froe-skip$";
  bool NeedsPositions = List && List->namesSources();
  if (Spoken == FlangOption) {
    Flags.push_back(Load);
    if (NeedsPositions)
      Flags.push_back(Positions);
    return Flags;
  }
  // clang calls the flag unused on an assembly file. flang has no such markers.
  Flags.insert(Flags.begin(), "--start-no-unused-arguments");
  if (Spoken != ClangOption)
    Flags.push_back("-Xclang");
  Flags.push_back(Load);
  if (NeedsPositions)
    append_values(Flags, "-Xclang", Positions);
  if (List)
    append_values(Flags, "-Xclang", "-fdepfile-entry=" + List->path());
  Flags.push_back("--end-no-unused-arguments");
  return Flags;
}

/// A cache knows a compilation by its preprocessed text, and by the files that
/// the line markers in it name. This adds the skip list to both.
static Expected<int> preprocessForCache(const CommandLine &Command,
                                        ArrayRef<DriverArgument> Args,
                                        const SkipList &List) {
  Expected<Outcome> Result = capture(Command, Streams::Errors);
  if (!Result)
    return Result.takeError();
  errs() << Result->Output;
  if (!Result->Succeeded)
    return 1;
  const DriverArgument *Output = lastOf(Args, OPT_o);
  std::string Path = Output ? Output->Values.front() : "-";
  std::error_code EC;
  raw_fd_ostream OS(Path, EC, sys::fs::OF_Append);
  if (EC)
    return createFileError(Path, EC);
  OS << "# 1 \"" << List.path() << "\"\n# 1 \"<froe-skip " << List.digest()
     << ">\"\n";
  return 0;
}

/// Puts \p Flags first, where the user's own override them.
static CommandLine withFlags(CommandLine Command, const CommandLine &Flags) {
  Command.insert(Command.begin() + 1, Flags.begin(), Flags.end());
  return Command;
}

/// Standard input and pipes can be read only once.
static bool canRunTwice(ArrayRef<DriverArgument> Args) {
  return all_of(Args, [](const DriverArgument &Arg) {
    return !Arg.is(OPT_INPUT) || isFroeOption(Arg.Words.front()) ||
           sys::fs::is_regular_file(Arg.Words.front());
  });
}

/// lld refuses some flags and scripts that other linkers accept. The user did
/// not ask for it, so if it fails, the driver's own linker gets its turn.
static Expected<int> linkWithLldIfPossible(const Driver &Kind,
                                           CommandLine Command,
                                           const LinkPlan &Plan) {
  if (sys::Process::StandardErrHasColors())
    Command = withFlags(Command, {"-fcolor-diagnostics"});
  Expected<Outcome> Lld =
      capture(withFlags(Command, Plan.Flags), Streams::Errors);
  if (!Lld)
    return Lld.takeError();
  if (!Lld->Succeeded) {
    Expected<Outcome> Own = capture(Command, Streams::Errors);
    if (!Own)
      return Own.takeError();
    if (Own->Succeeded) {
      errs() << Own->Output;
      if (!Plan.Warning.empty())
        WithColor::warning(errs(), Kind.Wrapper)
            << Plan.Warning << ". Add -fuse-ld=lld to see why that one "
            << "could not make this link\n";
      return 0;
    }
  }
  errs() << Lld->Output;
  return Lld->Succeeded ? 0 : 1;
}

Expected<int> froe::runCompiler(const Driver &Kind, const CommandLine &Args) {
  if (Error E = refuseHiddenSettings(Kind))
    return E;
  Expected<Installation> Tree = Installation::locate();
  if (!Tree)
    return Tree.takeError();
  Expected<std::string> Compiler = findCompiler(Kind);
  if (!Compiler)
    return Compiler.takeError();
  Expected<Plugin> Froe = pluginFor(Kind, *Compiler, *Tree);
  if (!Froe)
    return Froe.takeError();
  Arguments Sorted = sortArguments(Args, defaultDialect(Kind, *Compiler));
  if (Error E = exportOptions(Sorted.Options))
    return E;

  CommandLine Command{*Compiler};
  append_range(Command, Sorted.Forwarded);
  // These select one of the driver's internal tools, and have to come first.
  if (!Sorted.Parsed.empty() &&
      is_contained({"-cc1", "-fc1"}, Sorted.Parsed[0].Words[0].substr(0, 4)))
    return replaceProcess(Command);

  Expected<LinkPlan> Plan =
      planLink(Command, Sorted.Parsed, Sorted.Spoken, *Froe);
  if (!Plan)
    return Plan.takeError();
  Command = withFlags(Command, compilerFlags(Sorted, *Froe));
  if (skipList() && lastOf(Sorted.Parsed, OPT_E) && !launcher().empty())
    return preprocessForCache(Command, Sorted.Parsed, *skipList());
  if (Plan->ReplacesLinker && canRunTwice(Sorted.Parsed))
    return linkWithLldIfPossible(Kind, Command, *Plan);
  if (Plan->Flags.empty() && !Plan->Warning.empty())
    WithColor::warning(errs(), Kind.Wrapper) << Plan->Warning << '\n';
  return replaceProcess(withFlags(Command, Plan->Flags));
}
