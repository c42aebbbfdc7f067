//===- Strides.cpp - Which run-time strides are likely to be one ----------===//

#include "Steady/Predict/Strides.h"

#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;

/// The innermost loop of the nest that will still be a loop after unrolling.
static Loop &hottestLoop(const LoopFacts &Facts, const Plan &P) {
  Loop *Hottest = &Facts.L;
  for (Loop *Inner : Facts.L.getLoopsInPreorder())
    if (Inner != Hottest && Hottest->contains(Inner) &&
        is_contained(P.Blocks, Inner->getHeader()) &&
        !P.extentOf(*Inner).isConstant())
      Hottest = Inner;
  return *Hottest;
}

std::map<SymbolId, int64_t> froe::likelyStrides(const LoopFacts &Facts,
                                                const Plan &P) {
  const AccessTree &Memory = P.Memory;
  const SymbolTable &Symbols = Memory.symbols();
  Loop &Hottest = hottestLoop(Facts, P);
  SymbolId Counter = Memory.counterOf(Hottest);
  // If stock LLVM has a version for a stride of one, a steady loop needs one
  // too.
  auto StockTests = [&](const Access &A) {
    return Hottest.isInnermost() &&
           Facts.A.LAA.getInfo(Hottest).getSymbolicStrides().contains(
               A.Pointer) &&
           !Facts.A.DT.dominates(A.Inst->getParent(), Hottest.getLoopLatch());
  };
  std::map<SymbolId, int64_t> Strides;
  for (const Access &A : Memory.inMemory()) {
    Polynomial Step = A.Address.Sum.coefficient(Counter);
    if (!Symbols.isAffine(A.Address.Sum) || Step.terms().size() != 1 ||
        Step.offset())
      continue;
    const Polynomial::Term &T = Step.terms().front();
    const Symbol &Stride = Symbols[T.single()];
    if ((Stride.K != Symbol::Input && Stride.K != Symbol::Content) ||
        !Stride.Ty->isIntegerTy() || T.Scale <= 0 || A.Size % T.Scale ||
        !isIntN(Symbols.widthOf(Stride.Ty), A.Size / T.Scale))
      continue;
    // In `a[k*n + j]` another index is the contiguous one, and n is a row.
    // What comes from memory is no index, but the origin of a view.
    auto IsContiguousIndex = [&](const Polynomial::Term &Other) {
      return Other.single() &&
             !isa_and_nonnull<LoadInst>(Symbols[Other.single()].Origin) &&
             Other.single() != A.Address.Base && Other.single() != T.single() &&
             Other.Scale == int64_t(A.Size);
    };
    bool WalksPointer = Symbols[A.Address.Base].K == Symbol::State;
    if (!StockTests(A) &&
        (WalksPointer ? T.Scale != 1 || A.Size == 1
                      : any_of(A.Address.Sum.terms(), IsContiguousIndex)))
      return {};
    Strides.try_emplace(T.single(), A.Size / T.Scale);
  }
  return Strides;
}
