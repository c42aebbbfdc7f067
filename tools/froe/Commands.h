//===- Commands.h - The subcommands of froe ---------------------*- C++ -*-===//
//
// Each takes the arguments that follow its name and returns the exit status.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_TOOLS_COMMANDS_H
#define FROE_TOOLS_COMMANDS_H

#include "llvm/ADT/ArrayRef.h"

namespace froe {

int optCommand(llvm::ArrayRef<const char *> Args);

} // namespace froe

#endif // FROE_TOOLS_COMMANDS_H
