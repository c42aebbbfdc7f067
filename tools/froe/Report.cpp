//===- Report.cpp - froe report -------------------------------------------===//

#include "CargoReport.h"
#include "Commands.h"
#include "Database.h"
#include "Output.h"
#include "Perf.h"
#include "Report/Profile.h"
#include "toolchain/Interruption.h"

#include "llvm/ProfileData/InstrProfReader.h"
#include "llvm/ProfileData/SampleProfReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/WithColor.h"

#include <deque>
#include <future>

using namespace llvm;
using namespace froe;
using report::Report;

static constexpr char Help[] =
    R"(Says what Froe did to each loop, under which condition, and what stayed.

Usage: froe report [OPTION...] INPUT... [-- COMPILER_FLAG...]
       froe report [OPTION...] -p BUILD_DIR [-- COMPILER_FLAG...]

An input is a C, C++, Fortran or Rust source file, which is compiled at -O2
unless the flags say otherwise; a remark file (.yaml, .bitstream) or a folder of
them, as an LTO build leaves; or a report saved as .json.

Options:
  -p BUILD_DIR        Every file in BUILD_DIR/compile_commands.json
  -j N                Compile N files at a time (default: one for each core)
{0}
Examples:
  froe report blur.c -- -O3 -march=native
  froe report -p build --format=html -o report.html
  froe report -p build --profile=perf.data
  froe report -p build --function=smooth
)";

static constexpr char CargoHelp[] =
    R"(Builds a cargo project and its dependencies, and reports on their loops.

Usage: froe cargo [-froe-OPTION...] report [OPTION...] [-- CARGO_BUILD_FLAG...]

It builds in target/froe-report, with the project's release profile unless the
flags name another.

Options:
{0}
Examples:
  froe cargo report --format=html -o report.html
  froe cargo report -- --all-features --profile=bench
)";

static constexpr StringLiteral SharedHelp =
    R"(  --profile=FILE      Rank the loops by a perf.data, or by one of LLVM's profiles
  --top=N, --all      With a profile, the text shows the N hottest (default: 10)
  --file=TEXT         Only the loops whose file's path has TEXT in it
  --function=TEXT     Only the loops whose function's name has TEXT in it
  --format=FORMAT     text (the default), json or html
  -o FILE             Write to FILE instead of standard output
)";

namespace {
enum class Format { Text, Json, Html };

struct Request {
  cl::SubCommand Command{"report"};
  cl::list<std::string> Inputs{cl::Positional, cl::sub(Command)};
  cl::opt<std::string> Build{"p", cl::sub(Command)};
  cl::opt<std::string> Output{"o", cl::init("-"), cl::sub(Command)};
  cl::opt<unsigned> Jobs{"j", cl::Prefix, cl::sub(Command)};
  cl::opt<Format> Form{"format", cl::sub(Command),
                       cl::values(clEnumValN(Format::Text, "text", ""),
                                  clEnumValN(Format::Json, "json", ""),
                                  clEnumValN(Format::Html, "html", ""))};
  cl::opt<std::string> Profile{"profile", cl::sub(Command)};
  cl::opt<unsigned> Top{"top", cl::init(10), cl::sub(Command)};
  cl::opt<bool> All{"all", cl::sub(Command)};
  cl::opt<std::string> File{"file", cl::sub(Command)};
  cl::opt<std::string> Function{"function", cl::sub(Command)};
  /// What follows "--".
  CommandLine Flags;
};

struct Profile {
  enum Kind { None, Perf, Counts, Samples } K = None;
  std::vector<report::Sample> Taken = {};
};

/// Gathers reports. One bad input does not lose the others.
struct Gathered {
  Report Whole;
  unsigned Read = 0, Failed = 0;

  void add(Expected<Report> Part) {
    if (!Part) {
      Failed += reportError("froe", Part.takeError());
      return;
    }
    Whole.merge(*Part);
    ++Read;
  }
};
} // namespace

static void compileAll(const Database &Build, const Installation &Tree,
                       unsigned Threads, Gathered &Results) {
  ArrayRef<Compilation> Jobs = Build.Jobs;
  bool ShowProgress = errs().is_displayed() && Jobs.size() > 1;
  DeferredInterruption UntilCleanedUp;
  // Parts are merged in the order given, so that the report does not depend on
  // timing. Few are started ahead of their turn, since each holds its own copy
  // of the loops and the text of every header.
  std::deque<std::future<Expected<Report>>> Parts;
  DefaultThreadPool Pool(hardware_concurrency(Threads));
  const size_t Ahead = 8 * Pool.getMaxConcurrency();
  auto Start = [&](const Compilation &Job) {
    auto Promise = std::make_shared<std::promise<Expected<Report>>>();
    Parts.push_back(Promise->get_future());
    Pool.async([&, Promise] {
      Promise->set_value(DeferredInterruption::pending()
                             ? Report()
                             : reportOn(Job, Build.Headers, Tree));
    });
  };

  size_t Started = 0;
  for (size_t Done = 0;; ++Done) {
    while (Parts.size() < Ahead && Started < Jobs.size() &&
           !DeferredInterruption::pending())
      Start(Jobs[Started++]);
    if (Parts.empty())
      return;
    if (ShowProgress)
      errs() << '[' << Done + 1 << '/' << Jobs.size() << "] "
             << sys::path::filename(Jobs[Done].File);
    Expected<Report> Part = Parts.front().get();
    Parts.pop_front();
    if (ShowProgress)
      errs() << "\r\033[K";
    if (DeferredInterruption::pending())
      consumeError(Part.takeError());
    else
      Results.add(std::move(Part));
  }
}

