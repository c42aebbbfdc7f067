//===- Job.h - Optimizing one file ------------------------------*- C++ -*-===//

#ifndef FROE_OPT_JOB_H
#define FROE_OPT_JOB_H

#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace froe::opt {

struct Job {
  /// Paths, or "-" for standard input and output.
  std::string Input, Output;
  /// Empty for the default pipeline.
  std::string Passes;
  /// Write LLVM IR as text, whatever the output is called.
  bool Text = false;
  bool ValidateSpirv = true;

  llvm::StringRef inputName() const;
  bool wantsText() const;
};

struct Totals {
  uint64_t Loads = 0, Stores = 0, Bytes = 0;
};

struct Outcome {
  Totals Before, After;
  std::vector<std::string> Warnings;
};

/// Replaces \p Bytes, the content of the job's input, with its optimized form.
using Optimizer = llvm::Expected<Outcome> (*)(const Job &J, std::string &Bytes);

llvm::Expected<Outcome> optimizeShader(const Job &J, std::string &Bytes);

/// Leaves the output as it was unless everything succeeds. An error names the
/// file that it is about. Jobs may run on several threads at once.
llvm::Expected<Outcome> run(const Job &J, Optimizer Optimize);

/// Prints the warnings or the error of a job, and returns what it achieved.
std::optional<Outcome> report(const Job &J, llvm::Expected<Outcome> Result);

} // namespace froe::opt

#endif // FROE_OPT_JOB_H
