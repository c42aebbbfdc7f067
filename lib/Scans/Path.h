//===- Path.h - The way that most iterations take ---------------*- C++ -*-===//

#ifndef FROE_SCANS_PATH_H
#define FROE_SCANS_PATH_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace llvm {
class BasicBlock;
class Instruction;
class Loop;
class LoopInfo;
class TargetLibraryInfo;
} // namespace llvm

namespace froe::scans {

/// Part of a loop's body, from the header to the latch. Its only effects are
/// plain stores and square roots, and every way through it performs each store.
/// Any choice of path is right: a poor one only makes groups fail.
struct Path {
  /// In an order in which every edge but the back edge leads forward.
  llvm::SmallVector<llvm::BasicBlock *> Blocks;
  llvm::DenseSet<std::pair<llvm::BasicBlock *, llvm::BasicBlock *>> Edges;
  /// The blocks of the likeliest way through, and those of every way.
  llvm::DenseSet<llvm::BasicBlock *> Likeliest, Unconditional;
};

/// The likeliest way through \p L, and if \p WithDetours, the ways beside it
/// that store nothing.
std::optional<Path> findPath(llvm::Loop &L, const llvm::LoopInfo &LI,
                             const llvm::TargetLibraryInfo &TLI,
                             bool WithDetours);

/// Whether \p I calls the library's `sqrt`, which may set `errno`.
bool isRoot(const llvm::Instruction &I, const llvm::TargetLibraryInfo &TLI);

} // namespace froe::scans

#endif // FROE_SCANS_PATH_H
