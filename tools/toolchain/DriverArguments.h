//===- DriverArguments.h - A command line as clang reads it -----*- C++ -*-===//
//
// A word alone says little: the -E of `-Xlinker -E` is not clang's. So the
// words are read with the driver's own table of options.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_TOOLCHAIN_DRIVERARGUMENTS_H
#define FROE_TOOLCHAIN_DRIVERARGUMENTS_H

#include "Support/Compat.h"
#include "toolchain/Process.h"

#include FROE_DRIVER_OPTIONS_H
#include "llvm/Support/CommandLine.h"

namespace froe {

/// Which options the driver accepts.
using Dialect = clang::options::ClangVisibility;

/// The dialect that \p Words choose with --driver-mode, or else \p Default.
Dialect chosenDialect(llvm::ArrayRef<std::string> Words, Dialect Default);

/// How a driver that is given \p Words splits its response files.
llvm::cl::TokenizerCallback
responseFileSyntax(llvm::ArrayRef<std::string> Words, Dialect Default);

/// One option with its values, or one input.
struct DriverArgument {
  /// What it means, under any of its spellings.
  llvm::opt::Option Meaning;
  std::vector<std::string> Values;
  /// As it was written.
  CommandLine Words;

  /// Whether it is one of \p Ids, or in a group that is.
  template <typename... T> bool is(T... Ids) const {
    return (Meaning.matches(Ids) || ...);
  }
};

/// Every word ends up in exactly one argument, in order, even if it is wrong.
std::vector<DriverArgument> parseArguments(llvm::ArrayRef<std::string> Words,
                                           Dialect Spoken);

/// The last of \p Args that is one of \p Ids, or null.
template <typename... T>
const DriverArgument *lastOf(llvm::ArrayRef<DriverArgument> Args, T... Ids) {
  for (const DriverArgument &Arg : llvm::reverse(Args))
    if (Arg.is(Ids...))
      return &Arg;
  return nullptr;
}

} // namespace froe

#endif // FROE_TOOLCHAIN_DRIVERARGUMENTS_H
