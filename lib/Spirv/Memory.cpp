//===- Memory.cpp - Where a load or a store goes --------------------------===//

#include "Spirv/Memory.h"

#include "Spirv/Opcodes.h"
#include "Support/Compat.h"

using namespace llvm;

namespace froe::spirv {

bool Access::contains(const Access &Other) const {
  return Root == Other.Root &&
         ArrayRef(Other.Path).take_front(Path.size()) == ArrayRef(Path);
}

bool Access::isApartFrom(const Access &Other) const {
  if (Root != Other.Root)
    return IsRestrict || Other.IsRestrict;
  size_t Shared = std::min(Path.size(), Other.Path.size());
  for (size_t Depth = 0; Depth < Shared; ++Depth) {
    if (Path[Depth] == Other.Path[Depth])
      continue;
    // Two descriptors of one array may be views of one buffer, at any offset.
    if (Depth < DescriptorDepth)
      return false;
    if (!((Path[Depth] | Other.Path[Depth]) & DynamicIndex))
      return true;
  }
  return false;
}

Memory::Memory(Module &M) : M(M), AllTypes(M) { findSharedBindings(); }

static bool isArray(const Instruction &Type) {
  return Type.Op == spv::OpTypeArray || Type.Op == spv::OpTypeRuntimeArray;
}

/// Looks through arrays of descriptors.
static Id resourceType(const Module &M, Id Type) {
  while (isArray(M.definition(Type)))
    Type = M.definition(Type).Operands[0];
  return Type;
}

static spv::StorageClass storageClass(const Module &M, const Instruction &I) {
  return spv::StorageClass(M.definition(I.Type).Operands[0]);
}

static bool isUniformBlock(const Module &M, const Types &T,
                           const Instruction &Variable) {
  return Variable.Op == spv::OpVariable &&
         storageClass(M, Variable) == spv::StorageClassUniform &&
         !M.findDecoration(resourceType(M, T.pointee(Variable.Result)),
                           spv::DecorationBufferBlock);
}

void Memory::findSharedBindings() {
  DenseMap<std::pair<uint64_t, uint64_t>, SmallVector<Id, 1>> Bound;
  for (const Instruction &I : M.Globals) {
    const Decoration *Set =
        M.findDecoration(I.Result, spv::DecorationDescriptorSet);
    const Decoration *Slot = M.findDecoration(I.Result, spv::DecorationBinding);
    if (I.Type && Slot)
      Bound[{Set ? Set->Words[1] : 0, Slot->Words[1]}].push_back(I.Result);
  }
  auto MayBeWritten = [&](Id Variable) {
    return !M.findDecoration(Variable, spv::DecorationNonWritable) &&
           !isUniformBlock(M, AllTypes, M.definition(Variable));
  };
  for (const auto &[Binding, Variables] : Bound)
    if (Variables.size() > 1 && any_of(Variables, MayBeWritten))
      insertRange(SharesWritableBinding, Variables);
}

/// The kind of memory at \p Root, where every buffer still counts as writable.
Storage Memory::storageOf(const Instruction &Root) const {
  Id Pointee = AllTypes.pointee(Root.Result);
  bool IsVariable = Root.Op == spv::OpVariable;
  if (!Pointee || (!IsVariable && Root.Op != spv::OpFunctionParameter))
    return Storage::Opaque;
  spv::StorageClass Class = storageClass(M, Root);
  bool IsData = AllTypes[Pointee].IsData;
  if (Class == spv::StorageClassUniformConstant)
    return IsData && IsVariable ? Storage::Constant : Storage::Handle;
  if (!IsData)
    return Storage::Opaque;
  if (Class == spv::StorageClassFunction)
    return IsVariable ? Storage::Local : Storage::Parameter;
  if (!IsVariable)
    return Storage::Opaque;

  switch (Class) {
  case spv::StorageClassInput:
  case spv::StorageClassPushConstant:
  case spv::StorageClassShaderRecordBufferKHR:
    return Storage::Constant;
  case spv::StorageClassPrivate:
  case spv::StorageClassOutput:
  case spv::StorageClassRayPayloadKHR:
  case spv::StorageClassIncomingRayPayloadKHR:
  case spv::StorageClassCallableDataKHR:
  case spv::StorageClassIncomingCallableDataKHR:
  case spv::StorageClassHitAttributeKHR:
    return M.findDecoration(Root.Result, spv::DecorationAliased)
               ? Storage::Opaque
               : Storage::Owned;
  case spv::StorageClassUniform:
  case spv::StorageClassStorageBuffer:
    return Storage::Buffer;
  default:
    return Storage::Opaque;
  }
}

namespace {

/// What the decorations of a variable, and of the members on a path, say.
struct Qualifiers {
  void add(const Module &M, const Types &T, Id Target, uint32_t Member) {
    for (const Decoration &D : M.decorations(Target))
      if (D.Member == Member) {
        IsPinned |= T.pinsAccesses(D);
        IsReadOnly |= D.kind() == spv::DecorationNonWritable;
        IsAliased |= D.kind() == spv::DecorationAliased;
        IsRestrict |= D.kind() == spv::DecorationRestrict;
      }
  }

