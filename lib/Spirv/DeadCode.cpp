//===- DeadCode.cpp - Remove what nothing needs ---------------------------===//
//
// Mark and sweep, from the instructions that have effects:
//
//   OpName %copy "copy"
//   OpGroupDecorate %low %copy %sum     =>    OpGroupDecorate %low %sum
//   %copy = OpLoad %x
//
// A name or a decoration keeps nothing alive, and goes when its target does.
// Functions, global variables, specialization constants, debug information,
// control flow and all unknown instructions stay, with whatever they use, so
// the interface of the shader is unchanged.
//
//===----------------------------------------------------------------------===//

#include "Spirv/Opcodes.h"
#include "Spirv/Passes.h"

#include "llvm/ADT/BitVector.h"

using namespace llvm;

namespace froe::spirv {

static bool isRemovableGlobal(const Module &M, const Instruction &I) {
  bool IsType = spv::OpTypeVoid <= I.Op && I.Op <= spv::OpTypeFunction;
  bool IsConstant = spv::OpConstantTrue <= I.Op && I.Op <= spv::OpConstantNull;
  // A constant can set the size of the workgroup, without a use.
  return (IsType || IsConstant || I.Op == spv::OpUndef) &&
         !M.findDecoration(I.Result, spv::DecorationBuiltIn) &&
         !M.findDecoration(I.Result, spv::DecorationLinkageAttributes);
}

static bool isRemovable(const Module &M, const Memory &Mem,
                        const Instruction &I) {
  if (!I.Parent)
    return isRemovableGlobal(M, I);
  if (I.Op == spv::OpLoad)
    return Mem.accessedBy(I).Kind != Storage::Opaque;
  Effect E = effectOf(M, I);
  return E == Effect::Pure || E == Effect::Removable;
}

void removeDeadCode(Module &M, const Memory &Mem) {
  BitVector Live(M.idBound());
  SmallVector<Id> Pending;
  auto Mark = [&](Id Value) {
    if (Value && !Live[Value]) {
      Live.set(Value);
      Pending.push_back(Value);
    }
  };
  auto MarkOperands = [&](const Instruction &I) {
    Mark(I.Type);
    for_each(I.ids(), Mark);
  };

  M.forEachInstruction([&](Instruction &I) {
    if (I.Op == spv::OpDecorateId)
      for_each(drop_begin(I.ids()), Mark);
    else if (isAnnotation(I) || isRemovable(M, Mem, I))
      return;
    else if (I.Result)
      Mark(I.Result);
    else
      MarkOperands(I);
    while (!Pending.empty())
      MarkOperands(M.definition(Pending.pop_back_val()));
  });
  Live.flip();
  for (Id Dead : Live.set_bits())
    if (M.isDefined(Dead) && !M.definition(Dead).IsErased)
      M.erase(M.definition(Dead));
}

/// Takes the erased targets off the list that a group is applied to.
static void pruneTargets(Module &M, Instruction &GroupUse) {
  size_t Stride = GroupUse.Op == spv::OpGroupMemberDecorate ? 2 : 1;
  auto &Words = GroupUse.Operands;
  size_t Kept = 1;
  for (size_t Slot = 1; Slot < Words.size(); Slot += Stride)
    if (!M.definition(Words[Slot]).IsErased)
      for (size_t Word = Slot; Word < Slot + Stride; ++Word)
        Words[Kept++] = Words[Word];
  Words.truncate(Kept);
  GroupUse.IsId.resize(Kept);
  if (Kept == 1)
    M.erase(GroupUse);
}

void removeStaleAnnotations(Module &M) {
  SmallDenseSet<Id> AppliedGroups;
  for (Instruction &I : M.Globals)
    if (I.Op == spv::OpGroupDecorate || I.Op == spv::OpGroupMemberDecorate) {
      pruneTargets(M, I);
      if (!I.IsErased)
        AppliedGroups.insert(I.Operands[0]);
    }
  for (Instruction &I : M.Globals)
    if (I.Op == spv::OpDecorationGroup && !AppliedGroups.contains(I.Result))
      M.erase(I);
  for (Instruction &I : M.Globals)
    if (isAnnotation(I) && M.definition(I.Operands[0]).IsErased)
      M.erase(I);
}

} // namespace froe::spirv
