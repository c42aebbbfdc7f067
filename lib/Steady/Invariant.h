//===- Invariant.h - What does not change while a loop runs -----*- C++ -*-===//
//
// A condition on fixed values, such as `y > 0` in the loop over x, is a window
// with no step: the entry tests it once, with all the others. A run-time stride
// is assumed to be the element size in the same way.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_INVARIANT_H
#define FROE_STEADY_INVARIANT_H

#include "Access/Access.h"

namespace froe {

class DryRun;

class InvariantAssumptions {
public:
  explicit InvariantAssumptions(DryRun &Run) : Run(Run) {}
  void restart();
  void finish();

  /// \p Condition is fixed.
  bool assume(const Form &Condition, bool Truth);

private:
  DryRun &Run;
};

/// The run-time strides among \p Accesses that are probably the element size,
/// with the value that would make them so.
std::map<SymbolId, int64_t> likelyStrides(llvm::ArrayRef<Access> Accesses,
                                          const SymbolTable &Symbols,
                                          SymbolId Iteration);

} // namespace froe

#endif // FROE_STEADY_INVARIANT_H
