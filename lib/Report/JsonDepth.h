//===- JsonDepth.h - Refusing JSON that is nested too deeply ----*- C++ -*-===//

#ifndef FROE_REPORT_JSONDEPTH_H
#define FROE_REPORT_JSONDEPTH_H

#include "llvm/Support/Error.h"

namespace froe::report {

/// json::parse() recurses for each bracket, and can exhaust the stack. Call
/// this first on any text from outside.
llvm::Error checkJsonDepth(llvm::StringRef Text);

} // namespace froe::report

#endif // FROE_REPORT_JSONDEPTH_H
