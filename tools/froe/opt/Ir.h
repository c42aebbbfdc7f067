//===- Ir.h - Optimizing LLVM IR --------------------------------*- C++ -*-===//

#ifndef FROE_OPT_IR_H
#define FROE_OPT_IR_H

#include "opt/Job.h"

namespace froe::opt {

/// Replaces \p Bytes, which hold text or bitcode, with the result of \p Passes,
/// or of -O3 with Froe if there are none. Counts loads and stores.
llvm::Expected<Outcome> optimizeIr(llvm::StringRef Name, llvm::StringRef Passes,
                                   bool AsText, std::string &Bytes);

} // namespace froe::opt

#endif // FROE_OPT_IR_H
