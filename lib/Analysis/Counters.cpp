//===- Counters.cpp - A loop's counter as its author sees it --------------===//

#include "Analysis/Counters.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

static constexpr unsigned MaxSteps = 8, MaxPhis = 3, MaxPaths = 4;

const Value *froe::uncast(const Value *V) {
  const Value *Inner;
  if (isa<CastInst, FreezeInst>(V))
    return cast<Instruction>(V)->getOperand(0);
  if (match(V, m_And(m_Value(Inner), m_SpecificInt(0xffffffff))) ||
      match(V, m_AShr(m_Shl(m_Value(Inner), m_SpecificInt(32)),
                      m_SpecificInt(32))))
    return Inner;
  return V;
}

std::optional<int64_t> froe::smallConstant(const Value *V) {
  auto *Integer = dyn_cast<ConstantInt>(V);
  if (!Integer)
    return std::nullopt;
  const APInt &N = Integer->getValue();
  if (N.getSignificantBits() <= 32)
    return N.getSExtValue();
  // Widening `i - 1` gives `(i + 0xffffffff) & 0xffffffff`.
  if (N.isIntN(32) && N.ugt(0xffff0000))
    return int32_t(N.getZExtValue());
  return std::nullopt;
}

std::optional<ShiftedPhi> ShiftedPhi::of(const Value *V, unsigned Depth) {
  int64_t Shift = 0;
  for (unsigned Step = 0; Step < MaxSteps && V->getType()->isIntegerTy();
       ++Step) {
    const Value *Left, *Right;
    if (auto *Phi = dyn_cast<PHINode>(V)) {
      std::optional<ShiftedPhi> Shared;
      if (Depth < MaxPhis && Phi->getNumIncomingValues() <= MaxPaths &&
          Phi->getNumIncomingValues())
        Shared = of(Phi->getIncomingValue(0), Depth + 1);
      if (Shared && all_of(drop_begin(Phi->incoming_values()), [&](Value *Own) {
            return of(Own, Depth + 1) == Shared;
          }))
        return ShiftedPhi{Shared->Phi, Shared->Shift + Shift};
      return ShiftedPhi{Phi, Shift};
    }
    if (match(V, m_AddLike(m_Value(Left), m_Value(Right))) &&
        smallConstant(Right)) {
      Shift += *smallConstant(Right);
      V = Left;
    } else {
      V = uncast(V);
    }
  }
  return std::nullopt;
}

std::optional<Counter> Counter::of(const Value *V) {
  auto *Phi = dyn_cast<PHINode>(V);
  if (Phi && Phi->getNumIncomingValues() == 2)
    for (unsigned Latch : {0, 1})
      if (auto Next = ShiftedPhi::of(Phi->getIncomingValue(Latch));
          Next && Next->Phi == Phi && Next->Shift)
        return Counter{Phi, Latch, Next->Shift};
  return std::nullopt;
}

const Value *Counter::start() const { return Phi->getIncomingValue(!Latch); }

const Value *Counter::next() const { return Phi->getIncomingValue(Latch); }
