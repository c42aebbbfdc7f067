//===- Tree.cpp - Optimizing a folder -------------------------------------===//

#include "opt/Tree.h"

#include "opt/Input.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace froe::opt {

/// A damaged or missing file that is named like a module should be reported,
/// and SPIR-V goes by many names.
static bool isModule(StringRef Path) {
  if (fs::exists(Path) && !fs::is_regular_file(Path))
    return false;
  return is_contained({".spv", ".ll", ".bc"}, path::extension(Path)) ||
         isShaderFile(Path);
}

static Expected<std::vector<Job>> findJobs(const Job &Folders) {
  if (Folders.Output == "-" ||
      (fs::exists(Folders.Output) && !fs::is_directory(Folders.Output)))
    return createFileError(
        Folders.Output,
        createStringError("the output of a folder must be a folder"));

  std::vector<Job> Jobs;
  std::error_code Code;
  std::string Path = Folders.Input;
  for (fs::recursive_directory_iterator
           Entry(Path, Code, /*follow_symlinks=*/false),
       End;
       !Code && Entry != End; Entry.increment(Code)) {
    Path = Entry->path();
    // The output of an earlier run may lie inside the input.
    if (fs::equivalent(Path, Folders.Output))
      Entry.no_push();
    if (!isModule(Path))
      continue;
    SmallString<128> Output(Folders.Output);
    path::append(Output, StringRef(Path).drop_front(Folders.Input.size()));
    Job &J = Jobs.emplace_back(Folders);
    J.Input = Path;
    J.Output = Output.str();
  }
  if (Code)
    return createFileError(Path, Code);
  if (Jobs.empty())
    return createFileError(
        Folders.Input,
        createStringError("the folder has no SPIR-V or LLVM IR"));
  sort(Jobs, [](const Job &A, const Job &B) { return A.Input < B.Input; });
  return Jobs;
}

static Expected<Outcome> runInFolder(const Job &J, Optimizer Optimize) {
  StringRef Folder = path::parent_path(J.Output);
  if (std::error_code Code = fs::create_directories(Folder))
    return createFileError(Folder, Code);
  return run(J, Optimize);
}

static void add(Totals &Sum, const Totals &Part) {
  Sum.Loads += Part.Loads;
  Sum.Stores += Part.Stores;
  Sum.Bytes += Part.Bytes;
}

static void printSummary(size_t Done, size_t All, const Outcome &Sum) {
  outs() << formatv("{0:N} of {1:N} modules optimized\n", Done, All)
         << formatv("{0,-6}{1,14}{2,14}\n", "", "before", "after");
  auto PrintRow = [&](StringRef Name, uint64_t Totals::*Count) {
    outs() << formatv("{0,-6}{1,14:N}{2,14:N}\n", Name, Sum.Before.*Count,
                      Sum.After.*Count);
  };
  PrintRow("loads", &Totals::Loads);
  PrintRow("stores", &Totals::Stores);
  PrintRow("bytes", &Totals::Bytes);
}

bool runTree(const Job &Folders, unsigned Threads, Optimizer Optimize) {
  Expected<std::vector<Job>> Jobs = findJobs(Folders);
  if (!Jobs) {
    report(Folders, Jobs.takeError());
    return false;
  }

  std::vector<std::optional<Expected<Outcome>>> Results(Jobs->size());
  std::vector<std::shared_future<void>> Finished;
  DefaultThreadPool Pool(hardware_concurrency(Threads));
  for (size_t Index = 0; Index < Jobs->size(); ++Index)
    Finished.push_back(Pool.async([&, Index] {
      Results[Index].emplace(runInFolder((*Jobs)[Index], Optimize));
    }));

  // Reporting in order makes the messages the same on every run.
  Outcome Sum;
  size_t Done = 0;
  bool ShowsProgress = errs().is_displayed();
  for (auto [Index, J] : enumerate(*Jobs)) {
    if (ShowsProgress)
      errs() << formatv("[{0}/{1}]", Index + 1, Jobs->size());
    Finished[Index].wait();
    if (ShowsProgress)
      errs() << "\r\033[K";
    if (std::optional<Outcome> O = report(J, std::move(*Results[Index]))) {
      add(Sum.Before, O->Before);
      add(Sum.After, O->After);
      ++Done;
    }
  }
  printSummary(Done, Jobs->size(), Sum);
  return Done == Jobs->size();
}

} // namespace froe::opt
