//===- Perf.h - Reading what perf has recorded ------------------*- C++ -*-===//

#ifndef FROE_TOOLS_PERF_H
#define FROE_TOOLS_PERF_H

#include "Report/Report.h"

namespace froe {

/// Whether \p Contents start as a perf.data does.
bool isPerfData(llvm::StringRef Contents);

enum class PerfDetail { Functions, Lines };

/// One sample for each address in \p Path, weighted by the first event that was
/// recorded. Warns of what makes lines unavailable.
llvm::Expected<std::vector<report::Sample>> readPerfData(llvm::StringRef Path,
                                                         PerfDetail Wanted);

} // namespace froe

#endif // FROE_TOOLS_PERF_H
