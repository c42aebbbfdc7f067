//===- OptCommand.cpp - froe opt ------------------------------------------===//

#include "Commands.h"
#include "opt/Job.h"
#include "opt/Tree.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

static constexpr const char *Overview = R"(optimizes LLVM IR and SPIR-V

  The input is LLVM text, bitcode, a SPIR-V binary, or a folder of those. Froe's
  own options, such as -froe-growth=500, apply to LLVM IR.

  froe opt shader.spv -o shader.spv
  froe opt shaders/ -o optimized/
  froe opt kernel.bc -o kernel.ll --passes='default<O2>,froe-lower-gep'
)";

int froe::optCommand(ArrayRef<const char *> Args) {
  static cl::OptionCategory Category("Options");
  static cl::opt<std::string> Input(cl::Positional, cl::Required,
                                    cl::desc("<input, or ->"),
                                    cl::cat(Category));
  static cl::opt<std::string> Output(
      "o", cl::Required, cl::value_desc("path"), cl::cat(Category),
      cl::desc("The output, or -. LLVM IR is text if it ends in .ll"));
  static cl::opt<std::string> Passes(
      "passes", cl::value_desc("a,b"), cl::cat(Category),
      cl::desc("For LLVM IR, any pipeline of opt. For SPIR-V, any of by-value, "
               "promote, hoist, forward, dead-stores and dead-code"));
  static cl::opt<bool> Text("S", cl::cat(Category),
                            cl::desc("Write LLVM IR as text"));
  static cl::opt<bool> SkipValidation(
      "skip-validation", cl::cat(Category),
      cl::desc("Do not validate SPIR-V. Only for input known to be valid"));
  static cl::opt<unsigned> Threads(
      "j", cl::Prefix, cl::value_desc("n"), cl::cat(Category),
      cl::desc("Files of a folder to work on at once (default: all cores)"));

  SmallVector<const char *> Argv = {"froe opt"};
  append_range(Argv, Args);
  cl::HideUnrelatedOptions(Category);
  if (!cl::ParseCommandLineOptions(Argv.size(), Argv.data(), Overview, &errs()))
    return 1;

  opt::Job J = {Input, Output, Passes, Text, !SkipValidation};
  if (Input != "-" && sys::fs::is_directory(Input))
    return opt::runTree(J, Threads) ? 0 : 1;
  return opt::report(J, opt::run(J)) ? 0 : 1;
}
