//===- Types.h - What may be done with the values of a type -----*- C++ -*-===//

#ifndef FROE_SPIRV_TYPES_H
#define FROE_SPIRV_TYPES_H

#include "Spirv/Module.h"

#include <optional>

namespace froe::spirv {

struct TypeInfo {
  /// Made of numbers, unlike an image, a sampler or a ray query, so a value can
  /// be used in another block than its own.
  bool IsData = false;
  /// Data that a phi, an extract and an insert accept. That leaves out 8- and
  /// 16-bit numbers where the module may only load and store them.
  bool IsPlain = false;
  /// Some member is decorated so that each access to it must stay.
  bool HasPinnedMember = false;
  /// How many parts an index can select, or zero if that is not known.
  uint32_t Length = 0;
  /// How many scalars a value has in all. Saturates.
  uint32_t Scalars = 1;
};

class Types {
public:
  explicit Types(const Module &M);

  TypeInfo operator[](Id Type) const { return Infos.lookup(Type); }
  /// The type that \p Pointer, a value, points to; zero if it has none.
  Id pointee(Id Pointer) const;
  /// The type of part \p Index of \p Composite; zero if it has no parts.
  Id part(Id Composite, uint32_t Index) const;
  /// How many scalars of \p Composite come before its part \p Index.
  uint64_t scalarsBefore(Id Composite, uint32_t Index) const;
  /// The value of \p Value, if it is an integer constant and not negative.
  std::optional<uint32_t> constantIndex(Id Value) const;
  /// Whether \p D forbids merging, moving and removing accesses.
  bool pinsAccesses(const Decoration &D) const;

private:
  TypeInfo analyze(const Instruction &Type) const;
  TypeInfo analyzeComposite(const Instruction &Type) const;

  const Module &M;
  llvm::DenseMap<Id, TypeInfo> Infos;
};

} // namespace froe::spirv

#endif // FROE_SPIRV_TYPES_H
