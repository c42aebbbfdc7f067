//===- ByValue.cpp - Pass by value what a function only reads -------------===//
//
// Front ends pass every argument through a variable, which then cannot be
// promoted in the caller:
//
//   OpStore %param %x                     OpStore %param %x
//   OpFunctionCall %f %param              %v = OpLoad %param
//                                  =>     OpFunctionCall %f %v
//   %p = OpFunctionParameter %ptr         %p = OpFunctionParameter %float
//   %y = OpLoad %p                        (%p stands for %y)
//
// The memory must hold the same value throughout the call. The callee can only
// reach it through its parameters, so it is enough that at every call each
// other pointer is only read, or leads to another variable. Callees go first,
// so that handing a pointer on has become a load when the caller's turn comes.
//
// Refused: a parameter that is indexed at run time, decorated or watched; a
// function that is exported, recursive or used other than by a call; and
// modules with physical addressing, where a pointer may be kept anywhere.
//
//===----------------------------------------------------------------------===//

#include "Spirv/Locals.h"
#include "Spirv/Opcodes.h"
#include "Spirv/Passes.h"

using namespace llvm;

namespace froe::spirv {
namespace {

struct CallGraphNode {
  SmallVector<Instruction *, 2> Calls;
  bool HasOtherUses = false;
  /// How many of the function's own calls go to functions not yet handled.
  unsigned PendingCallees = 0;
};

struct Parameter {
  /// Its place among the operands of a call and of the function's type.
  unsigned Slot;
  const Local *Uses;
};

} // namespace

static DenseMap<Id, CallGraphNode> buildCallGraph(Module &M) {
  DenseMap<Id, CallGraphNode> Graph;
  M.forEachInstruction([&](Instruction &I) {
    for (unsigned Slot : I.IsId.set_bits()) {
      Id Callee = I.Operands[Slot];
      if (M.definition(Callee).Op != spv::OpFunction)
        continue;
      if (I.Op == spv::OpFunctionCall && Slot == 0) {
        Graph[Callee].Calls.push_back(&I);
        ++Graph[I.Parent->Parent->definition().Result].PendingCallees;
      } else if (!isAnnotation(I) && !isNonSemantic(M, I)) {
        Graph[Callee].HasOtherUses = true;
      }
    }
  });
  return Graph;
}

static bool isOnlyRead(const Local &L) {
  return !L.Escapes && L.Stores.empty() && L.Calls.empty();
}

static bool canBeValue(const Module &M, const Types &T, const Local &L) {
  Id Pointer = L.Definition->Result;
  return isOnlyRead(L) && L.IsFixed && !L.IsWatched &&
         T[T.pointee(Pointer)].IsPlain && !M.hasEssentialDecoration(Pointer);
}

static bool mayOverlap(const Access &A, const Access &B) {
  if (A.Kind == Storage::Opaque || B.Kind == Storage::Opaque)
    return true;
  return A.Root == B.Root ||
         (A.Kind == Storage::Parameter && B.Kind == Storage::Parameter);
}

/// The parameters of \p F that can become values.
static SmallVector<Parameter> plan(const Module &M, const Memory &Mem,
                                   Function &F, const Locals &All,
                                   ArrayRef<Instruction *> Calls) {
  SmallVector<Parameter> Chosen;
  SmallVector<unsigned> Written;
  unsigned Slot = 0;
  for (const Instruction &I : F.Header) {
    if (I.Op != spv::OpFunctionParameter)
      continue;
    ++Slot;
    const Instruction &Type = M.definition(I.Type);
    const auto *Found = All.find(I.Result);
    if (Found == All.end()) {
      bool IsOtherPointer = Type.Op == spv::OpTypePointer &&
                            Type.Operands[0] != spv::StorageClassFunction;
      if (!IsOtherPointer && !Mem.types()[I.Type].IsData)
        Written.push_back(Slot);
    } else if (canBeValue(M, Mem.types(), Found->second)) {
      Chosen.push_back({Slot, &Found->second});
    } else if (!isOnlyRead(Found->second)) {
      Written.push_back(Slot);
    }
  }

  for (const Instruction *Call : Calls)
    erase_if(Chosen, [&](const Parameter &P) {
      Access Read = Mem.pointedTo(Call->Operands[P.Slot]);
      return Read.Kind == Storage::Opaque || any_of(Written, [&](unsigned W) {
               return mayOverlap(Read, Mem.pointedTo(Call->Operands[W]));
             });
    });
  return Chosen;
}

static void rewrite(Module &M, const Memory &Mem, Function &F,
                    ArrayRef<Parameter> Chosen, ArrayRef<Instruction *> Calls) {
  Id &FunctionType = F.definition().Operands[1];
  auto Signature = to_vector(M.definition(FunctionType).Operands);
  for (auto [Slot, Uses] : Chosen) {
    Id Value = Uses->Definition->Result;
    Id Type = Mem.types().pointee(Value);
    for (Instruction *Call : Calls) {
      Instruction &Load = M.create(spv::OpLoad, Type, M.freshId());
      Load.setOperands(std::exchange(Call->Operands[Slot], Load.Result));
      M.insertBefore(*Call, Load);
    }
    for (Instruction *Load : Uses->Loads)
      M.replace(*Load, Value, Mem.accessedBy(*Load).Path);
    for (Instruction *Chain : Uses->Chains)
      M.erase(*Chain);
    Uses->Definition->Type = Signature[Slot] = Type;
  }
  FunctionType = M.functionType(Signature);
}

void passByValue(Module &M, const Memory &Mem) {
  if (M.Functions.size() < 2 || M.hasCapability(spv::CapabilityAddresses))
    return;
  DenseMap<Id, CallGraphNode> Graph = buildCallGraph(M);
  SmallVector<Function *> Ready;
  for (Function &F : M.Functions)
    if (Graph[F.definition().Result].PendingCallees == 0)
      Ready.push_back(&F);

  while (!Ready.empty()) {
    Function &F = *Ready.pop_back_val();
    Id Name = F.definition().Result;
    const CallGraphNode &Node = Graph.at(Name);
    if (!Node.HasOtherUses && !Node.Calls.empty() &&
        !M.findDecoration(Name, spv::DecorationLinkageAttributes)) {
      Locals All = findLocals(M, Mem, F);
      rewrite(M, Mem, F, plan(M, Mem, F, All, Node.Calls), Node.Calls);
    }
    for (const Instruction *Call : Node.Calls) {
      Function *Caller = Call->Parent->Parent;
      if (--Graph.find(Caller->definition().Result)->second.PendingCallees == 0)
        Ready.push_back(Caller);
    }
  }
}

} // namespace froe::spirv