static Expected<Profile> openProfile(StringRef Path) {
  if (Path.empty())
    return Profile();
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  if (isPerfData((*File)->getBuffer())) {
    Profile Read{Profile::Perf};
    if (Error E = readPerfData(Path, PerfDetail::Lines).moveInto(Read.Taken))
      return E;
    return Read;
  }
  using namespace sampleprof;
  if (IndexedInstrProfReader::hasFormat(**File))
    return Profile{Profile::Counts};
  if (SampleProfileReaderExtBinary::hasFormat(**File) ||
      SampleProfileReaderRawBinary::hasFormat(**File) ||
      SampleProfileReaderText::hasFormat(**File))
    return Profile{Profile::Samples};
  return createFileError(
      Path, createStringError(
                RawInstrProfReader64::hasFormat(**File)
                    ? "a raw profile must first be merged: llvm-profdata merge "
                      "*.profraw -o FILE"
                    : "neither a perf.data nor one of LLVM's profiles"));
}

/// Only the compiler can tell what LLVM's profiles say of a loop. But it then
/// optimizes otherwise, so this is a second compilation, for the counts alone.
static std::vector<report::Sample> weigh(Database &Build,
                                         const Installation &Tree,
                                         const Request &Asked, Profile::Kind K,
                                         Gathered &Results) {
  SmallString<128> Absolute(Asked.Profile);
  (void)sys::fs::make_absolute(Absolute);
  for (Compilation &Job : Build.Jobs)
    Job.addProfile(Absolute.str().str(), K == Profile::Samples);
  Gathered Weighed;
  compileAll(Build, Tree, Asked.Jobs, Weighed);
  Results.Failed += Weighed.Failed;
  return std::move(Weighed.Whole.Work);
}

static Error gather(const Request &Asked, Profile &Given, Gathered &Results) {
  SmallString<128> Here;
  if (std::error_code EC = sys::fs::current_path(Here))
    return createFileError(".", EC);

  Database Build;
  if (!Asked.Build.empty())
    if (Error E = readDatabase(Asked.Build).moveInto(Build))
      return E;
  std::vector<Compilation> &Jobs = Build.Jobs;
  for (const std::string &Input : Asked.Inputs) {
    StringRef Extension = sys::path::extension(Input);
    if (std::error_code EC = sys::fs::access(Input, sys::fs::AccessMode::Exist))
      Results.add(createFileError(Input, EC));
    else if (Extension.equals_insensitive(".json"))
      Results.add(report::readJson(Input));
    else if (sys::fs::is_directory(Input) || report::isRecordName(Input))
      Results.add(report::readRecords(Input, Here.str().str()));
    else
      Jobs.push_back({Here.str().str(),
                      Input,
                      {Extension == ".rs" ? "-O" : "-O2", Input}});
  }
  if (Jobs.empty())
    return Error::success();

  for (Compilation &Job : Jobs)
    Job.addFlags(Asked.Flags);
  if (size_t Count = count_if(Jobs, std::not_fn(&Compilation::isOptimized)))
    WithColor::warning(errs(), "froe")
        << Count << " of " << Jobs.size()
        << " files are not compiled at -O2 or -O3, so Froe leaves them alone; "
           "to see what it would do, add: -- -O2\n";
  Expected<Installation> Tree = Installation::locate();
  if (!Tree)
    return Tree.takeError();
  keepBuildCompilers(Jobs, *Tree);
  compileAll(Build, *Tree, Asked.Jobs, Results);
  if (Given.K > Profile::Perf && Results.Read)
    Given.Taken = weigh(Build, *Tree, Asked, Given.K, Results);
  return Error::success();
}

