//===- CompareFunctions.cpp - The functions that gained and lost ----------===//
//
// A function counts as changed if every run of one side beats every run of the
// other, and the medians are further apart than sampling can explain.
//
//===----------------------------------------------------------------------===//

#include "CompareFunctions.h"
#include "Perf.h"
#include "Support/SkipList.h"
#include "Support/SymbolNames.h"
#include "toolchain/Interruption.h"
#include "toolchain/Process.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;
using namespace froe;

static constexpr unsigned SamplesPerSecond = 4000, MostShown = 5;
/// Of the function's own time, and of the whole program's.
static constexpr double LeastOwnChange = 0.05, LeastWholeChange = 0.005;

double froe::median(ArrayRef<double> Values) {
  std::vector<double> Sorted = Values;
  llvm::sort(Sorted);
  return (Sorted[(Sorted.size() - 1) / 2] + Sorted[Sorted.size() / 2]) / 2;
}

std::string froe::duration(double Seconds) {
  return Seconds >= 1 ? formatv("{0:F2} s", Seconds).str()
                      : formatv("{0:F1} ms", 1000 * Seconds).str();
}

Error FunctionTimes::record(unsigned Side, const std::string &Command,
                            const std::string &Folder) {
  std::optional<std::string> Perf = findProgram("perf");
  if (!Perf)
    return createStringError("perf is not installed");
  std::string Data = Folder + "/perf.data";
  (void)sys::fs::remove(Data);
  // This event needs no hardware counters, and its period is in nanoseconds.
  Expected<Outcome> Result = capture(
      {*Perf, "record", "--no-buildid", "--no-buildid-cache", "--no-bpf-event",
       "--event=cpu-clock", "--freq=" + std::to_string(SamplesPerSecond),
       "--output=" + Data, "--", "/bin/sh", "-c",
       R"(/bin/sh -c "$0" >/dev/null 2>&1; exit 0)", Command});
  if (!Result)
    return Result.takeError();
  if (!Result->Succeeded || DeferredInterruption::pending()) {
    StringRef Said = Result->Output;
    Said.consume_front("Error:");
    return createStringError("perf does not work here: " +
                             Said.ltrim().split('\n').first);
  }
  auto Samples = readPerfData(Data, PerfDetail::Functions);
  if (!Samples) {
    consumeError(Samples.takeError());
    return createStringError("perf took no samples; try a longer run");
  }
  ++Runs[Side];
  for (const report::Sample &S : *Samples) {
    Function &F = Functions[readableName(S.Symbol)];
    F.Symbol = S.Symbol;
    F.Objects[Side].insert(S.Object);
    F.Seconds[Side].resize(Runs[Side]);
    F.Seconds[Side].back() += S.Weight / 1e9;
    StockSeconds += Side ? 0 : S.Weight / 1e9;
  }
  return Error::success();
}

void FunctionTimes::print(raw_ostream &OS) const {
  struct Change {
    StringRef Name;
    const Function *F;
    double Before, After;
  };
  std::vector<Change> Gains, Losses;
  for (const auto &[Name, F] : Functions) {
    std::vector<double> Stock = F.Seconds[0], Froe = F.Seconds[1];
    Stock.resize(Runs[0]);
    Froe.resize(Runs[1]);
    double Before = median(Stock), After = median(Froe);
    double Noise = 3 * std::sqrt((Before + After) / SamplesPerSecond);
    if (std::abs(Before - After) <=
        std::max({Noise, LeastOwnChange * Before,
                  LeastWholeChange * StockSeconds / Runs[0]}))
      continue;
    if (*max_element(Froe) < *min_element(Stock))
      Gains.push_back({Name, &F, Before, After});
    else if (*min_element(Froe) > *max_element(Stock))
      Losses.push_back({Name, &F, Before, After});
  }
  if (Gains.empty() && Losses.empty())
    OS << left_justify("functions", 14) << "none clearly gained or lost\n";

  std::set<std::string> Lines;
  for (std::vector<Change> *Changes : {&Gains, &Losses}) {
    if (Changes->empty())
      continue;
    std::ranges::sort(*Changes, std::greater(), [](const Change &C) {
      return std::abs(C.Before - C.After);
    });
    OS << formatv("\n{0,-6} {1,10} {2,10}\n",
                  Changes == &Gains ? "gained" : "lost", "stock", "Froe");
    for (const Change &C : ArrayRef(*Changes).take_front(MostShown)) {
      bool IsKnown = C.Name != "[unknown]";
      OS << formatv("{0,17} {1,10}  {2}\n", duration(C.Before),
                    duration(C.After),
                    IsKnown ? C.Name : "code without symbols");
      // Froe has not touched a library that both commands use.
      if (Changes == &Losses && IsKnown && C.F->Objects[0] != C.F->Objects[1])
        Lines.insert(SkipList::lineFor(C.F->Symbol));
    }
  }
  if (!Lines.empty())
    OS << "\nTo leave what lost to LLVM alone, build with -froe-skip=FILE, and "
          "add to FILE:\n";
  for (const std::string &Line : Lines)
    OS << Line << '\n';
}
