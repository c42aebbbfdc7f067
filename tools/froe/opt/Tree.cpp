//===- Tree.cpp - Optimizing a folder -------------------------------------===//

#include "opt/Tree.h"

#include "opt/Input.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"

#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace froe::opt {

/// A damaged or missing file that is named like a module should be reported.
/// SPIR-V goes by many names, so the same goes for a file that cannot be read.
static bool mayBeModule(StringRef Path) {
  fs::file_status Status;
  std::error_code Code = fs::status(Path, Status);
  if (!Code && !fs::is_regular_file(Status))
    return false;
  if (is_contained({".spv", ".ll", ".bc"}, path::extension(Path)))
    return true;
  // A link that leads nowhere hides nothing.
  if (Code == std::errc::no_such_file_or_directory ||
      Code == std::errc::too_many_symbolic_link_levels)
    return false;
  return access(Path.str().c_str(), R_OK) != 0 || isShaderFile(Path);
}

/// Adds a job for each module below \p Folder, and reports each folder that
/// cannot be listed, which fs::recursive_directory_iterator would pass over.
/// Returns whether there was none.
static bool findJobs(const Job &Folders, StringRef Folder,
                     std::vector<Job> &Jobs) {
  std::vector<std::string> Paths;
  std::error_code Code;
  for (fs::directory_iterator Entry(Folder, Code), End; !Code && Entry != End;
       Entry.increment(Code))
    Paths.push_back(Entry->path());
  bool IsComplete = !Code;
  if (Code)
    report(Folders, createFileError(Folder, Code));

  sort(Paths);
  for (const std::string &Path : Paths) {
    if (fs::get_file_type(Path, /*Follow=*/false) ==
        fs::file_type::directory_file) {
      // The output of an earlier run may lie inside the input.
      if (!fs::equivalent(Path, Folders.Output))
        IsComplete &= findJobs(Folders, Path, Jobs);
    } else if (mayBeModule(Path)) {
      SmallString<128> Output(Folders.Output);
      path::append(Output, StringRef(Path).drop_front(Folders.Input.size()));
      Job &J = Jobs.emplace_back(Folders);
      J.Input = Path;
      J.Output = Output.str();
    }
  }
  return IsComplete;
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
  auto Refuse = [&](StringRef Path, StringRef Cause) {
    report(Folders, createFileError(Path, createStringError(Cause)));
    return false;
  };
  if (Folders.Output == "-" ||
      (fs::exists(Folders.Output) && !fs::is_directory(Folders.Output)))
    return Refuse(Folders.Output, "the output of a folder must be a folder");
  std::vector<Job> Jobs;
  bool FoundAll = findJobs(Folders, Folders.Input, Jobs);
  if (Jobs.empty())
    return FoundAll &&
           Refuse(Folders.Input, "the folder has no SPIR-V or LLVM IR");

  std::vector<std::optional<Expected<Outcome>>> Results(Jobs.size());
  std::vector<std::shared_future<void>> Finished;
  DefaultThreadPool Pool(hardware_concurrency(Threads));
  for (size_t Index = 0; Index < Jobs.size(); ++Index)
    Finished.push_back(Pool.async([&, Index] {
      Results[Index].emplace(runInFolder(Jobs[Index], Optimize));
    }));

  // Reporting in order makes the messages the same on every run.
  Outcome Sum;
  size_t Done = 0;
  bool ShowsProgress = errs().is_displayed();
  for (auto [Index, J] : enumerate(Jobs)) {
    if (ShowsProgress)
      errs() << formatv("[{0}/{1}]", Index + 1, Jobs.size());
    Finished[Index].wait();
    if (ShowsProgress)
      errs() << "\r\033[K";
    if (std::optional<Outcome> O = report(J, std::move(*Results[Index]))) {
      add(Sum.Before, O->Before);
      add(Sum.After, O->After);
      ++Done;
    }
  }
  printSummary(Done, Jobs.size(), Sum);
  return FoundAll && Done == Jobs.size();
}

} // namespace froe::opt
