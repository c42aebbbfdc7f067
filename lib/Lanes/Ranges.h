//===- Ranges.h - Code that tests a bound or a gap --------------*- C++ -*-===//
//
// A polynomial `start + a*i + b*k` lies between `start + Low` and
// `start + High`, where each counter is at whichever end of its range makes the
// sum least, or greatest. Coefficients and extents must be *small*, within 2^29
// of zero, so that Low and High do not overflow. The start may be anything: the
// tests that involve it are exact modulo 2^64.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_LANES_RANGES_H
#define FROE_LANES_RANGES_H

#include "Lanes/Nest.h"

#include "llvm/IR/IRBuilder.h"

namespace froe::lanes {

class Ranges {
public:
  /// Gives a polynomial without counters in 64 bits, and never as poison.
  using ExpandFn = llvm::function_ref<llvm::Value *(const Polynomial &)>;

  /// \p Width is the most iterations that run together.
  Ranges(const Nest &N, unsigned Width, llvm::IRBuilderBase &B, ExpandFn Expand)
      : N(N), Width(Width), B(B), Expand(Expand) {}

  void add(const Bound &Wanted);
  void add(const Gap &Wanted);
  /// Whether all that has been added holds.
  llvm::Value *holds();

private:
  struct Interval {
    llvm::Value *Low, *High;
  };
  llvm::Value *small(llvm::Value *V);
  llvm::Value *larger(llvm::Value *A, llvm::Value *Other);
  llvm::Value *lastOf(SymbolId Counter);
  llvm::Value *highest(Polynomial Moving);
  Interval travelOf(const Polynomial &Sum);
  Interval distanceOf(const Gap &Wanted, const Polynomial &Left,
                      const Polynomial &Right);
  llvm::Value *areColumnsApart(const Gap &Wanted);
  void require(llvm::Value *Condition);

  const Nest &N;
  unsigned Width;
  llvm::IRBuilderBase &B;
  ExpandFn Expand;
  llvm::Value *AllHold = nullptr, *Magnitudes = nullptr;
  llvm::DenseMap<SymbolId, llvm::Value *> Lasts;
  std::map<Polynomial, llvm::Value *> Highest;
};

/// Whether \p Wanted holds for some plausible sizes. It is a guess, which only
/// spares the program a test that always fails.
bool mayHold(const Gap &Wanted, const Nest &N);

} // namespace froe::lanes

#endif // FROE_LANES_RANGES_H
