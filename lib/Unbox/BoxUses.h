//===- BoxUses.h - Where the pointers to a loop's boxes go ------*- C++ -*-===//
//
// Reuse gives a new box the address of an old one. Two things could tell:
//
//     next = malloc(8); free(state); state = next;
//     changes += (uintptr_t)state != last; last = (uintptr_t)state;
//
// sees the address of both, which were alive together and so must differ. And
// an access whose type tag said that it could not touch the other box now can.
// So every pointer that is derived from a box must be in sight.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_UNBOX_BOXUSES_H
#define FROE_UNBOX_BOXUSES_H

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace llvm {
class CallBase;
class Instruction;
class TargetLibraryInfo;
class Value;
} // namespace llvm

namespace froe {

/// The users of every pointer that is derived from \p Boxes, which are the
/// values that \p Release may release. Nothing, if the program can learn the
/// address of a box that \p Release releases, or keep a copy of its pointer.
/// \p New is the box that takes the released one's place.
std::optional<llvm::SmallVector<llvm::Instruction *>>
findUsersOfPrivateBoxes(const llvm::SmallSetVector<llvm::Value *, 8> &Boxes,
                        llvm::CallBase &Release, const llvm::Value &New,
                        const llvm::TargetLibraryInfo &TLI);

} // namespace froe

#endif // FROE_UNBOX_BOXUSES_H
