//===- Report.cpp - froe report -------------------------------------------===//

#include "Commands.h"
#include "Database.h"
#include "Output.h"
#include "toolchain/Interruption.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/WithColor.h"

#include <deque>
#include <future>

using namespace llvm;
using namespace froe;
using report::Report;

static constexpr StringLiteral Help =
    R"(Says what Froe did to each loop, under which condition, and what stayed.

Usage: froe report [OPTION...] INPUT... [-- COMPILER_FLAG...]
       froe report [OPTION...] -p BUILD_DIR [-- COMPILER_FLAG...]

An input is a C, C++, Fortran or Rust source file, which is compiled at -O2
unless the flags say otherwise; a remark file (.yaml, .bitstream) or a folder of
them, as a cargo or LTO build leaves; or a report saved as .json.

Options:
  -p BUILD_DIR        Every file in BUILD_DIR/compile_commands.json
  --format=FORMAT     text (the default), json or html
  -o FILE             Write to FILE instead of standard output
  -j N                Compile N files at a time (default: one for each core)

Examples:
  froe report blur.c -- -O3 -march=native
  froe report -p build --format=html -o report.html
  froe report target/remarks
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
  ArrayRef<const char *> CompilerFlags;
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

static Error gather(const Request &Asked, Gathered &Results) {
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
    Job.addFlags({Asked.CompilerFlags.begin(), Asked.CompilerFlags.end()});
  if (size_t Count = count_if(Jobs, std::not_fn(&Compilation::isOptimized)))
    WithColor::warning(errs(), "froe")
        << Count << " of " << Jobs.size()
        << " files are not compiled at -O2 or -O3, so Froe leaves them alone; "
           "to see what it would do, add: -- -O2\n";
  Expected<Installation> Tree = Installation::locate();
  if (!Tree)
    return Tree.takeError();
  compileAll(Build, *Tree, Asked.Jobs, Results);
  return Error::success();
}

static Error write(const Report &R, const Request &Asked) {
  return writeOutput(Asked.Output, [&](raw_ostream &OS) {
    if (Asked.Form == Format::Json)
      writeJson(R, OS);
    else if (Asked.Form == Format::Html)
      writeHtml(R, OS);
    else
      writeText(R, OS);
  });
}

int froe::reportCommand(ArrayRef<const char *> Args) {
  auto Own = Args.take_until([](StringRef Word) { return Word == "--"; });
  if (any_of(Own, [](const char *Word) { return asksForHelp(Word); })) {
    outs() << Help;
    return 0;
  }
  Request Asked;
  Asked.CompilerFlags = Args.drop_front(std::min(Own.size() + 1, Args.size()));
  SmallVector<const char *> Words{"froe", "report"};
  append_range(Words, Own);
  if (!cl::ParseCommandLineOptions(Words.size(), Words.data(), "", &errs()))
    return 1;
  if (Asked.Inputs.empty() && Asked.Build.empty())
    return reportError("froe", createStringError("report needs a file or -p; "
                                                 "see 'froe report --help'"));
  for (const std::string &Input : Asked.Inputs)
    if (sys::fs::equivalent(Input, Asked.Output))
      return reportError(
          "froe",
          createStringError(Input + " is both an input and the output"));

  Gathered Results;
  if (Error E = gather(Asked, Results))
    return reportError("froe", std::move(E));
  // An earlier report is worth more than an empty one.
  if (Results.Failed && !Results.Read)
    return 1;
  if (Error E = write(Results.Whole, Asked))
    return reportError("froe", std::move(E));
  return Results.Failed ? 1 : 0;
}
