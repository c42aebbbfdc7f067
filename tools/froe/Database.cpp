//===- Database.cpp - Reading compile_commands.json -----------------------===//
//
// clang's library splits each command as a shell would, and tells the target
// from the compiler's name. What is left to do is to find the compiler.
//
//===----------------------------------------------------------------------===//

#include "Database.h"
#include "Report/JsonDepth.h"
#include "Support/Compat.h"

#include "clang/Tooling/JSONCompilationDatabase.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace froe;
namespace tooling = clang::tooling;

namespace {
/// An entry with only the keys that are needed.
struct CheckedEntry {
  json::Object Keys;
};

bool fromJSON(const json::Value &Value, CheckedEntry &Entry, json::Path Where) {
  std::string Directory, File, Line;
  CommandLine Words;
  json::ObjectMapper Keys(Value, Where);
  if (!Keys || !Keys.map("directory", Directory) || !Keys.map("file", File) ||
      !Keys.mapOptional("arguments", Words) ||
      (Words.empty() && !Keys.map("command", Line)))
    return false;
  Entry.Keys = json::Object{{"directory", Directory}, {"file", File}};
  if (Words.empty())
    Entry.Keys["command"] = Line;
  else
    Entry.Keys["arguments"] = Words;
  return true;
}
} // namespace

/// clang's reader takes a file that is cut short for a whole one, refuses keys
/// that it does not know, and does not say where an error is.
static Expected<std::string> checkedText(StringRef Text) {
  if (Error E = report::checkJsonDepth(Text))
    return E;
  auto Entries = json::parse<std::vector<CheckedEntry>>(Text, "commands");
  if (!Entries)
    return Entries.takeError();
  std::string Checked;
  raw_string_ostream OS(Checked);
  json::OStream Out(OS, /*IndentSize=*/1);
  Out.array([&] {
    for (CheckedEntry &Entry : *Entries)
      Out.value(std::move(Entry.Keys));
  });
  return Checked;
}

static Expected<std::vector<tooling::CompileCommand>>
readCommands(StringRef Text) {
  Expected<std::string> Checked = checkedText(Text);
  if (!Checked)
    return Checked.takeError();
  std::string Problem;
  auto Loaded = tooling::JSONCompilationDatabase::loadFromBuffer(
      *Checked, Problem, tooling::JSONCommandLineSyntax::Gnu);
  if (!Loaded)
    return createStringError(Problem);
  return Loaded->getAllCompileCommands();
}

static bool isAssignment(StringRef Word) {
  static const Regex Assignment("^[A-Za-z_][A-Za-z_0-9]*=");
  return Assignment.match(Word);
}

static bool hasCompilerName(StringRef Word) {
  static const Regex Name("(^|-)(g?cc|[cg][+][+]|clang([+][+]|-cl)?|gfortran|"
                          "flang(-new)?)(-[0-9.]+)?$");
  return !Word.starts_with('-') && !isAssignment(Word) &&
         Name.match(sys::path::filename(Word));
}

/// Skips what stands in front of the compiler, and notes what that does to the
/// environment of \p Job.
static ArrayRef<std::string> skipLaunchers(ArrayRef<std::string> Words,
                                           Compilation &Job) {
  while (!Words.empty()) {
    StringRef Program = sys::path::filename(Words.front());
    if (isAssignment(Words.front())) {
      Job.Variables.push_back(consumeFront(Words));
    } else if (Program == "cmake" && Words.size() > 2 && Words[1] == "-E") {
      Words = Words.drop_front(2);
    } else if (Program == "env") {
      consumeFront(Words);
      while (Words.size() > 1 && Words.front().starts_with('-')) {
        StringRef Flag = consumeFront(Words);
        if (Flag == "-C" || Flag == "--chdir")
          Job.Directory = Job.absolute(consumeFront(Words));
        else if (Flag.consume_front("--chdir="))
          Job.Directory = Job.absolute(Flag);
        else if (Flag == "-u" || Flag == "--unset")
          consumeFront(Words);
      }
    } else if (Words.size() > 1 && !Words[1].starts_with('-') &&
               (isCompilerLauncher(Program) ||
                (!hasCompilerName(Program) && hasCompilerName(Words[1])))) {
      consumeFront(Words);
    } else {
      break;
    }
  }
  return Words;
}

/// The flags that a name such as aarch64-linux-gnu-gcc or clang-cl stands for,
/// unless \p Command has its own.
static void addFlagsForName(CommandLine &Command) {
  // clang knows GCC's other drivers by name, but not this one.
  std::string Name =
      Regex("gfortran").sub("gcc", sys::path::filename(Command.front()));
  tooling::addTargetAndModeForProgramName(Command, Name);
}

Expected<Database> froe::readDatabase(StringRef Given) {
  SmallString<128> Path(Given);
  if (sys::fs::is_directory(Path))
    sys::path::append(Path, "compile_commands.json");
  if (!sys::fs::exists(Path))
    return createStringError(Path + " does not exist. CMake writes it with " +
                             "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  Expected<std::string> Text = report::readText(Path);
  if (!Text)
    return Text.takeError();
  auto Commands = readCommands(*Text);
  if (!Commands)
    return createFileError(Path, Commands.takeError());

  InitializeAllTargetInfos();
  SmallString<128> Folder = sys::path::parent_path(Path);
  (void)sys::fs::make_absolute(Folder);
  Database Found;
  for (const tooling::CompileCommand &Entry : *Commands) {
    if (is_contained({".s", ".S", ".asm"},
                     sys::path::extension(Entry.Filename)))
      continue;
    Compilation Job{Folder.str().str(), Entry.Filename, {}};
    Job.Directory = Job.absolute(Entry.Directory);
    CommandLine Command = skipLaunchers(Entry.CommandLine, Job);
    if (Command.empty())
      return createFileError(
          Path,
          createStringError("no compiler in the command for " + Job.File));
    Job.AsCxx = sys::path::filename(Command.front()).contains("++");
    Job.Compiler = Command.front();
    addFlagsForName(Command);
    Job.Arguments.assign(Command.begin() + 1, Command.end());
    if (!Found.Headers.noteIfMadeBy(Job))
      Found.Jobs.push_back(std::move(Job));
  }
  return Found;
}
