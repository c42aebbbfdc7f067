//===- Accessors.h - Brings checked accessors into their loops --*- C++ -*-===//
//
//     T &operator[](size_t i) {
//       if (i >= size) { cerr << "Check failed in " << ...; throw Bad(); }
//       return data[i];
//     }
//
// The message makes this too large to inline, so a loop that uses it hides its
// checks behind calls. Only the paths that return are inlined here. A path that
// fails calls a private copy of the whole accessor, which starts over and fails
// in the same way.
//
// Invariant: starting over is unobservable, because nothing on a path that can
// still return has a side effect, and all of it gives the same result again.
//
// Refused: accessors with loops, side effects, floating-point operations or
// more than a few instructions on those paths; ones that are noinline or may be
// replaced at link time; and any in a loop that would keep another call.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_ACCESSORS_ACCESSORS_H
#define FROE_ACCESSORS_ACCESSORS_H

#include "Support/Compat.h"

#include "llvm/IR/PassManager.h"

namespace froe {

/// `froe-accessors`
struct AccessorsPass : PassBase<AccessorsPass> {
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &AM);
};

} // namespace froe

#endif // FROE_ACCESSORS_ACCESSORS_H
