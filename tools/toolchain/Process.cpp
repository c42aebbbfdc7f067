//===- Process.cpp - Running other programs -------------------------------===//

#include "toolchain/Process.h"
#include "toolchain/Interruption.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

/// Reads until \p Child and all that it started have closed \p Pipe, and passes
/// on to it a signal that comes meanwhile.
static std::string readOutput(int Pipe, pid_t Child) {
  using froe::DeferredInterruption;
  pollfd Watched[] = {{Pipe, POLLIN, 0},
                      {DeferredInterruption::descriptor(), POLLIN, 0}};
  std::string Output;
  while (sys::RetryAfterSignal(-1, poll, &Watched[0], 2, -1) > 0) {
    if (Watched[1].revents) {
      kill(Child, DeferredInterruption::pending());
      Watched[1].fd = -1;
      continue;
    }
    char Chunk[4096];
    ssize_t Size = sys::RetryAfterSignal(-1, read, Pipe, &Chunk, sizeof(Chunk));
    if (Size <= 0)
      break;
    Output.append(Chunk, Size);
  }
  return Output;
}

Expected<froe::Outcome> froe::capture(const CommandLine &Command,
                                      Streams Captured) {
  int Ends[2];
  if (pipe2(Ends, O_CLOEXEC))
    return createStringError("cannot make a pipe: " +
                             errnoAsErrorCode().message());
  std::string Pipe = pathOfDescriptor(Ends[1]), Problem;
  std::optional<StringRef> Redirects[] = {std::nullopt, std::nullopt, Pipe};
  if (Captured == Streams::All) {
    Redirects[0] = "";
    Redirects[1] = Pipe;
  } else if (Captured == Streams::Output) {
    std::swap(Redirects[1], Redirects[2]);
  }
  sys::ProcessInfo Child = sys::ExecuteNoWait(
      Command.front(), to_vector_of<StringRef>(Command), /*Env=*/std::nullopt,
      Redirects, /*MemoryLimit=*/0, &Problem);
  close(Ends[1]);
  Outcome Result{false, ""};
  if (Child.Pid != sys::ProcessInfo::InvalidPid) {
    Result.Output = readOutput(Ends[0], Child.Pid);
    Result.Succeeded = sys::Wait(Child, std::nullopt, &Problem).ReturnCode == 0;
  }
  close(Ends[0]);
  Result.Output += Problem;
  return Result;
}

Expected<int> froe::runToFiles(const CommandLine &Command, StringRef Output,
                               StringRef Errors) {
  std::string Problem;
  sys::ProcessInfo Child = sys::ExecuteNoWait(
      Command.front(), to_vector_of<StringRef>(Command), /*Env=*/std::nullopt,
      {StringRef(), Output, Errors}, /*MemoryLimit=*/0, &Problem);
  if (Child.Pid == sys::ProcessInfo::InvalidPid)
    return createStringError(Problem);
  int Ended = syscall(SYS_pidfd_open, Child.Pid, 0), Status = 0;
  pollfd Watched[] = {{Ended, POLLIN, 0},
                      {DeferredInterruption::descriptor(), POLLIN, 0}};
  if (Ended >= 0) {
    sys::RetryAfterSignal(-1, poll, &Watched[0], 2, -1);
    if (Watched[1].revents)
      kill(Child.Pid, DeferredInterruption::pending());
    close(Ended);
  }
  // LLVM's own wait does not tell one signal from another.
  sys::RetryAfterSignal(-1, waitpid, Child.Pid, &Status, 0);
  return WIFSIGNALED(Status) ? -WTERMSIG(Status) : WEXITSTATUS(Status);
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

std::string froe::pathOfDescriptor(int Descriptor) {
  return "/proc/self/fd/" + std::to_string(Descriptor);
}

StringRef froe::environment(const char *Name) { return getenv(Name); }

bool froe::isCompilerLauncher(StringRef Program) {
  return is_contained({"buildcache", "ccache", "distcc", "icecc", "sccache"},
                      sys::path::filename(Program));
}

Error froe::TemporaryFolder::create() {
  SmallString<128> Made;
  if (std::error_code EC = sys::fs::createUniqueDirectory("froe", Made))
    return createStringError("cannot make a temporary folder: " + EC.message());
  // TMPDIR may be relative, and a compiler runs in a folder of its own.
  (void)sys::fs::make_absolute(Made);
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
