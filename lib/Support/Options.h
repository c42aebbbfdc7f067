//===- Options.h - What a user can switch -----------------------*- C++ -*-===//

#ifndef FROE_SUPPORT_OPTIONS_H
#define FROE_SUPPORT_OPTIONS_H

#include "llvm/Support/Error.h"

#include <climits>

namespace llvm {
class Function;
} // namespace llvm

namespace froe {

enum class GepLowering { Off, Integers, Bytes };

struct Options {
  /// The four kinds of assumption that a steady loop may rest on.
  bool Range = true;
  bool Invariant = true;
  bool Memory = true;
  bool Carried = true;
  /// Reuse values that earlier iterations loaded, stored or computed.
  bool Reuse = true;
  /// Remove and merge guards outside steady loops.
  bool Guards = true;
  /// Run several iterations of an outer loop together.
  bool Lanes = true;
  /// Test groups of iterations at once, where their exits depend on data.
  bool Scans = true;
  /// Let such groups read memory that the program might not, within a page.
  bool ReadAhead = true;
  /// Copy nests for small counts and strides, and simplify loops over channels.
  bool Small = true;
  /// Cut loops where their conditions turn.
  bool Regions = true;
  /// Multiply where a loop divides by an invariant.
  bool Division = true;
  /// Respell loops that LLVM would vectorize badly.
  bool Assist = true;
  /// How many instructions Froe may add for one loop nest.
  unsigned Growth = 2000;
  /// How many steps the analysis of one loop may take.
  unsigned Steps = 2000000;
  /// Keep every removed condition and hoisted load as an assertion.
  bool Verify = false;
  /// Transform whatever is legal, whether or not it pays.
  bool Force = false;
  /// If not zero, the fewest iterations for which a steady loop is entered.
  unsigned MinTrips = 0;
  /// How many transformations may happen in one module.
  unsigned Bisect = UINT_MAX;
  /// What replaces every getelementptr at the end of the pipeline.
  GepLowering LowerGep = GepLowering::Off;
};

const Options &options();

/// Applies one option, written as on a command line: "-froe-growth=500".
llvm::Error setOption(llvm::StringRef Word);

/// Whether the source asked Froe to leave \p F alone.
bool isOptedOut(const llvm::Function &F);

/// Counts one transformation, and says whether bisection lets it happen.
bool shouldTransform();

/// Starts the count again, for a new pipeline on this thread.
void restartBisection();

} // namespace froe

#endif // FROE_SUPPORT_OPTIONS_H
