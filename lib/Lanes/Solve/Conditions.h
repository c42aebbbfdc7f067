//===- Conditions.h - Comparisons and loop counts as bounds -----*- C++ -*-===//
//
// `i + k < n` holds if neither side wraps and the *margin* `n - i - k - 1` is
// not negative: three bounds. In a latch, the same margin gives the count.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_LANES_SOLVE_CONDITIONS_H
#define FROE_LANES_SOLVE_CONDITIONS_H

#include "Analysis/Evaluator.h"
#include "Lanes/Nest.h"
#include "Support/Compat.h"

#include "llvm/IR/Instructions.h"

namespace froe::lanes {

/// Adds bounds to a nest, on behalf of one instruction.
class Conditions {
public:
  Conditions(Nest &N, Evaluator &Values, llvm::Instruction &Site)
      : N(N), Symbols(*N.Symbols), Values(Values), Site(Site) {}

  /// The extension of \p F to 64 bits, given that it does not wrap.
  Polynomial extend(const Form &F, bool Signed);
  /// Makes sure that \p F is not negative, and does not wrap.
  void requireNatural(const Form &F);
  /// Makes sure that \p Condition is always \p Wanted.
  void assume(llvm::Value *Condition, bool Wanted, unsigned Depth = 0);
  /// Whether the site compares two values that are always equally far apart,
  /// as the two ends of a row are.
  bool isSameInAllLanes();
  /// The last iteration of \p Own, whose latch ends in the site.
  std::optional<Polynomial> extentOf(const llvm::Loop &Own);

  /// The branch that decides whether \p Own is entered, if there is one.
  static BrInst *guardOf(const llvm::Loop &Own);

private:
  struct Comparison {
    llvm::CmpInst::Predicate Holds;
    Form Left, Right;
    unsigned Width;
  };
  std::optional<Comparison> comparisonOf(llvm::Value *Condition, bool Wanted);
  Polynomial marginOf(const Comparison &C);
  bool assumeComparison(const Comparison &C);
  bool assumeNoOverflow(llvm::Value *Flag);
  bool isGuarded(const llvm::Loop &Own, const Polynomial &Distance);
  std::optional<Polynomial> stepsIn(const Polynomial &Distance,
                                    const Polynomial &Step, bool Exactly);
  void require(const Polynomial &Value, int64_t Least, int64_t Most);

  Nest &N;
  SymbolTable &Symbols;
  Evaluator &Values;
  llvm::Instruction &Site;
};

} // namespace froe::lanes

#endif // FROE_LANES_SOLVE_CONDITIONS_H
