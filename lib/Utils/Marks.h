//===- Marks.h - What one transform tells the next --------------*- C++ -*-===//

#ifndef FROE_UTILS_MARKS_H
#define FROE_UTILS_MARKS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Instruction;
class Loop;
class MDNode;
} // namespace llvm

namespace froe {

/// Metadata on a branch that Froe has made, whose weights would pass it off as
/// a check of the program's.
constexpr llvm::StringLiteral OwnTestMark = "froe.test";

/// On a loop that must get no steady copy.
constexpr llvm::StringLiteral PieceMark = "froe.piece";
/// On the steady loop itself, among the pieces of a loop.
constexpr llvm::StringLiteral SteadyLoopMark = "froe.steady";
/// On a loop that stays behind for short runs, and must get no more copies.
constexpr llvm::StringLiteral ShortMark = "froe.short";
/// On a loop that is to get lanes once a steady copy has lost its borders.
constexpr llvm::StringLiteral WantsLanesMark = "froe.wants.lanes";
/// On a loop that must get no lanes.
constexpr llvm::StringLiteral NoLanesMark = "froe.no.lanes";

/// Whether \p L or a loop inside it is a piece of a loop that was split.
bool hasPieces(const llvm::Loop &L);

/// Gives the loop whose latch ends in \p Latch an identity of its own, with the
/// properties of \p Original, if there is one, and with \p Marks.
void markLoop(llvm::Instruction &Latch, llvm::MDNode *Original,
              llvm::ArrayRef<llvm::StringRef> Marks);

/// Whether the marks of \p L let it be where the program spends its time.
bool mayRunLong(const llvm::Loop &L);

} // namespace froe

#endif // FROE_UTILS_MARKS_H
