//===- Regions.cpp - Whether a guess is about a region or a border --------===//

#include "Steady/Predict/Regions.h"
#include "Support/Compat.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

bool froe::clampsIndex(Instruction &I, const LoopFacts &S) {
  return isa<MinMaxIntrinsic, SaturatingInst>(I) && S.addresses(&I);
}

bool froe::choosesIndex(Instruction &Site, const LoopFacts &S) {
  if (!Site.isTerminator())
    return S.addresses(&Site);
  auto JoinsIndices = [&](BasicBlock *Join) {
    return !S.A.LI.isLoopHeader(Join) &&
           any_of(Join->phis(),
                  [&](PHINode &Phi) { return S.addresses(&Phi); });
  };
  return any_of(successors(&Site), [&](BasicBlock *Arm) {
    return any_of(successors(Arm), JoinsIndices);
  });
}

bool froe::isRegion(const Guess &G, const Plan &P, const LoopFacts &S) {
  if (G.K != Guess::Range || choosesIndex(*G.Site, S) ||
      S.A.LI.getLoopFor(G.Site->getParent()) != &S.L)
    return false;
  const SymbolTable &Symbols = P.Memory.symbols();
  SymbolId Iteration = P.Memory.counterOf(S.L);
  auto IsOffset = [&](SymbolId Id) {
    return Symbols[Id].K != Symbol::Counter && Symbols[Id].K != Symbol::State &&
           any_of(P.Memory.inMemory(), [&](const Access &A) {
             return A.Address.Sum.mentions(Iteration) &&
                    A.Address.Sum.coefficient(Id).isConstant() &&
                    A.Address.Sum.mentions(Id);
           });
  };
  return any_of(P.Windows, [&](const Window &W) {
    return W.Site == G.Site && W.IsForeseeable && !W.Subject.mentions(IsOffset);
  });
}

/// The value that \p Site compares with constants, if that is what it does.
static Value *selectorOf(Instruction &Site) {
  if (isa<SwitchInst>(Site))
    return Site.getOperand(0);
  auto *Compare = isa<BrInst, SelectInst>(Site)
                      ? dyn_cast<ICmpInst>(Site.getOperand(0))
                      : nullptr;
  return Compare && Compare->isEquality() &&
                 isa<ConstantInt>(Compare->getOperand(1))
             ? Compare->getOperand(0)
             : nullptr;
}

bool froe::guessesOneMode(ArrayRef<Guess> Guesses, const Plan &P) {
  Value *Mode = nullptr;
  for (const Guess &G : Guesses) {
    if (G.K != Guess::Plain)
      continue;
    Value *Own = selectorOf(*G.Site);
    bool IsSettled = any_of(P.Windows, [&](const Window &W) {
      return W.Site == G.Site && W.IsSettled && !W.Transient;
    });
    if (!Own || !IsSettled || (Mode && Own != Mode))
      return false;
    Mode = Own;
  }
  return Mode;
}
