//===- TripCount.h - A loop's count, ahead of the loop ----------*- C++ -*-===//

#ifndef FROE_UTILS_TRIPCOUNT_H
#define FROE_UTILS_TRIPCOUNT_H

namespace llvm {
class Instruction;
class Loop;
class SCEV;
class ScalarEvolution;
class Value;
} // namespace llvm

namespace froe {

/// Whether \p S can be computed before \p At without a trap.
bool canExpandAt(const llvm::SCEV *S, const llvm::Instruction &At,
                 llvm::ScalarEvolution &SE);

/// Whether the preheader of \p L can compute \p Count, one of its exit counts.
bool canExpandLast(const llvm::Loop &L, const llvm::SCEV *Count,
                   llvm::ScalarEvolution &SE);

/// Computes it there, in 64 bits. It is frozen, since an earlier exit may have
/// kept the loop from looking at a poison bound.
llvm::Value *expandLast(const llvm::Loop &L, const llvm::SCEV *Count,
                        llvm::ScalarEvolution &SE);

} // namespace froe

#endif // FROE_UTILS_TRIPCOUNT_H
