//===- Dereferenceable.h - Marks that a free has made false -----*- C++ -*-===//
//
// clang marks a reference `dereferenceable`, and LLVM takes that to hold even
// after `delete`. A load under a condition may be safe from that mistake only
// until Froe simplifies the code around it, so Froe takes the mark away.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_UTILS_DEREFERENCEABLE_H
#define FROE_UTILS_DEREFERENCEABLE_H

namespace llvm {
class Value;
} // namespace llvm

namespace froe {

void forgetDereferenceability(llvm::Value *Object);

} // namespace froe

#endif // FROE_UTILS_DEREFERENCEABLE_H
