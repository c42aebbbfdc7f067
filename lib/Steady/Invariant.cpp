//===- Invariant.cpp - What does not change while a loop runs -------------===//

#include "Steady/DryRun.h"
#include "Support/Options.h"

#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;

void InvariantAssumptions::restart() {
  for (auto [Stride, Value] : Run.Rules.Strides)
    Run.Values.pin(Stride, Value);
}

void InvariantAssumptions::finish() {
  for (auto [Stride, Value] : Run.Rules.Strides) {
    const Symbol &S = Run.Symbols[Stride];
    auto LoadsIt = [&](const EntryLoad &Load) {
      return Load.Content == Stride;
    };
    if (S.K != Symbol::Input && none_of(Run.P.Loads, LoadsIt))
      continue;
    Run.require(Polynomial::symbol(Stride), APInt(64, Value));
    Run.P.Premises.push_back(
        {Premise::Equals, S.Origin, ConstantInt::getSigned(S.Ty, Value)});
  }
}

bool InvariantAssumptions::assume(const Form &Condition, bool Truth) {
  if (!options().Invariant || !Run.require(Condition.Sum, APInt(1, Truth)))
    return false;
  // A closing window may yet be withdrawn, so nothing may come to rest on it.
  if (Run.Closing)
    return true;
  Run.Carried.learn(Condition, Truth, /*OnEntry=*/true);
  if (SymbolId Id = Condition.Sum.asSymbol();
      Id && Run.Symbols[Id].K == Symbol::Operation &&
      Run.Symbols[Id].Ty == Condition.Ty)
    Run.Values.pin(Id, -int64_t(Truth));
  return true;
}

std::map<SymbolId, int64_t> froe::likelyStrides(ArrayRef<Access> Accesses,
                                                const SymbolTable &Symbols,
                                                SymbolId Iteration) {
  std::map<SymbolId, int64_t> Strides;
  for (const Access &A : Accesses) {
    Polynomial Step = A.Address.Sum.coefficient(Iteration);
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
    if (WalksPointer ? T.Scale != 1 || A.Size == 1
                     : any_of(A.Address.Sum.terms(), IsContiguousIndex))
      return {};
    Strides.try_emplace(T.single(), A.Size / T.Scale);
  }
  return Strides;
}
