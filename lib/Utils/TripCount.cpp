//===- TripCount.cpp - A loop's count, ahead of the loop ------------------===//

#include "Utils/TripCount.h"
#include "Support/Compat.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

bool froe::canExpandAt(const SCEV *S, const Instruction &At,
                       ScalarEvolution &SE) {
  // A divisor that is known not to be zero may still be poison.
  auto MayTrap = [](const SCEV *Part) {
    auto *Division = dyn_cast<SCEVUDivExpr>(Part);
    return Division && !isa<SCEVConstant>(Division->getRHS());
  };
  return !SCEVExprContains(S, MayTrap) &&
         scevExpander(SE).isSafeToExpandAt(S, &At);
}

bool froe::canExpandLast(const Loop &L, const SCEV *Count,
                         ScalarEvolution &SE) {
  return !isa<SCEVCouldNotCompute>(Count) &&
         SE.getTypeSizeInBits(Count->getType()) <= 64 &&
         canExpandAt(Count, *L.getLoopPreheader()->getTerminator(), SE);
}

Value *froe::expandLast(const Loop &L, const SCEV *Count, ScalarEvolution &SE) {
  IRBuilder<> B(L.getLoopPreheader()->getTerminator());
  SCEVExpander Expander = scevExpander(SE);
  Value *Last =
      Expander.expandCodeFor(Count, Count->getType(), B.GetInsertPoint());
  return B.CreateZExt(B.CreateFreeze(Last), B.getInt64Ty());
}
