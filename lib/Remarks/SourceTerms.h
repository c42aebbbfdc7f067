//===- SourceTerms.h - IR values as a programmer would say them -*- C++ -*-===//
//
// For messages only: casts are dropped, and long expressions end in "...".
//
//===----------------------------------------------------------------------===//

#ifndef FROE_REMARKS_SOURCETERMS_H
#define FROE_REMARKS_SOURCETERMS_H

#include "llvm/IR/InstrTypes.h"

#include <string>

namespace froe {

/// An expression or a compare: `x + 1 < in->width`.
std::string describe(const llvm::Value *V);

/// The same, in parentheses if it binds less tightly than a product.
std::string describeOperand(const llvm::Value *V);

std::string describeCompare(llvm::CmpInst::Predicate Pred,
                            const llvm::Value *Left, const llvm::Value *Right);

/// The memory that \p Pointer addresses: `*tone`, `in->width`, `rows[y][x]`.
std::string describeLocation(const llvm::Value *Pointer);

/// The array or object that \p Pointer points into: `out`, `rows[y]`.
std::string describeBuffer(const llvm::Value *Pointer);

/// Whether \p V is described by the name of a variable.
bool isNamed(const llvm::Value *V);

/// What \p V is a cast of, in any of LLVM's spellings; otherwise \p V.
const llvm::Value *uncast(const llvm::Value *V);

/// The value of a constant that the source probably had as an `int`.
std::optional<int64_t> smallConstant(const llvm::Value *V);

} // namespace froe

#endif // FROE_REMARKS_SOURCETERMS_H
