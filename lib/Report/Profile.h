//===- Profile.h - Where a program spends its time --------------*- C++ -*-===//

#ifndef FROE_REPORT_PROFILE_H
#define FROE_REPORT_PROFILE_H

#include "Report/Report.h"

namespace froe::report {

/// Gives each loop of \p R its share of \p Samples, in place of any earlier
/// one. Returns whether any loop has a share.
bool attribute(Report &R, llvm::ArrayRef<Sample> Samples,
               llvm::StringRef Measure);

} // namespace froe::report

#endif // FROE_REPORT_PROFILE_H
