//===- Cursors.cpp - An index that wraps at a short period ----------------===//
//
//     for (at = 0; ...; at = (at + 1) & 3)     becomes     at = i & 3
//
// and so does `if (++at == 4) at = 0`. Nothing is then carried from one
// iteration to the next, and lanes can spread `key[at]` over a vector.
//
// Refused are periods that are no power of two, where a remainder would be
// slower than the test, and cursors that might start beyond their period.
//
//===----------------------------------------------------------------------===//

#include "Small/Small.h"
#include "Support/Options.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

static constexpr uint64_t MaxPeriod = 32;

/// The period of \p Phi, if it is a cursor into a table; otherwise zero.
static uint64_t periodOf(PHINode &Phi, const Loop &L) {
  Value *Next = Phi.getIncomingValueForBlock(L.getLoopLatch());
  auto Stepped = m_Add(m_Specific(&Phi), m_One());
  auto WrapsIf = [&](auto Test) {
    return match(Next, m_Select(Test, m_Zero(), Stepped));
  };
  uint64_t Period = 0;
  if (match(Next, m_And(Stepped, m_ConstantInt(Period))) ||
      WrapsIf(m_SpecificICmp(CmpInst::ICMP_EQ, m_Specific(&Phi),
                             m_ConstantInt(Period))))
    ++Period;
  else if (!WrapsIf(m_SpecificICmp(CmpInst::ICMP_EQ, Stepped,
                                   m_ConstantInt(Period))))
    return 0;
  auto IsIndex = [](User *U) {
    return isa<GetElementPtrInst>(U) ||
           (isa<CastInst>(U) && any_of(U->users(), IsaPred<GetElementPtrInst>));
  };
  KnownBits Start = computeKnownBits(
      Phi.getIncomingValueForBlock(L.getLoopPreheader()), Phi.getDataLayout());
  return isPowerOf2_64(Period) && Period <= MaxPeriod &&
                 Start.getMaxValue().ult(Period) && any_of(Phi.users(), IsIndex)
             ? Period
             : 0;
}

bool froe::countCursors(Function &F, FunctionAnalysisManager &AM) {
  bool Changed = false;
  for (Loop *L : AM.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    if (!options().Small || !L->isInnermost() || !L->isLoopSimplifyForm() ||
        L->getHeader()->isEHPad())
      continue;
    for (PHINode &Phi : L->getHeader()->phis()) {
      uint64_t Period = Phi.getType()->isIntegerTy() ? periodOf(Phi, *L) : 0;
      if (!Period || !shouldTransform())
        continue;
      IRBuilder<> B(&*L->getHeader()->getFirstInsertionPt());
      Value *Masked = B.CreateAnd(&Phi, Period - 1);
      Phi.replaceUsesWithIf(Masked,
                            [&](Use &U) { return U.getUser() != Masked; });
      Phi.setIncomingValueForBlock(
          L->getLoopLatch(),
          B.CreateAdd(&Phi, ConstantInt::get(Phi.getType(), 1)));
      Changed = true;
    }
  }
  return Changed;
}
