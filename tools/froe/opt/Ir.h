//===- Ir.h - Optimizing LLVM IR --------------------------------*- C++ -*-===//

#ifndef FROE_OPT_IR_H
#define FROE_OPT_IR_H

#include "opt/Job.h"

namespace froe::opt {

/// Replaces \p Bytes, which hold text or bitcode, with the result of the job's
/// passes, or of -O3 with Froe if there are none. Counts loads and stores.
llvm::Expected<Outcome> optimizeIr(const Job &J, std::string &Bytes);

} // namespace froe::opt

#endif // FROE_OPT_IR_H