  bool IsPinned = false, IsReadOnly = false, IsAliased = false,
       IsRestrict = false;
};

} // namespace

Access Memory::pointedTo(Id Pointer) const {
  SmallVector<Id, 4> Indices;
  const Instruction *Root = &M.definition(Pointer);
  for (; isAccessChain(*Root); Root = &M.definition(Root->Operands[0]))
    append_range(Indices, reverse(drop_begin(Root->Operands)));

  Access A;
  A.Kind = storageOf(*Root);
  A.Root = Root->Result;
  if (A.Kind == Storage::Opaque)
    return {};
  Qualifiers Is;
  Is.add(M, AllTypes, A.Root, Decoration::NoMember);

  Id Type = AllTypes.pointee(A.Root);
  bool InDescriptors = A.Kind == Storage::Buffer;
  for (Id Index : reverse(Indices)) {
    Index = M.resolve(Index);
    std::optional<uint32_t> Constant = AllTypes.constantIndex(Index);
    uint32_t Length = AllTypes[Type].Length;
    if (Constant && Length && *Constant >= Length)
      Constant.reset();
    A.Path.push_back(Constant.value_or(Index | DynamicIndex));
    if (!Constant || !Length)
      A.FixedFrom = A.Path.size();
    InDescriptors &= isArray(M.definition(Type));
    A.DescriptorDepth += InDescriptors;
    Is.add(M, AllTypes, Type, A.Path.back());
    Type = AllTypes.part(Type, A.Path.back());
    if (!Type)
      return {};
  }

  if (Is.IsPinned || AllTypes[Type].HasPinnedMember)
    return {};
  if (Is.IsAliased || SharesWritableBinding.contains(A.Root))
    return A;
  A.IsRestrict = Is.IsRestrict;
  if (A.Kind == Storage::Buffer &&
      (Is.IsReadOnly || isUniformBlock(M, AllTypes, *Root)))
    A.Kind = Storage::Constant;
  return A;
}

Access Memory::accessedBy(const Instruction &LoadOrStore) const {
  const uint32_t Harmless =
      spv::MemoryAccessAlignedMask | spv::MemoryAccessNontemporalMask;
  bool IsLoad = LoadOrStore.Op == spv::OpLoad;
  if (isTied(M, IsLoad ? LoadOrStore.Result : LoadOrStore.Operands[1]))
    return {};
  unsigned MaskSlot = IsLoad ? 1 : 2;
  if (MaskSlot < LoadOrStore.Operands.size() &&
      LoadOrStore.Operands[MaskSlot] & ~Harmless)
    return {};
  return pointedTo(LoadOrStore.Operands[0]);
}

} // namespace froe::spirv
