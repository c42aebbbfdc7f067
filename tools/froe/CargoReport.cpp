//===- CargoReport.cpp - Building a cargo project for its remarks ---------===//
//
// The build has a folder of its own, so that it never replaces the user's
// program. Froe's rustc leaves each crate's remarks beside its output:
//
//     target/froe-report/release/deps/libimage-5f3a.rlib
//     target/froe-report/release/deps/image-5f3a.remarks/
//
// They are thus as fresh as cargo keeps the crate, and cargo's list of outputs
// says which of them belong to this build.
//
//===----------------------------------------------------------------------===//

#include "CargoReport.h"
#include "Report/JsonDepth.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;
using namespace froe;
using report::Report;

namespace {
struct Artifacts {
  /// cargo links a program into the folder above the one that it was made in,
  /// under another name.
  std::set<sys::fs::UniqueID> Files;
  std::set<std::string> Folders;
  /// The name of each crate, by the folder of its root module.
  std::map<std::string, std::string> Crates;
};
} // namespace

/// Runs cargo, which shows its own progress, and parses each line of output.
static Expected<std::vector<json::Object>>
askCargo(const CommandLine &Command) {
  Expected<Outcome> Result = capture(Command, Streams::Output);
  if (!Result)
    return Result.takeError();
  if (!Result->Succeeded)
    return createStringError("cargo failed, so there is no report");
  std::vector<json::Object> Messages;
  // A macro may print what it likes.
  for (StringRef Line : split(Result->Output, '\n'))
    if (!errorToBool(report::checkJsonDepth(Line)))
      if (auto Value = expectedToOptional(json::parse(Line));
          Value && Value->getAsObject())
        Messages.push_back(std::move(*Value->getAsObject()));
  return Messages;
}

/// \p Flag with its value, in either spelling.
static CommandLine wordsOf(const CommandLine &Args, StringRef Flag) {
  for (auto [Index, Word] : enumerate(Args))
    if (StringRef(Word).split('=').first == Flag)
      return ArrayRef(Args).drop_front(Index).take_front(Word == Flag ? 2 : 1);
  return {};
}

static Error useOwnFolder(CommandLine Cargo, const CommandLine &Args) {
  append_values(Cargo, "metadata", "--no-deps", "--format-version=1");
  append_range(Cargo, wordsOf(Args, "--manifest-path"));
  auto Answers = askCargo(Cargo);
  if (!Answers)
    return Answers.takeError();
  for (const json::Object &Answer : *Answers)
    if (auto Target = Answer.getString("target_directory")) {
      setenv("CARGO_TARGET_DIR", (*Target + "/froe-report").str().c_str(),
             /*replace=*/true);
      return Error::success();
    }
  return createStringError("`cargo metadata` named no target folder");
}

static void addArtifact(const json::Object &Message, Artifacts &Built) {
  const json::Array *Files = Message.getArray("filenames");
  const json::Object *Target = Message.getObject("target");
  if (!Files || !Target)
    return;
  for (const json::Value &File : *Files) {
    StringRef Path = File.getAsString().value_or("");
    sys::fs::UniqueID Id;
    if (sys::fs::getUniqueID(Path, Id))
      continue;
    Built.Files.insert(Id);
    Built.Folders.insert(sys::path::parent_path(Path).str());
    Built.Folders.insert((sys::path::parent_path(Path) + "/deps").str());
  }
  SmallString<128> Root;
  StringRef Name = Target->getString("name").value_or("");
  // A library comes before the programs that share its folder.
  if (!Name.starts_with("build-script-") &&
      !sys::fs::real_path(Target->getString("src_path").value_or(""), Root)) {
    std::string Crate = join(split(Name, '-'), "_");
    Built.Crates.try_emplace(sys::path::parent_path(Root).str(), Crate);
    Built.Crates[Root.str().str()] = Crate;
  }
}

static std::set<std::string> remarkFolders(const Artifacts &Built) {
  std::set<std::string> Found;
  for (const std::string &Folder : Built.Folders) {
    std::error_code EC;
    for (sys::fs::directory_iterator Entry(Folder, EC), End;
         Entry != End && !EC; Entry.increment(EC)) {
      sys::fs::UniqueID Id;
      if (sys::fs::getUniqueID(Entry->path(), Id) || !Built.Files.contains(Id))
        continue;
      StringRef Stem = sys::path::stem(Entry->path());
      if (sys::path::has_extension(Entry->path()))
        Stem.consume_front("lib");
      std::string Remarks = Folder + "/" + Stem.str() + ".remarks";
      // A crate with no loops has an empty one.
      std::error_code Missing;
      if (sys::fs::directory_iterator(Remarks, Missing) != End && !Missing)
        Found.insert(Remarks);
    }
  }
  return Found;
}

static void nameCrates(Report &R, const Artifacts &Built) {
  for (report::Loop &L : make_second_range(R.Loops)) {
    SmallString<128> Real;
    if (sys::fs::real_path(L.Where.File, Real))
      continue;
    for (StringRef Path = Real; !Path.empty() && L.Crate.empty();
         Path = sys::path::parent_path(Path))
      if (auto Known = Built.Crates.find(Path.str());
          Known != Built.Crates.end())
        L.Crate = Known->second;
  }
}

Expected<Report> froe::reportOnCargo(CommandLine Cargo,
                                     const CommandLine &Args) {
  if (Error E = useOwnFolder(Cargo, Args))
    return E;
  setenv("FROE_KEEP_REMARKS", "1", /*replace=*/true);
  // Code that is reused gives no remarks.
  setenv("CARGO_INCREMENTAL", "0", /*replace=*/true);
  append_values(Cargo, "build", "--message-format=json-render-diagnostics");
  if (wordsOf(Args, "--profile").empty() && !is_contained(Args, "--release") &&
      !is_contained(Args, "-r"))
    Cargo.push_back("--release");
  append_range(Cargo, Args);
  auto Messages = askCargo(Cargo);
  if (!Messages)
    return Messages.takeError();

  Artifacts Built;
  for (const json::Object &Message : *Messages)
    addArtifact(Message, Built);
  Report Whole;
  for (const std::string &Folder : remarkFolders(Built)) {
    Expected<Report> Part = report::readRecords(Folder, {});
    if (!Part)
      return Part.takeError();
    Whole.merge(*Part);
  }
  nameCrates(Whole, Built);
  return Whole;
}
