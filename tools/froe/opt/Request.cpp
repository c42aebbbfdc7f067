//===- Request.cpp - The command line of froe opt -------------------------===//

#include "opt/Request.h"

#include "llvm/Support/CommandLine.h"

using namespace llvm;

static constexpr const char *Overview = R"(optimizes LLVM IR and SPIR-V

  The input is LLVM text, bitcode, a SPIR-V binary, or a folder of those. Froe's
  own options, such as -froe-growth=500, apply to LLVM IR.

Examples:
  froe opt shader.spv -o shader.spv
  froe opt shaders/ -o optimized/
  froe opt kernel.bc -o kernel.ll --passes='default<O2>,froe-lower-gep'
)";

static cl::OptionCategory Category("Options");
static cl::opt<std::string> Input(cl::Positional, cl::Required,
                                  cl::desc("<input, or ->"), cl::cat(Category));
static cl::opt<std::string>
    Output("o", cl::Required, cl::value_desc("path"), cl::cat(Category),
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

namespace froe::opt {

bool hasOnlyOwnOptions(ArrayRef<const char *> Args) {
  return all_of(Args, [](StringRef Word) {
    // A response file may hold any option.
    if (!Word.starts_with("-") || Word == "-")
      return !Word.starts_with("@");
    StringRef Name = Word.ltrim('-').split('=').first.rtrim("0123456789");
    cl::Option *Known = cl::getRegisteredOptions().lookup(Name);
    return Known && is_contained(Known->Categories, &Category);
  });
}

std::optional<Request> parseRequest(ArrayRef<const char *> Args) {
  SmallVector<const char *> Argv = {"froe opt"};
  append_range(Argv, Args);
  cl::HideUnrelatedOptions(Category);
  if (!cl::ParseCommandLineOptions(Argv.size(), Argv.data(), Overview, &errs()))
    return std::nullopt;
  return Request{{Input, Output, Passes, Text, !SkipValidation}, Threads};
}

} // namespace froe::opt
