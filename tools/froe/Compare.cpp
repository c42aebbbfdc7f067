//===- Compare.cpp - froe compare -----------------------------------------===//
//
// A machine's speed drifts, so the commands run in pairs, each going first in
// turn, and the figure is the median of the pairs' ratios. A difference is
// called one only if a sign test at 95% finds it.
//
//===----------------------------------------------------------------------===//

#include "Commands.h"
#include "CompareFunctions.h"
#include "toolchain/Interruption.h"
#include "toolchain/Process.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

#include <chrono>
#include <cmath>

using namespace llvm;
using namespace froe;

static constexpr StringLiteral Help =
    R"(Says whether a program does the same with Froe, and how much faster.

Usage: froe compare [OPTION...] 'STOCK COMMAND' 'FROE COMMAND'

The shell runs the two commands in turn, with no input. Their output and exit
status are compared, but not the files that they write. Where perf works, a few
more runs find the functions that gained and lost most.

Options:
  --runs=N     Time each command N times (default: 10)
  --no-perf    Do not look for the functions that gained and lost

The exit status is 1 if the two disagree, or cannot be run.

Examples:
  froe compare ./blur-stock ./blur-froe
  froe compare --no-perf './blur-stock < blur.c' './blur-froe < blur.c'
)";

static constexpr StringLiteral SideNames[] = {"stock", "Froe"};
static constexpr unsigned ProfiledRuns = 4;

namespace {
struct Request {
  cl::SubCommand Command{"compare"};
  cl::list<std::string> Commands{cl::Positional, cl::sub(Command)};
  cl::opt<unsigned> Runs{"runs", cl::init(10), cl::sub(Command)};
  cl::opt<bool> NoPerf{"no-perf", cl::sub(Command)};
};

/// One thing that a command leaves, over all its runs.
struct Result {
  /// Of the first run.
  std::unique_ptr<MemoryBuffer> First;
  bool Varies = false;

  StringRef text() const { return First->getBuffer(); }
  void add(std::unique_ptr<MemoryBuffer> Latest) {
    if (First)
      Varies |= Latest->getBuffer() != text();
    else
      First = std::move(Latest);
  }
};

struct Side {
  Result Output, Errors, Status;
  std::vector<double> Seconds;
};

/// A line that is rewritten on a terminal, and otherwise a line for each step.
class Progress {
public:
  explicit Progress(unsigned Steps) : Steps(Steps) {}
  ~Progress() { errs() << (errs().is_displayed() ? "\r\033[K" : ""); }
  void step(const Twine &What) {
    errs() << (errs().is_displayed() ? "\r\033[K[" : "[") << ++Done << '/'
           << Steps << "] " << What << (errs().is_displayed() ? "" : "\n");
  }

private:
  unsigned Steps, Done = 0;
};
} // namespace

static Error runOnce(const std::string &Command, const std::string &Folder,
                     Side &Into) {
  // Each run gets new files, since those of the first stay mapped.
  std::string Stem = Folder + "/run";
  auto Start = std::chrono::steady_clock::now();
  Expected<int> Status =
      runToFiles({"/bin/sh", "-c", Command}, Stem + ".out", Stem + ".err");
  std::chrono::duration<double> Taken =
      std::chrono::steady_clock::now() - Start;
  if (!Status)
    return Status.takeError();
  Into.Seconds.push_back(Taken.count());
  Into.Status.add(MemoryBuffer::getMemBufferCopy(
      *Status < 0 ? "signal " + itostr(-*Status) : itostr(*Status)));
  for (auto [Kept, Path] : {std::pair(&Into.Output, Stem + ".out"),
                            std::pair(&Into.Errors, Stem + ".err")}) {
    auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
    if (!File)
      return createFileError(Path, File.getError());
    Kept->add(std::move(*File));
    (void)sys::fs::remove(Path);
  }
  // The shell's own statuses for a program that it cannot start.
  if (*Status == 126 || *Status == 127)
    return createStringError("cannot run '" + Command +
                             "': " + Into.Errors.text().trim().take_front(400));
  return Error::success();
}

static void row(StringRef Label, const Twine &Text) {
  outs() << left_justify(Label, 14) << Text << '\n';
}

/// Shows the first line in which \p Stock and \p Froe differ.
static void showDifference(StringRef Label, StringRef Stock, StringRef Froe) {
  size_t At = std::ranges::mismatch(Stock, Froe).in1 - Stock.begin();
  StringRef Same = Stock.take_front(At);
  row(Label, formatv("DIFFERS, first in line {0}, at byte {1}",
                     Same.count('\n') + 1, At + 1));
  size_t From = std::max(Same.rfind('\n') + 1, At - std::min<size_t>(At, 30));
  for (auto [Name, Text] : zip(SideNames, std::array{Stock, Froe})) {
    outs() << "  " << left_justify(Name, 12);
    if (From == Text.size())
      outs() << "(ends here)";
    outs().write_escaped(Text.substr(From, 70).split('\n').first) << '\n';
  }
}

/// Returns false if the two are known to differ.
static bool compareStream(StringRef Label, const Result &Stock,
                          const Result &Froe) {
  if (Stock.Varies) {
    row(Label, "cannot be compared: stock's own differs from run to run");
    return true;
  }
  if (Stock.text() != Froe.text())
    showDifference(Label, Stock.text(), Froe.text());
  else if (Froe.Varies)
    row(Label, "DIFFERS in some runs with Froe");
  else
    row(Label,
        Stock.text().empty()
            ? "none from either"
            : formatv("the same, {0:N} bytes", Stock.text().size()).str());
  return Stock.text() == Froe.text() && !Froe.Varies;
}

