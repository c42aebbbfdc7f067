//===- Opcodes.cpp - What an instruction may do ---------------------------===//

#include "Spirv/Opcodes.h"

#include "llvm/ADT/StringRef.h"

#include <spirv/unified1/GLSL.std.450.h>

using namespace llvm;

namespace froe::spirv {

static std::string instructionSet(const Module &M, const Instruction &I) {
  return M.definition(I.Operands[0]).string(0);
}

bool isNonSemantic(const Module &M, const Instruction &I) {
  if (I.Op != spv::OpExtInst)
    return false;
  std::string Set = instructionSet(M, I);
  return Set.starts_with("NonSemantic.") || Set == "OpenCL.DebugInfo.100" ||
         Set == "DebugInfo";
}

static Effect effectOfExtended(const Module &M, const Instruction &I) {
  if (instructionSet(M, I) != "GLSL.std.450")
    return isNonSemantic(M, I) ? Effect::Inert : Effect::Fence;
  switch (I.Operands[1]) {
  case GLSLstd450Modf:
  case GLSLstd450Frexp:
    return Effect::Fence; // They store through a pointer.
  case GLSLstd450InterpolateAtCentroid:
  case GLSLstd450InterpolateAtSample:
  case GLSLstd450InterpolateAtOffset:
    return Effect::Removable;
  default:
    return Effect::Pure;
  }
}

Effect effectOf(const Module &M, const Instruction &I) {
  auto IsBetween = [&](spv::Op First, spv::Op Last) {
    return First <= I.Op && I.Op <= Last;
  };
  if (IsBetween(spv::OpVectorExtractDynamic, spv::OpTranspose) ||
      IsBetween(spv::OpConvertFToU, spv::OpQuantizeToF16) ||
      IsBetween(spv::OpSNegate, spv::OpSMulExtended) ||
      IsBetween(spv::OpAny, spv::OpFUnordGreaterThanEqual) ||
      IsBetween(spv::OpShiftRightLogical, spv::OpBitCount))
    return Effect::Pure;
  if (IsBetween(spv::OpSampledImage, spv::OpImageDrefGather) ||
      IsBetween(spv::OpImage, spv::OpImageQuerySamples) ||
      IsBetween(spv::OpDPdx, spv::OpFwidthCoarse))
    return Effect::Removable;
  if (IsBetween(spv::OpLoopMerge, spv::OpUnreachable))
    return Effect::Inert;

  switch (I.Op) {
  case spv::OpAccessChain:
  case spv::OpInBoundsAccessChain:
  case spv::OpBitcast:
  case spv::OpCopyLogical:
    return Effect::Pure;
  case spv::OpArrayLength:
  case spv::OpPhi:
  case spv::OpUndef:
  case spv::OpVariable:
    return Effect::Removable;
  case spv::OpLine:
  case spv::OpNoLine:
  case spv::OpNop:
    return Effect::Inert;
  case spv::OpLoad:
  case spv::OpStore:
    return Effect::Access;
  case spv::OpExtInst:
    return effectOfExtended(M, I);
  default:
    return Effect::Fence;
  }
}

/// Whether \p D says only how a value is computed, or what holds of it
/// anywhere.
static bool leavesUsesFree(const Decoration &D) {
  return is_contained(
      {spv::DecorationRelaxedPrecision, spv::DecorationNonUniform,
       spv::DecorationNoContraction, spv::DecorationFPFastMathMode,
       spv::DecorationNoSignedWrap, spv::DecorationNoUnsignedWrap,
       spv::DecorationSaturatedConversion, spv::DecorationAlignment,
       spv::DecorationMaxByteOffset},
      D.kind());
}

bool isTied(const Module &M, Id Value) {
  // Those of a constant or a parameter describe the module's interface.
  return M.definition(Value).Parent &&
         !all_of(M.decorations(Value), leavesUsesFree);
}

bool isAnnotation(const Instruction &I) {
  return is_contained({spv::OpName, spv::OpMemberName, spv::OpDecorate,
                       spv::OpDecorateId, spv::OpDecorateString,
                       spv::OpMemberDecorate, spv::OpMemberDecorateString,
                       spv::OpGroupDecorate, spv::OpGroupMemberDecorate},
                      I.Op);
}

bool mayNotContinue(const Instruction &I) {
  // An instruction of an extension may do anything, as OpTerminateRayNV does.
  constexpr unsigned FirstExtensionOpcode = 4096;
  return I.Op == spv::OpFunctionCall || I.Op >= FirstExtensionOpcode;
}

} // namespace froe::spirv