static Error addShares(Report &R, const Request &Asked, const Profile &Given) {
  // A build that uses a profile itself needs no other.
  ArrayRef<report::Sample> Taken = Given.Taken.empty() ? R.Work : Given.Taken;
  if (Taken.empty())
    return Given.K == Profile::None
               ? Error::success()
               : createFileError(
                     Asked.Profile,
                     createStringError("it has no counts for the code that was "
                                       "compiled. LLVM's profiles "
                                       "need source files or -p; other inputs "
                                       "take a perf.data"));
  bool Matches =
      attribute(R, Taken, Given.K == Profile::Perf ? "time" : "instructions");
  if (!Matches && !Asked.Profile.empty())
    WithColor::warning(errs(), "froe") << "nothing in " << Asked.Profile
                                       << " falls in a loop of this report\n";
  if (any_of(make_second_range(R.Loops),
             std::mem_fn(&report::Loop::ShareIsOfFunction)))
    WithColor::warning(errs(), "froe")
        << "for want of lines, some loops have their whole function's share; "
           "profile a build with debug information (-g, or cargo's debug = "
           "1)\n";
  return Error::success();
}

static Error finish(Report &R, const Request &Asked, const Profile &Given) {
  if (Error E = addShares(R, Asked, Given))
    return E;
  R.select(Asked.File, Asked.Function);
  if (R.Loops.empty() && !(Asked.File.empty() && Asked.Function.empty()))
    WithColor::warning(errs(), "froe")
        << "no loop matches --file and --function\n";
  return writeOutput(Asked.Output, [&](raw_ostream &OS) {
    if (Asked.Form == Format::Json)
      writeJson(R, OS);
    else if (Asked.Form == Format::Html)
      writeHtml(R, OS);
    else
      writeText(R, Asked.All ? 0 : Asked.Top, OS);
  });
}

/// Returns the exit status, if there is nothing more to do.
static std::optional<int> parse(ArrayRef<const char *> Args, const char *Text,
                                Request &Asked) {
  auto Own = Args.take_until([](StringRef Word) { return Word == "--"; });
  if (any_of(Own, [](const char *Word) { return asksForHelp(Word); })) {
    outs() << formatv(Text, SharedHelp);
    return 0;
  }
  append_range(Asked.Flags,
               Args.drop_front(std::min(Own.size() + 1, Args.size())));
  SmallVector<const char *> Words{"froe", "report"};
  append_range(Words, Own);
  if (!cl::ParseCommandLineOptions(Words.size(), Words.data(), "", &errs()))
    return 1;
  std::vector<std::string> Inputs = Asked.Inputs;
  Inputs.push_back(Asked.Profile);
  for (const std::string &Input : Inputs)
    if (sys::fs::equivalent(Input, Asked.Output))
      return reportError(
          "froe",
          createStringError(Input + " is both an input and the output"));
  return std::nullopt;
}

int froe::reportCommand(ArrayRef<const char *> Args) {
  Request Asked;
  if (std::optional<int> Status = parse(Args, Help, Asked))
    return *Status;
  if (Asked.Inputs.empty() && Asked.Build.empty())
    return reportError("froe", createStringError("report needs a file or -p; "
                                                 "see 'froe report --help'"));
  Profile Given;
  if (Error E = openProfile(Asked.Profile).moveInto(Given))
    return reportError("froe", std::move(E));
  Gathered Results;
  if (Error E = gather(Asked, Given, Results))
    return reportError("froe", std::move(E));
  // An earlier report is worth more than an empty one.
  if (Results.Failed && !Results.Read)
    return 1;
  if (Error E = finish(Results.Whole, Asked, Given))
    return reportError("froe", std::move(E));
  return Results.Failed ? 1 : 0;
}

static Error reportOnProject(const CommandLine &Cargo, const Request &Asked) {
  // `--profile bench` is an easy slip.
  if (!Asked.Inputs.empty() || !Asked.Build.empty() ||
      (!Asked.Profile.empty() && !sys::fs::exists(Asked.Profile)))
    return createStringError(
        (Asked.Profile.empty() ? ""
                               : "there is no file '" + Asked.Profile + "'; ") +
        "cargo's own flags, such as -p and --profile, go after --");
  Profile Given;
  if (Error E = openProfile(Asked.Profile).moveInto(Given))
    return E;
  if (Given.K > Profile::Perf)
    return createFileError(
        Asked.Profile,
        createStringError("LLVM's profiles name functions by hashes that "
                          "differ in this build; record a perf.data instead"));
  Expected<Report> Whole = reportOnCargo(Cargo, Asked.Flags);
  if (!Whole)
    return Whole.takeError();
  if (Whole->Loops.empty())
    WithColor::warning(errs(), "froe")
        << "no loops were found; Froe runs only at opt-level 2 and 3\n";
  return finish(*Whole, Asked, Given);
}

int froe::cargoReportCommand(const CommandLine &Cargo,
                             ArrayRef<const char *> Args) {
  Request Asked;
  cl::opt<bool> Release{"release", cl::sub(Asked.Command)};
  if (std::optional<int> Status = parse(Args, CargoHelp, Asked))
    return *Status;
  Error E = reportOnProject(Cargo, Asked);
  return E ? reportError("froe", std::move(E)) : 0;
}
