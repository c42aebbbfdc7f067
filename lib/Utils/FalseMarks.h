//===- FalseMarks.h - Marks that a simpler loop must not keep ---*- C++ -*-===//
//
// In C a store may change the type of its memory, and a reference may outlive
// its object. LLVM trusts type tags and `dereferenceable` all the same, and
// would act on them in a copy of a loop that it finds easier than the original.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_UTILS_FALSEMARKS_H
#define FROE_UTILS_FALSEMARKS_H

#include "Analysis/LoopFacts.h"
#include "Utils/Cloning.h"

#include "llvm/ADT/SetVector.h"

namespace froe {

struct FalseMarks {
  /// Stores that only a type tag parts from another access.
  llvm::SmallSetVector<llvm::Instruction *, 2> Untyped;
  /// Objects of conditional loads that may have been freed.
  llvm::SmallSetVector<llvm::Value *, 2> MayDangle;
};

FalseMarks findFalseMarks(const LoopFacts &Facts);
void dropFalseMarks(const FalseMarks &Marks, const BlockCopy &From);

} // namespace froe

#endif // FROE_UTILS_FALSEMARKS_H
