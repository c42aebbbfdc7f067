//===- Marks.h - What one transform tells the next --------------*- C++ -*-===//

#ifndef FROE_UTILS_MARKS_H
#define FROE_UTILS_MARKS_H

#include "llvm/ADT/StringRef.h"

namespace froe {

/// Metadata on a branch that Froe has made, whose weights would pass it off as
/// a check of the program's.
constexpr llvm::StringLiteral OwnTestMark = "froe.test";

} // namespace froe

#endif // FROE_UTILS_MARKS_H
