//===- Limits.h - The scalar code around groups -----------------*- C++ -*-===//

#ifndef FROE_SCANS_LIMITS_H
#define FROE_SCANS_LIMITS_H

#include "Scans/Plan.h"
#include "Utils/Hiding.h"

#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/IR/IRBuilder.h"

namespace froe::scans {

using Builder = llvm::IRBuilder<llvm::InstSimplifyFolder>;

/// Emits the values that have a form, for one entry into the groups. No result
/// is poison. Counts and iteration numbers are unsigned, of 64 bits.
class Scalars {
public:
  Scalars(const Plan &P, Builder &B) : P(P), B(B) {}

  /// Says what a phi of the header is in iteration zero.
  void define(llvm::PHINode *Phi, llvm::Value *V) { First[Phi] = frozen(B, V); }
  /// \p V in iteration zero. It is emitted where it is first asked for.
  llvm::Value *first(llvm::Value *V);
  /// \p Start after \p Iterations steps of \p Step.
  llvm::Value *advance(llvm::Value *Start, int64_t Step,
                       llvm::Value *Iterations);
  llvm::Value *at(llvm::Value *V, llvm::Value *Iteration) {
    return advance(first(V), P.formOf(V).Step, Iteration);
  }

  /// For how many iterations, at the least, each of these allows groups.
  llvm::Value *count(const Limit &Own);
  llvm::Value *count(const Hazard &H);
  llvm::Value *room(const Stream &S);

private:
  llvm::Value *asInteger(llvm::Value *V);
  llvm::Value *steps(llvm::Value *Holds, llvm::Value *Distance, int64_t Step);

  const Plan &P;
  Builder &B;
  llvm::DenseMap<llvm::Value *, llvm::Value *> First;
};

} // namespace froe::scans

#endif // FROE_SCANS_LIMITS_H
