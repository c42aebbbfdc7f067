//===- Recovery.h - Turning a crash into an error ---------------*- C++ -*-===//
//
// LLVM's bitcode reader and the SPIR-V validator both crash on some damaged
// files. One such file must not take a whole folder down with it.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_OPT_RECOVERY_H
#define FROE_OPT_RECOVERY_H

#include "opt/Job.h"

namespace froe::opt {

/// What \p Work returns, or an error if it crashes. Its memory is then leaked.
/// If it exhausts the stack, the program ends with an error about \p File.
llvm::Expected<Outcome>
runRecovering(llvm::StringRef File,
              llvm::function_ref<llvm::Expected<Outcome>()> Work);

} // namespace froe::opt

#endif // FROE_OPT_RECOVERY_H
