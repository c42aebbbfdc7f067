//===- UnitStrides.cpp - Run-time strides that are the element size -------===//
//
// `*(double *)(data + i * stride)` is contiguous if the entry finds that stride
// is 8. The policy says which strides to try.
//
//===----------------------------------------------------------------------===//

#include "Steady/Solve/Assumption.h"

#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace froe;

namespace {
struct UnitStrides : Assumption {
  using Assumption::Assumption;
  void beginWalk() override;
  void finish() override;
};
} // namespace

void UnitStrides::beginWalk() {
  for (auto [Stride, Value] : W.Rules.Strides)
    Values.pin(Stride, Value);
}

void UnitStrides::finish() {
  // At a border of the contiguous version, trying this one would be a waste.
  if (W.Rules.OtherStrides.size() == 1)
    if (auto [Stride, Value] = *W.Rules.OtherStrides.begin();
        Symbols[Stride].K == Symbol::Input || W.P.loads(Stride))
      W.require(Polynomial::symbol(Stride),
                ConstantRange(APInt(64, Value)).inverse(), IfFails::GiveUp);
  for (auto [Stride, Value] : W.Rules.Strides) {
    // A cell that this version leaves in memory is part of no form.
    const Symbol &S = Symbols[Stride];
    if (S.K != Symbol::Input && !W.P.loads(Stride))
      continue;
    W.P.AssumesStrides = true;
    W.require(Polynomial::symbol(Stride), APInt(64, Value), IfFails::GiveUp);
    W.P.Premises.push_back(
        {Premise::Equals, S.Origin, ConstantInt::getSigned(S.Ty, Value)});
  }
}

std::unique_ptr<Assumption>
froe::createUnitStrides(const Assumption::Context &C) {
  return std::make_unique<UnitStrides>(C);
}
