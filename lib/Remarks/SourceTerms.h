//===- SourceTerms.h - IR values as a programmer would say them -*- C++ -*-===//
//
// For messages only: casts are dropped, and "..." stands for what has no name
// in the source, or is too long.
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

/// "the test `i < n`", or "the test at line 7" if that says more.
std::string describeTest(const llvm::Instruction &Branch);

/// The memory that \p Pointer addresses: `*tone`, `in->width`, `rows[y][x]`.
std::string describeLocation(const llvm::Value *Pointer);

/// An address taken apart. A counter among the factors stands for its variable.
struct AddressParts {
  struct Index {
    llvm::SmallVector<const llvm::Value *, 3> Factors;
    int64_t Scale;
  };
  const llvm::Value *Base = nullptr;
  int64_t Constant = 0;
  llvm::SmallVector<Index, 4> Scaled = {};
};
std::string describeLocation(const AddressParts &Address);

/// The array or object that \p Pointer points into: `out`, `rows[y]`.
std::string describeBuffer(const llvm::Value *Pointer);

/// Whether \p V is described by the name of a variable.
bool isNamed(const llvm::Value *V);

/// Whether a description leaves something out.
inline bool isVague(llvm::StringRef Text) { return Text.contains("..."); }

} // namespace froe

#endif // FROE_REMARKS_SOURCETERMS_H
