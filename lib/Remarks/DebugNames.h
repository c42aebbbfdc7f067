//===- DebugNames.h - Variables and members from debug info -----*- C++ -*-===//

#ifndef FROE_REMARKS_DEBUGNAMES_H
#define FROE_REMARKS_DEBUGNAMES_H

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace llvm {
class DICompositeType;
class DIDerivedType;
class DILocalVariable;
class DILocation;
class DIType;
class PHINode;
class Value;
} // namespace llvm

namespace froe {

struct Variable {
  llvm::StringRef Name;
  const llvm::DIType *Type = nullptr;
  /// Where the value lies in the variable, if it is only a part of it.
  std::optional<int64_t> PartOffset;
  /// The name is an inlined callee's, and the value was computed by its caller.
  bool Borrowed = false;
  const llvm::DILocalVariable *Declaration = nullptr;
};

/// The variable that holds \p V, from the least deeply inlined function.
std::optional<Variable> variableHolding(const llvm::Value *V);

/// A variable that differs from \p V by at most a constant, or "".
llvm::StringRef nameNear(const llvm::Value *V);

/// A value that is a loop's variable plus a constant, in the loop's body.
struct NamedCounter {
  const llvm::PHINode *Phi;
  llvm::StringRef Name;
  int64_t Addend;
};
/// LLVM may count with `i + 1` where the source has `i`.
std::optional<NamedCounter> asNamedCounter(const llvm::Value *V);

/// Whether \p V is in a module that was compiled from Fortran.
bool isFortran(const llvm::Value *V);

/// The global or stack variable whose address \p V is.
std::optional<Variable> variableAt(const llvm::Value *V);

/// \p Type without typedefs and qualifiers. Null stays null.
const llvm::DIType *unqualified(const llvm::DIType *Type);

/// The size of \p Type in bytes, or 0 if it is unknown.
int64_t sizeOf(const llvm::DIType *Type);

/// The member or base of \p Record that covers byte \p Offset. If \p Indexed,
/// a variable is yet to be added to the offset, so the nearest array is meant.
const llvm::DIDerivedType *memberAt(const llvm::DICompositeType &Record,
                                    int64_t Offset, bool Indexed);

/// How many inlined calls \p Location is inside.
unsigned inlineDepth(const llvm::DILocation *Location);

/// The place from which the C++ or Rust standard library was called, if
/// \p Location is inlined from there; otherwise \p Location, which may be null.
llvm::DILocation *outsideLibrary(llvm::DILocation *Location);

/// Whether \p Name belongs to a compiler or a standard library.
bool isReserved(llvm::StringRef Name);

} // namespace froe

#endif // FROE_REMARKS_DEBUGNAMES_H
