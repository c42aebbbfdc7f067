//===- Effects.h - What alias analysis does not say -------------*- C++ -*-===//
//
// Alias analysis tells whether an instruction reads or writes a location. To
// move an access or repeat a computation, a transform must also know whether
// the instruction frees that location, hands it to another thread, returns
// twice, or gives another result the second time. Every transform asks here.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_ANALYSIS_EFFECTS_H
#define FROE_ANALYSIS_EFFECTS_H

#include "llvm/ADT/SmallVector.h"

namespace llvm {
class AAResults;
class BasicBlock;
class Function;
class Instruction;
class MemoryLocation;
class TargetLibraryInfo;
class TargetTransformInfo;
class Value;
} // namespace llvm

namespace froe {

/// Whether \p I may unwind, or never finish.
bool mayNotContinue(const llvm::Instruction &I);

/// Whether \p I may free or unmap memory, or let another thread do so.
bool mayFree(const llvm::Instruction &I);

/// Whether the object of \p Pointer, which was alive where it was defined,
/// still is each time that control reaches the top of \p At. A
/// `dereferenceable` attribute says nothing about that.
bool staysAllocated(const llvm::Value *Pointer, const llvm::BasicBlock &At);

/// The objects of \p Pointer that are marked `dereferenceable`, though they may
/// have been freed by the top of \p At.
llvm::SmallVector<llvm::Value *, 1> danglingObjects(const llvm::Value *Pointer,
                                                    const llvm::BasicBlock &At);

/// Whether \p I may let another thread access \p Location, as unlocking a mutex
/// does even if it touches only the mutex.
bool mayShare(const llvm::Instruction &I, const llvm::MemoryLocation &Location,
              llvm::AAResults &AA, const llvm::TargetLibraryInfo &TLI);

/// Whether \p I is a call such as `setjmp`.
bool mayReturnTwice(const llvm::Instruction &I);
bool mayReturnTwice(const llvm::Function &F);

/// Whether two evaluations of \p I on equal operands give equal results,
/// leaving memory and the payloads of NaNs aside. That is not so for `freeze`,
/// for `llvm.fmuladd`, which only one of them may fuse, or under fast-math.
bool isRepeatable(const llvm::Instruction &I);

/// Whether \p V is neither undef nor poison wherever it is computed.
bool isWellDefined(const llvm::Value *V);

/// Whether \p F keeps floats in x87 registers. Those quiet a signalling NaN and
/// have extra precision, so moving a float out of memory can change it.
bool usesX87(const llvm::Function &F, const llvm::TargetTransformInfo &TTI);

} // namespace froe

#endif // FROE_ANALYSIS_EFFECTS_H
