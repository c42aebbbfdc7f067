//===- DeadStores.cpp - Remove stores that nothing reads ------------------===//
//
// For memory that promotion had to leave:
//
//   OpStore table[%i] %x      dead: no load of the local table comes after it
//   OpStore colour.a %y       dead: overwritten below, and not read in between
//   OpStore colour %z
//
// A store to a local is dead when no load or call can see it, in any block.
// A store to anything else that belongs to this invocation is dead when its own
// block overwrites it before any load of that memory and before any fence.
//
// Refused: buffers, opaque memory, and locals that escape or are watched.
//
//===----------------------------------------------------------------------===//

#include "Spirv/Expression.h"
#include "Spirv/Locals.h"
#include "Spirv/Opcodes.h"
#include "Spirv/Passes.h"
#include "Spirv/ReachingWrites.h"
#include "Support/Compat.h"

#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace froe::spirv {

static void removeUnreadStores(Module &M, const Memory &Mem, const Local &L) {
  ReachingWrites Writes(L.writes());
  SmallSetVector<Instruction *, 8> Seen;
  for (Instruction *Reader : concat<Instruction *const>(L.Loads, L.Calls))
    Seen.insert(Writes.before(*Reader));
  for (size_t Next = 0, Steps = 0; Next < Seen.size(); ++Next) {
    const Instruction *Write = Seen[Next];
    if (!Write ||
        (Write->Op == spv::OpStore && Mem.accessedBy(*Write).Path.empty()))
      continue;
    Steps += ReachingWrites::inputCount(*Write);
    if (Steps > L.searchBudget())
      return;
    insertRange(Seen, Writes.inputs(*Write));
  }
  for (Instruction *Store : L.Stores)
    if (!Seen.contains(Store))
      M.erase(*Store);
}

static void removeOverwrittenStores(Module &M, const Memory &Mem,
                                    const Locals &All, Block &B) {
  // Going backwards, these hold what comes next.
  KeyTable NextStores;
  SmallDenseMap<Id, unsigned> NextLoads;
  unsigned NextFence = ~0U;
  for (Instruction &I : reverse(B.Instructions)) {
    Effect E = effectOf(M, I);
    if (I.IsErased || (E != Effect::Access && E != Effect::Fence))
      continue;
    Access A = E == Effect::Access ? Mem.accessedBy(I) : Access();
    if (A.Kind == Storage::Opaque) {
      NextFence = I.Position;
      continue;
    }
    // A load through one parameter may read what another points to.
    Id Class = A.Kind == Storage::Parameter ? 0 : A.Root;
    if (I.Op == spv::OpLoad) {
      NextLoads[Class] = I.Position;
      continue;
    }
    const auto *L = All.find(A.Root);
    if (A.Kind == Storage::Buffer ||
        (L != All.end() && (L->second.Escapes || L->second.IsWatched)))
      continue;

    unsigned NextRead = std::min(NextFence, lookupOr(NextLoads, Class, ~0U));
    Key Place = {A.Root};
    append_range(Place, A.Path);
    for (Key Outer = Place; !Outer.empty(); Outer.pop_back())
      if (const Instruction *Later = NextStores.lookup(Outer);
          Later && Later->Position < NextRead)
        M.erase(I);
    NextStores[Place] = &I;
  }
}

void removeDeadStores(Module &M, const Memory &Mem) {
  // With physical addressing, a callee may keep a pointer and read it later.
  bool CallsMayKeep = M.hasCapability(spv::CapabilityAddresses);
  for (Function &F : M.Functions) {
    Locals All = findLocals(M, Mem, F);
    for (const auto &[Variable, L] : All)
      if (L.isVariable() && !L.Escapes && !L.IsWatched &&
          (L.Calls.empty() || !CallsMayKeep))
        removeUnreadStores(M, Mem, L);
    for (Block *B : F.Reachable)
      removeOverwrittenStores(M, Mem, All, *B);
  }
}

} // namespace froe::spirv
