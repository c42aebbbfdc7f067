//===- Memory.h - Where a load or a store goes ------------------*- C++ -*-===//
//
// An access is a variable and a path of indices, however many access chains
// spell it, together with the kind of memory that it lies in:
//
//   %p = OpAccessChain %ubo %int_1
//   %q = OpAccessChain %p %i %uint_2       Constant, %ubo, [1, %i, 2]
//   %v = OpLoad %q
//
// Whatever is not understood is Opaque, and no pass touches it.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_SPIRV_MEMORY_H
#define FROE_SPIRV_MEMORY_H

#include "Spirv/Types.h"

#include "llvm/ADT/DenseSet.h"

namespace froe::spirv {

enum class Storage : uint8_t {
  /// Volatile, coherent, shared with the workgroup, or of unknown origin.
  Opaque,
  /// Never changes: uniforms, push constants, inputs and read-only buffers.
  Constant,
  /// An image or a sampler. Never changes, but a loaded one stays in its block.
  Handle,
  /// A variable of the function.
  Local,
  /// A variable of a caller. Two parameters may point to the same one.
  Parameter,
  /// A global of this invocation, such as a private variable or an output.
  Owned,
  /// A writable buffer. Two bindings may lead to the same one.
  Buffer,
};

/// A constant index, or else the id of an index with this bit added.
constexpr uint32_t DynamicIndex = 1U << 31;

struct Access {
  Storage Kind = Storage::Opaque;
  /// The variable or the parameter.
  Id Root = 0;
  llvm::SmallVector<uint32_t, 4> Path;
  /// How many leading indices select from an array of descriptors.
  unsigned DescriptorDepth = 0;
  /// From this index on, each is a constant that is known to be in range.
  unsigned FixedFrom = 0;
  /// The shader promises that no other variable leads to this memory.
  bool IsRestrict = false;

  bool isFixed() const { return FixedFrom == 0; }
  bool contains(const Access &Other) const;
  /// Whether this is sure not to overlap \p Other, which is of the same kind.
  bool isApartFrom(const Access &Other) const;
};

class Memory {
public:
  explicit Memory(Module &M);

  const Types &types() const { return AllTypes; }
  /// Indices reflect the replacements so far, committed or not.
  Access pointedTo(Id Pointer) const;
  Access accessedBy(const Instruction &LoadOrStore) const;

private:
  Storage storageOf(const Instruction &Root) const;
  void findSharedBindings();

  Module &M;
  Types AllTypes;
  /// The resources whose binding also has a variable that may be written.
  llvm::DenseSet<Id> SharesWritableBinding;
};

} // namespace froe::spirv

#endif // FROE_SPIRV_MEMORY_H
