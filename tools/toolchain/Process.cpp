//===- Process.cpp - Running other programs -------------------------------===//

#include "toolchain/Process.h"

#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"

#include <unistd.h>

using namespace llvm;

Expected<froe::Outcome> froe::capture(const CommandLine &Command) {
  SmallString<128> Log;
  if (std::error_code EC = sys::fs::createTemporaryFile("froe", "log", Log))
    return createStringError("cannot make a temporary file: " + EC.message());
  FileRemover Remover(Log);

  std::string Problem;
  int Status = sys::ExecuteAndWait(
      Command.front(), to_vector_of<StringRef>(Command), /*Env=*/std::nullopt,
      /*Redirects=*/{StringRef(), Log.str(), Log.str()}, /*SecondsToWait=*/0,
      /*MemoryLimit=*/0, &Problem);
  auto Text = MemoryBuffer::getFile(Log);
  if (!Text)
    return createFileError(Log, Text.getError());
  return Outcome{Status == 0, (*Text)->getBuffer().str() + Problem};
}

Error froe::replaceProcess(const CommandLine &Command) {
  std::vector<char *> Argv;
  for (const std::string &Word : Command)
    Argv.push_back(const_cast<char *>(Word.c_str()));
  Argv.push_back(nullptr);
  execv(Argv.front(), Argv.data());
  return createFileError(Command.front(), errnoAsErrorCode());
}

std::optional<std::string> froe::findProgram(StringRef Name) {
  ErrorOr<std::string> Path = sys::findProgramByName(Name);
  if (Path && sys::fs::can_execute(*Path))
    return *Path;
  return std::nullopt;
}

StringRef froe::environment(const char *Name) { return getenv(Name); }

bool froe::isCompilerLauncher(StringRef Program) {
  return is_contained({"ccache", "distcc", "sccache"},
                      sys::path::filename(Program));
}

Error froe::TemporaryFolder::create() {
  SmallString<128> Made;
  if (std::error_code EC = sys::fs::createUniqueDirectory("froe", Made))
    return createStringError("cannot make a temporary folder: " + EC.message());
  Path = Made.str();
  return Error::success();
}

froe::TemporaryFolder::~TemporaryFolder() {
  if (!Path.empty())
    (void)sys::fs::remove_directories(Path);
}

int froe::reportError(StringRef Program, Error E) {
  WithColor::error(errs(), Program) << toString(std::move(E)) << '\n';
  return 1;
}
