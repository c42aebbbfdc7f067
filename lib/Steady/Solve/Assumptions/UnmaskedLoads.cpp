//===- UnmaskedLoads.cpp - Conditional loads that cannot fault ------------===//
//
//     near = row[x - 1] + row[x + 1] + ...;
//     next[x] = near == 3 || (near == 2 && row[x]);
//
// Only some iterations load `row[x]`, and no vector of bytes can be loaded
// under a mask. But each iteration loads bytes on both sides of it, through the
// same pointer, so it lies in a live object. It moves to the top of the
// iteration.
//
// Refused: a load that follows a store, or is in a loop with calls or inner
// loops; and one that lacks a certain access at or below it, or at or above it.
// Both must be so near that no protected page fits between them.
//
//===----------------------------------------------------------------------===//

#include "Steady/Solve/Assumption.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;

namespace {
struct UnmaskedLoads : Assumption {
  using Assumption::Assumption;
  void finish() override;
  bool isEnclosed(const Access &Load) const;
};
} // namespace

bool UnmaskedLoads::isEnclosed(const Access &Load) const {
  constexpr unsigned PageBits = 12;
  bool Below = false, Above = false;
  for (const Access &Other : W.P.Memory.inMemory()) {
    Polynomial Gap = Other.Address.Sum - Load.Address.Sum;
    if (Other.Conditional || !isa<LoadInst, StoreInst>(Other.Inst) ||
        Other.Address.Base != Load.Address.Base || !Gap.isConstant() ||
        !isInt<PageBits>(Gap.offset()))
      continue;
    Below |= Gap.offset() <= 0;
    Above |= Gap.offset() + int64_t(Other.Size) >= int64_t(Load.Size);
  }
  return Below && Above;
}

void UnmaskedLoads::finish() {
  Plan &P = W.P;
  if (!W.Facts.L.isInnermost() || P.MayLeaveEarly || !P.Memory.opaque().empty())
    return;
  for (const Access &A : P.Memory.inMemory()) {
    if (A.IsStore || !Symbols.Steps.spend(P.Memory.accesses().size() / 8))
      return;
    if (A.Conditional && isa<LoadInst>(A.Inst) && A.Address.Base &&
        !P.ChainLoads.contains(A.Inst) &&
        W.Facts.keepsBitsOf(A.Inst->getType()) &&
        Symbols.isAffine(Values.formOf(A.Pointer).Sum) && isEnclosed(A))
      P.Unmasked.insert(A.Inst);
  }
}

std::unique_ptr<Assumption>
froe::createUnmaskedLoads(const Assumption::Context &C) {
  return std::make_unique<UnmaskedLoads>(C);
}
