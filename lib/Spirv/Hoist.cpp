//===- Hoist.cpp - Move loads of constant memory up -----------------------===//
//
// A load moves above a branch when every path from there loads the same value,
// and out of a loop when its address does not change there:
//
//   if (c) a = u.gain + 1;          t = u.gain;
//   else   a = u.gain * 2;    =>    if (c) a = t + 1; else a = u.gain * 2;
//
// The arithmetic of its address goes with it. Forwarding then removes the loads
// that it has come to dominate.
//
// No path gains a load from an address that it did not read before, so a load
// that is guarded stays guarded. The exception is a loop that may not run at
// all: what each iteration reads is loaded ahead of it if the address is
// constant, in range and in a binding of its own, because that cannot fault.
//
// Refused: writable memory, images and samplers, a descriptor that is chosen at
// run time (its index may only be uniform where it stands), and whole arrays
// and structs, which would tie up registers for longer.
//
//===----------------------------------------------------------------------===//

#include "Spirv/Expression.h"
#include "Spirv/Opcodes.h"
#include "Spirv/Passes.h"
#include "Spirv/Paths.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace froe::spirv {
namespace {

/// Instructions to move, each after its operands.
using Move = SmallSetVector<Instruction *, 8>;

class Hoister {
public:
  Hoister(Module &M, const Memory &Mem, Function &F)
      : M(M), Mem(Mem), F(F), AllPaths(M, Mem.types(), F) {}
  void run();

private:
  bool isMovable(const Instruction &I) const;
  Id number(Id Value, unsigned Depth);
  bool planMove(Instruction &I, const Block &To, Move &Plan,
                unsigned Depth) const;
  bool tryMove(Instruction &Load, Block &To);
  void shareAcrossBranches(ArrayRef<Instruction *> Twins);
  void hoistFromLoops(Instruction &Load);

  Module &M;
  const Memory &Mem;
  Function &F;
  Paths AllPaths;
  KeyTable Firsts;
  DenseMap<Id, Id> Numbers;
};

} // namespace

/// How deep the arithmetic of an address may be.
constexpr unsigned MaxAddressDepth = 8;

bool Hoister::isMovable(const Instruction &I) const {
  if (I.Op != spv::OpLoad)
    return isExpression(M, Mem.types(), I);
  Access A = Mem.accessedBy(I);
  return A.Kind == Storage::Constant &&
         !is_contained({spv::OpTypeArray, spv::OpTypeStruct},
                       M.definition(I.Type).Op) &&
         none_of(ArrayRef(A.Path).take_front(A.DescriptorDepth),
                 [](uint32_t Index) { return Index & DynamicIndex; });
}

/// Unlike forwarding, this gives equal values one number wherever they are.
Id Hoister::number(Id Value, unsigned Depth) {
  Instruction &I = M.definition(Value);
  if (Id Known = Numbers.lookup(Value))
    return Known;
  if (!I.Parent || Depth == MaxAddressDepth || !isMovable(I))
    return Value;
  auto Operand = [&](Id Other) { return number(Other, Depth + 1); };
  Key K;
  if (I.Op == spv::OpLoad) {
    Access A = Mem.accessedBy(I);
    K = keyOfLoad(M, I, A.Root, A.Path, Operand);
  } else {
    K = keyOfExpression(M, I, Operand);
  }
  Instruction *&First = Firsts[K];
  if (!First)
    First = &I;
  return Numbers[Value] = First->Result;
}

bool Hoister::planMove(Instruction &I, const Block &To, Move &Plan,
                       unsigned Depth) const {
  if (!I.Parent || I.Parent->dominates(To) || Plan.contains(&I))
    return true;
  if (Depth == MaxAddressDepth || !isMovable(I))
    return false;
  for (Id Operand : I.ids())
    if (!planMove(M.definition(Operand), To, Plan, Depth + 1))
      return false;
  Plan.insert(&I);
  return true;
}

/// Moves \p Load to the end of its dominator \p To, if its address can be
/// computed there.
bool Hoister::tryMove(Instruction &Load, Block &To) {
  Move Plan;
  if (!planMove(Load, To, Plan, 0))
    return false;
  for (Instruction *I : Plan) {
    I->Parent->Instructions.remove(*I);
    M.insertBefore(To.firstOfExit(), *I);
  }
  return true;
}

void Hoister::shareAcrossBranches(ArrayRef<Instruction *> Twins) {
  Paths::Goals Loading;
  for (const Instruction *Load : Twins)
    AllPaths.addGoal(Loading, *Load);

  // Neighbours in preorder have the nearest common dominators, so nested
  // branches are joined from the inside out.
  SmallVector<Instruction *> Kept;
  for (Instruction *Load : Twins) {
    while (!Kept.empty()) {
      Instruction &Earlier = *Kept.back();
      Block *Top = nearbyCommonDominator(*Earlier.Parent, *Load->Parent);
      if (!Top)
        break;
      if (Top != Earlier.Parent) {
        const Loop *L = Top->InnermostLoop;
        bool RunsMoreOften = L && !L->contains(*Earlier.Parent);
        if (RunsMoreOften || !AllPaths.allReach(*Top, Loading) ||
            !tryMove(Earlier, *Top))
          break;
      }
      Load = Kept.pop_back_val();
    }
    Kept.push_back(Load);
  }
}

void Hoister::hoistFromLoops(Instruction &Load) {
  Access A = Mem.accessedBy(Load);
  bool CannotFault = A.isFixed() && A.DescriptorDepth == 0;
  while (const Loop *L = Load.Parent->InnermostLoop) {
    if (!L->Preheader || !L->Latch || !Load.Parent->dominates(*L->Latch))
      return;
    Paths::Goals Loading;
    AllPaths.addGoal(Loading, Load);
    if (!CannotFault && !AllPaths.allReach(*L->Preheader, Loading))
      return;
    if (!tryMove(Load, *L->Preheader))
      return;
  }
}

void Hoister::run() {
  MapVector<Id, SmallVector<Instruction *, 2>> Groups;
  F.walk([&](Instruction &I) {
    if (I.Op == spv::OpLoad && isMovable(I))
      Groups[number(I.Result, 0)].push_back(&I);
  });
  for (auto &[Value, Twins] : Groups) {
    if (Twins.size() > 1)
      shareAcrossBranches(Twins);
    for (Instruction *Load : Twins)
      hoistFromLoops(*Load);
  }
}

void hoistLoads(Module &M, const Memory &Mem) {
  for (Function &F : M.Functions)
    if (F.Reachable.size() > 1)
      Hoister(M, Mem, F).run();
}

} // namespace froe::spirv