static bool compareStatus(const Result &Stock, const Result &Froe) {
  StringRef Label = "exit status";
  if (Stock.Varies || Stock.text() == Froe.text()) {
    if (Stock.Varies || Froe.Varies)
      return compareStream(Label, Stock, Froe);
    row(Label, "the same, " + Stock.text() +
                   (Stock.text() == "0" ? "" : ": both commands fail"));
    return true;
  }
  row(Label,
      "DIFFERS: " + Stock.text() + " for stock, " + Froe.text() + " with Froe");
  return false;
}

/// How many of \p Count sorted values to drop from each end, so that the rest
/// hold the true median with 95% confidence. Under six values are too few.
static std::optional<size_t> outliers(size_t Count) {
  std::optional<size_t> Most;
  double Chance = 0;
  for (size_t Below = 0; Below < Count; ++Below) {
    Chance += std::exp(std::lgamma(Count + 1) - std::lgamma(Below + 1) -
                       std::lgamma(Count - Below + 1) - Count * std::log(2));
    if (Chance > 0.025)
      break;
    Most = Below;
  }
  return Most;
}

static void showSpeed(ArrayRef<Side> Sides) {
  // The first pair has only warmed the caches.
  ArrayRef<double> Stock = ArrayRef(Sides[0].Seconds).drop_front(),
                   Froe = ArrayRef(Sides[1].Seconds).drop_front();
  std::vector<double> Ratios;
  for (auto [Before, After] : zip(Stock, Froe))
    Ratios.push_back(Before / After);
  llvm::sort(Ratios);
  row("time", formatv("{0} for stock, {1} with Froe (medians of {2} run{3})",
                      duration(median(Stock)), duration(median(Froe)),
                      Ratios.size(), Ratios.size() == 1 ? "" : "s"));
  row("speed-up", formatv("{0:F2}x; single pairs range from {1:F2} to {2:F2}",
                          median(Ratios), Ratios.front(), Ratios.back()));
  std::optional<size_t> Dropped = outliers(Ratios.size());
  if (!Dropped)
    return row("verdict", "none: that takes at least 6 runs");
  double Low = Ratios[*Dropped], High = Ratios[Ratios.size() - 1 - *Dropped];
  row("verdict", formatv("{0} ({1:F2} to {2:F2}, with 95% confidence)",
                         Low > 1    ? "faster with Froe"
                         : High < 1 ? "SLOWER with Froe"
                                    : "no clear difference",
                         Low, High));
  if (median(Stock) < 0.02)
    row("", "much of so short a run is the start of the program");
}

/// The side that runs at \p Step: stock, Froe, Froe, stock, stock, ...
static unsigned sideAt(unsigned Step) { return (Step + 1) / 2 % 2; }

static Error profileBoth(const Request &Asked, const std::string &Folder) {
  FunctionTimes Times;
  {
    Progress Shown(2 * ProfiledRuns);
    for (unsigned Step = 0; Step < 2 * ProfiledRuns; ++Step) {
      unsigned Own = sideAt(Step);
      Shown.step("profiling " + SideNames[Own]);
      if (Error E = Times.record(Own, Asked.Commands[Own], Folder))
        return E;
    }
  }
  Times.print(outs());
  return Error::success();
}

static Expected<bool> compare(const Request &Asked) {
  DeferredInterruption UntilCleanedUp;
  TemporaryFolder Scratch;
  if (Error E = Scratch.create())
    return E;
  Side Sides[2];
  {
    unsigned Steps = 2 * (Asked.Runs + 1);
    Progress Shown(Steps);
    for (unsigned Step = 0; Step < Steps; ++Step) {
      unsigned Own = sideAt(Step);
      Shown.step((Step < 2 ? "warming up " : "timing ") + SideNames[Own]);
      if (Error E = runOnce(Asked.Commands[Own], Scratch.path(), Sides[Own]))
        return E;
      if (DeferredInterruption::pending())
        return false;
    }
  }
  bool Agree = compareStream("output", Sides[0].Output, Sides[1].Output);
  Agree &= compareStream("error output", Sides[0].Errors, Sides[1].Errors);
  Agree &= compareStatus(Sides[0].Status, Sides[1].Status);
  showSpeed(Sides);
  outs().flush();
  if (!Asked.NoPerf)
    if (Error E = profileBoth(Asked, Scratch.path())) {
      std::string Cause = toString(std::move(E));
      if (!DeferredInterruption::pending())
        row("functions", "not compared: " + Cause);
    }
  return Agree;
}

int froe::compareCommand(ArrayRef<const char *> Args) {
  if (any_of(Args, [](const char *Word) { return asksForHelp(Word); })) {
    outs() << Help;
    return 0;
  }
  Request Asked;
  SmallVector<const char *> Words{"froe", "compare"};
  append_range(Words, Args);
  if (!cl::ParseCommandLineOptions(Words.size(), Words.data(), "", &errs()))
    return 1;
  if (Asked.Commands.size() != 2)
    return reportError(
        "froe", createStringError("compare takes two commands, each in quotes; "
                                  "see 'froe compare --help'"));
  if (Asked.Runs < 1 || Asked.Runs > 1000000)
    return reportError("froe",
                       createStringError("--runs must be from 1 to 1000000"));
  Expected<bool> Agree = compare(Asked);
  return Agree ? !*Agree : reportError("froe", Agree.takeError());
}
