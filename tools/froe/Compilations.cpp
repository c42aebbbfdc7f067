//===- Compilations.cpp - Compiling files for their remarks ---------------===//
//
// The build's own flags are kept, and ours follow them: where a flag is given
// twice, the compilers take the last.
//
//===----------------------------------------------------------------------===//

#include "Compilations.h"
#include "toolchain/Compilers.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace froe;

bool Compilation::isOptimized() const {
  if (sys::path::extension(File) == ".rs")
    return true;
  for (StringRef Word : reverse(Arguments))
    if (Word.starts_with("-O"))
      return is_contained({"-O2", "-O3", "-O4", "-Ofast"}, Word);
  return false;
}

namespace froe {
static bool fromJSON(const json::Value &Value, Compilation &Job,
                     json::Path Where) {
  json::ObjectMapper Entry(Value, Where);
  CommandLine &Words = Job.Arguments;
  if (!Entry || !Entry.map("directory", Job.Directory) ||
      !Entry.map("file", Job.File) || !Entry.mapOptional("arguments", Words))
    return false;
  if (Words.empty()) {
    std::string Line;
    if (!Entry.map("command", Line))
      return false;
    BumpPtrAllocator Storage;
    StringSaver Saver(Storage);
    SmallVector<const char *> Tokens;
    cl::TokenizeGNUCommandLine(Line, Saver, Tokens);
    append_range(Words, Tokens);
  }

  auto Compiler =
      find_if(Words, [](StringRef Word) { return !isCompilerLauncher(Word); });
  if (Compiler == Words.end()) {
    Where.report("no compiler in the command");
    return false;
  }
  Job.AsCxx = sys::path::filename(*Compiler).contains("++");
  Words.erase(Words.begin(), Compiler + 1);
  return true;
}
} // namespace froe

Expected<std::vector<Compilation>> froe::readCompilations(StringRef Given) {
  SmallString<128> Path(Given);
  if (sys::fs::is_directory(Path))
    sys::path::append(Path, "compile_commands.json");
  if (!sys::fs::exists(Path))
    return createStringError(Path + " does not exist. CMake writes it with " +
                             "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  Expected<std::string> Text = report::readText(Path);
  if (!Text)
    return Text.takeError();
  auto Jobs = json::parse<std::vector<Compilation>>(*Text, "commands");
  if (!Jobs)
    return createFileError(Path, Jobs.takeError());

  erase_if(*Jobs, [](const Compilation &Job) {
    return is_contained({".s", ".S", ".asm"}, sys::path::extension(Job.File));
  });
  (void)sys::fs::make_absolute(Path);
  for (Compilation &Job : *Jobs) {
    SmallString<128> Directory(Job.Directory);
    sys::path::make_absolute(sys::path::parent_path(Path), Directory);
    Job.Directory = Directory.str();
  }
  return Jobs;
}

static bool isFortran(StringRef File) {
  return is_contained(
      {".f", ".for", ".ftn", ".f77", ".f90", ".f95", ".f03", ".f08"},
      StringRef(sys::path::extension(File).lower()));
}

/// A command that leaves the remarks of \p Job as YAML files in \p Scratch.
static CommandLine commandFor(const Compilation &Job, const Installation &Tree,
                              const std::string &Scratch) {
  if (sys::path::extension(Job.File) == ".rs") {
    CommandLine Command{Tree.rustcWrapper()};
    append_range(Command, Job.Arguments);
    append_values(Command, "--emit=obj", "--out-dir=" + Scratch,
                  "-Cdebuginfo=2", "-Ccodegen-units=1", "-Cremark=froe",
                  "-Cremark=loop-vectorize", "-Zremark-dir=" + Scratch);
    return Command;
  }

  bool Fortran = isFortran(Job.File);
  const Driver &Kind = Fortran     ? FortranDriver
                       : Job.AsCxx ? CxxDriver
                                   : CDriver;
  CommandLine Command{Tree.program(Kind.Wrapper)};
  for (StringRef Word : Job.Arguments) {
    // The build's modules are read, never replaced.
    if (Fortran &&
        (Word.consume_front("-J") || Word.consume_front("-module-dir")))
      Command.push_back("-I" + Word.str());
    else if (!Word.ltrim('-').starts_with("save-temps"))
      Command.push_back(Word.str());
  }
  // Everything after "--" would be taken for a file.
  auto End = find(Command, "--");
  CommandLine Ours{"-c",
                   "-emit-llvm",
                   "-o",
                   Scratch + "/output",
                   "-g",
                   "-w",
                   "-fno-lto",
                   "-fsave-optimization-record=yaml",
                   "-foptimization-record-passes=^(froe|loop-vectorize)$",
                   "-foptimization-record-file=" + Scratch +
                       "/output.opt.yaml"};
  if (Fortran)
    append_values(Ours, "-module-dir", Scratch);
  else
    append_values(Ours, "-fstandalone-debug", "-MF", Scratch + "/output.d");
  Command.insert(End, Ours.begin(), Ours.end());
  return Command;
}

Expected<report::Report> froe::reportOn(const Compilation &Job,
                                        const Installation &Tree) {
  TemporaryFolder Scratch;
  if (Error E = Scratch.create())
    return E;
  CommandLine Command{"/bin/sh", "-c", R"(cd -- "$0" && exec "$@")",
                      Job.Directory};
  append_range(Command, commandFor(Job, Tree, Scratch.path()));
  Expected<Outcome> Result = capture(Command);
  if (!Result)
    return Result.takeError();
  if (!Result->Succeeded)
    return createStringError(Job.File + " did not compile:\n" +
                             StringRef(Result->Output).rtrim());
  if (!sys::fs::exists(Scratch.path() + "/output") &&
      sys::path::extension(Job.File) != ".rs")
    return createStringError(
        Job.File + " is not a source file, a remark file or a saved report");
  // flang records a file's name without its folder.
  SmallString<128> Source(Job.File);
  sys::path::make_absolute(Job.Directory, Source);
  return report::readRecords(
      Scratch.path(), {Job.Directory, sys::path::parent_path(Source).str()});
}
