//===- CargoReport.h - Building a cargo project for its remarks -*- C++ -*-===//

#ifndef FROE_TOOLS_CARGOREPORT_H
#define FROE_TOOLS_CARGOREPORT_H

#include "Report/Report.h"
#include "toolchain/Process.h"

namespace froe {

/// Runs `cargo build` with \p Args. \p Cargo is the program and its toolchain,
/// and the environment already has it use Froe's rustc.
llvm::Expected<report::Report> reportOnCargo(CommandLine Cargo,
                                             const CommandLine &Args);

/// `froe cargo report`, with the words that follow it.
int cargoReportCommand(const CommandLine &Cargo,
                       llvm::ArrayRef<const char *> Args);

} // namespace froe

#endif // FROE_TOOLS_CARGOREPORT_H
