//===- Locals.cpp - The uses of a function's own variables ----------------===//

#include "Spirv/Locals.h"

#include "Spirv/Opcodes.h"

using namespace llvm;

namespace froe::spirv {

SmallVector<Instruction *> Local::writes() const {
  return to_vector(concat<Instruction *const>(Stores, Calls));
}

static void addUse(const Module &M, const Memory &Mem, Local &L,
                   Instruction &User, unsigned Slot) {
  if (Slot == 0 && effectOf(M, User) == Effect::Access) {
    (User.Op == spv::OpLoad ? L.Loads : L.Stores).push_back(&User);
    Access A = Mem.accessedBy(User);
    L.IsFixed &= A.isFixed();
    L.Escapes |= A.Kind == Storage::Opaque;
  } else if (Slot == 0 && isAccessChain(User)) {
    L.Chains.push_back(&User);
  } else if (User.Op == spv::OpFunctionCall) {
    L.Calls.push_back(&User);
  } else if (isNonSemantic(M, User)) {
    L.IsWatched = true;
  } else {
    L.Escapes = true;
  }
}

Locals findLocals(const Module &M, const Memory &Mem, Function &F) {
  Locals Found;
  if (F.Blocks.empty())
    return Found;
  for (Instruction &I : concat<Instruction>(F.Header, F.front().Instructions))
    if ((I.Op == spv::OpVariable || I.Op == spv::OpFunctionParameter) &&
        is_contained({Storage::Local, Storage::Parameter},
                     Mem.pointedTo(I.Result).Kind))
      Found[I.Result].Definition = &I;
  if (Found.empty())
    return Found;

  for (Block &B : F.Blocks)
    for (Instruction &I : B.Instructions)
      for (unsigned Slot : I.IsId.set_bits()) {
        const Instruction *Root = &M.definition(I.Operands[Slot]);
        while (isAccessChain(*Root))
          Root = &M.definition(Root->Operands[0]);
        if (Root->Op != spv::OpVariable && Root->Op != spv::OpFunctionParameter)
          continue;
        if (auto *Owner = Found.find(Root->Result); Owner != Found.end())
          addUse(M, Mem, Owner->second, I, Slot);
      }
  return Found;
}

} // namespace froe::spirv
