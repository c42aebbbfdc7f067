//===- Types.cpp - What may be done with the values of a type -------------===//

#include "Spirv/Types.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace froe::spirv {

Types::Types(const Module &M) : M(M) {
  for (const Instruction &I : M.Globals) {
    if (I.Op == spv::OpTypeForwardPointer)
      Infos[I.Operands[0]] = analyze(M.definition(I.Operands[0]));
    else if (I.Result && !I.Type)
      Infos[I.Result] = analyze(I);
  }
}

static bool canComputeWith(const Module &M, const Instruction &Number) {
  uint32_t Width = Number.Operands[0];
  if (Number.Op == spv::OpTypeInt)
    return Width >= 32 || M.hasCapability(Width == 8 ? spv::CapabilityInt8
                                                     : spv::CapabilityInt16);
  bool IsIeee = Number.Operands.size() == 1;
  return IsIeee && (Width >= 32 || M.hasCapability(spv::CapabilityFloat16));
}

TypeInfo Types::analyze(const Instruction &Type) const {
  switch (Type.Op) {
  case spv::OpTypeBool:
    return {.IsData = true, .IsPlain = true};
  case spv::OpTypeInt:
  case spv::OpTypeFloat:
    return {.IsData = true, .IsPlain = canComputeWith(M, Type)};
  case spv::OpTypePointer: {
    bool IsAddress = Type.Operands[0] == spv::StorageClassPhysicalStorageBuffer;
    return {.IsData = IsAddress, .IsPlain = IsAddress};
  }
  case spv::OpTypeVector:
  case spv::OpTypeMatrix:
  case spv::OpTypeArray:
  case spv::OpTypeRuntimeArray:
  case spv::OpTypeStruct:
    return analyzeComposite(Type);
  default:
    return {};
  }
}

TypeInfo Types::analyzeComposite(const Instruction &Type) const {
  TypeInfo Info = {.IsData = true, .IsPlain = true, .Scalars = 0};
  bool IsStruct = Type.Op == spv::OpTypeStruct;
  if (IsStruct)
    Info.Length = Type.Operands.size();
  else if (Type.Op == spv::OpTypeArray)
    Info.Length = constantIndex(Type.Operands[1]).value_or(0);
  else if (Type.Op != spv::OpTypeRuntimeArray)
    Info.Length = Type.Operands[1];

  for (Id PartType : ArrayRef(Type.Operands).take_front(IsStruct ? ~0U : 1)) {
    TypeInfo Part = (*this)[PartType];
    Info.IsData &= Part.IsData;
    Info.IsPlain &= Part.IsPlain;
    Info.HasPinnedMember |= Part.HasPinnedMember;
    Info.Scalars = SaturatingMultiplyAdd(
        Part.Scalars, IsStruct ? 1 : Info.Length, Info.Scalars);
  }
  Info.Scalars = std::max(Info.Scalars, 1U);
  for (const Decoration &D : M.decorations(Type.Result))
    Info.HasPinnedMember |= pinsAccesses(D);
  return Info;
}

Id Types::pointee(Id Pointer) const {
  Id Type = M.definition(Pointer).Type;
  if (!Type || M.definition(Type).Op != spv::OpTypePointer)
    return 0;
  return M.definition(Type).Operands[1];
}

Id Types::part(Id Composite, uint32_t Index) const {
  const Instruction &Type = M.definition(Composite);
  switch (Type.Op) {
  case spv::OpTypeStruct:
    return Index < Type.Operands.size() ? Type.Operands[Index] : 0;
  case spv::OpTypeVector:
  case spv::OpTypeMatrix:
  case spv::OpTypeArray:
  case spv::OpTypeRuntimeArray:
    return Type.Operands[0];
  default:
    return 0;
  }
}

uint64_t Types::scalarsBefore(Id Composite, uint32_t Index) const {
  const Instruction &Type = M.definition(Composite);
  if (Type.Op != spv::OpTypeStruct)
    return uint64_t(Index) * (*this)[part(Composite, Index)].Scalars;
  uint64_t Count = 0;
  for (Id Member : ArrayRef(Type.Operands).take_front(Index))
    Count += (*this)[Member].Scalars;
  return Count;
}

std::optional<uint32_t> Types::constantIndex(Id Value) const {
  const Instruction &I = M.definition(Value);
  if (I.Op != spv::OpConstant && I.Op != spv::OpConstantNull)
    return std::nullopt;
  const Instruction &Type = M.definition(I.Type);
  if (Type.Op != spv::OpTypeInt)
    return std::nullopt;
  if (I.Op == spv::OpConstantNull)
    return 0;
  // Indices are signed, whatever their type says.
  uint32_t SignBit = std::clamp(Type.Operands[0], 1U, 32U) - 1;
  if (I.Operands[0] >> SignBit ||
      any_of(drop_begin(I.Operands), [](uint32_t Word) { return Word != 0; }))
    return std::nullopt;
  return I.Operands[0];
}

static bool pinsAccesses(const Module &M, spv::BuiltIn BuiltIn) {
  switch (BuiltIn) {
  // These change while the shader runs, and old modules do not say so.
  case spv::BuiltInHelperInvocation:
  case spv::BuiltInRayTmaxKHR:
  case spv::BuiltInHitTNV:
  // Merely reading these turns on per-sample shading.
  case spv::BuiltInSampleId:
  case spv::BuiltInSamplePosition:
    return true;
  // Tracing a ray may move the invocation to another subgroup.
  case spv::BuiltInSubgroupSize:
  case spv::BuiltInSubgroupLocalInvocationId:
  case spv::BuiltInSubgroupEqMask:
  case spv::BuiltInSubgroupGeMask:
  case spv::BuiltInSubgroupGtMask:
  case spv::BuiltInSubgroupLeMask:
  case spv::BuiltInSubgroupLtMask:
  case spv::BuiltInSMIDNV:
  case spv::BuiltInWarpIDNV:
    return M.hasCapability(spv::CapabilityRayTracingKHR) ||
           M.hasCapability(spv::CapabilityRayTracingNV);
  default:
    return false;
  }
}

bool Types::pinsAccesses(const Decoration &D) const {
  if (D.kind() == spv::DecorationBuiltIn)
    return spirv::pinsAccesses(M, spv::BuiltIn(D.Words[1]));
  return is_contained(
      {spv::DecorationVolatile, spv::DecorationCoherent, spv::DecorationSample},
      D.kind());
}

} // namespace froe::spirv
