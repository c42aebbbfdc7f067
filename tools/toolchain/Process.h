//===- Process.h - Running other programs -----------------------*- C++ -*-===//

#ifndef FROE_TOOLCHAIN_PROCESS_H
#define FROE_TOOLCHAIN_PROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace froe {

/// A program's path and its arguments.
using CommandLine = std::vector<std::string>;

struct Outcome {
  bool Succeeded;
  /// What it wrote to the streams that were captured.
  std::string Output;
};

enum class Streams {
  /// Standard output and standard error together. The program has no input.
  All,
  /// With either of these, the program shares the other two with this one.
  Errors,
  Output
};

/// Runs \p Command, and waits for it.
llvm::Expected<Outcome> capture(const CommandLine &Command,
                                Streams Captured = Streams::All);

/// Runs \p Command with no input, and returns its exit status, or the negated
/// number of the signal that ended it.
llvm::Expected<int> runToFiles(const CommandLine &Command,
                               llvm::StringRef Output, llvm::StringRef Errors);

/// Turns this process into \p Command. Returns only if that fails.
llvm::Error replaceProcess(const CommandLine &Command);

/// The path of the executable that \p Name, a path or a name on PATH, means.
std::optional<std::string> findProgram(llvm::StringRef Name);

/// A path to this process's open file \p Descriptor.
std::string pathOfDescriptor(int Descriptor);

/// The value of an environment variable, or "" if it is unset.
llvm::StringRef environment(const char *Name);

/// Whether \p Program is one that builds put in front of the compiler.
bool isCompilerLauncher(llvm::StringRef Program);

/// A folder that is removed, with all it holds, when this goes out of scope.
class TemporaryFolder {
public:
  TemporaryFolder() = default;
  TemporaryFolder(const TemporaryFolder &) = delete;
  ~TemporaryFolder();

  llvm::Error create();
  const std::string &path() const { return Path; }

private:
  std::string Path;
};

/// Prints "PROGRAM: error: ..." and returns the exit status for it.
int reportError(llvm::StringRef Program, llvm::Error E);

} // namespace froe

#endif // FROE_TOOLCHAIN_PROCESS_H
