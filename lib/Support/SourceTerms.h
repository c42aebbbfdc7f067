//===- SourceTerms.h - IR values as a programmer would say them -*- C++ -*-===//
//
// For messages only: casts are dropped, and long expressions end in "...".
//
//===----------------------------------------------------------------------===//

#ifndef FROE_SUPPORT_SOURCETERMS_H
#define FROE_SUPPORT_SOURCETERMS_H

#include <string>

namespace llvm {
class Value;
} // namespace llvm

namespace froe {

/// An expression or a compare: `x + 1 < in->width`.
std::string describe(const llvm::Value *V);

/// The memory that \p Pointer addresses: `*tone`, `in->width`, `rows[y][x]`.
std::string describeLocation(const llvm::Value *Pointer);

/// The array or object that \p Pointer points into: `out`, `rows[y]`.
std::string describeBuffer(const llvm::Value *Pointer);

} // namespace froe

#endif // FROE_SUPPORT_SOURCETERMS_H
