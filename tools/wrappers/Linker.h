//===- Linker.h - Getting Froe into a link ----------------------*- C++ -*-===//

#ifndef FROE_WRAPPERS_LINKER_H
#define FROE_WRAPPERS_LINKER_H

#include "toolchain/DriverArguments.h"
#include "toolchain/Installation.h"

namespace froe {

/// What a command needs so that Froe runs on the bitcode that it links. With
/// ThinLTO, loops are optimized nowhere else.
struct LinkPlan {
  /// For the driver. Empty if nothing is linked, or if no linker will do.
  CommandLine Flags;
  /// The flags put lld in the place of the linker that the driver would run.
  bool ReplacesLinker = false;
  /// What the user should hear if the link is made without the flags, if
  /// anything is lost by that.
  std::string Warning;
};

/// Plans for \p Command, a driver and the user's arguments, which are \p Args.
llvm::Expected<LinkPlan> planLink(const CommandLine &Command,
                                  llvm::ArrayRef<DriverArgument> Args,
                                  Dialect Spoken, const Plugin &Froe);

} // namespace froe

#endif // FROE_WRAPPERS_LINKER_H
