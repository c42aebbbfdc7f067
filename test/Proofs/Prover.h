//===- Prover.h - LLVM values as Z3 terms -----------------------*- C++ -*-===//
//
// A value of N bits is any integer that equals it modulo 2^N, so sums stay
// linear and 64 bits cost the solver no more than 8. What is not linear is an
// unknown: a product of two unknowns, or a quotient by one, about which the
// solver is told a few facts. proveLemmas proves those.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_TEST_PROOFS_PROVER_H
#define FROE_TEST_PROOFS_PROVER_H

#include "llvm/ADT/Twine.h"
#include "llvm/IR/ConstantRange.h"

#include <map>
#include <z3++.h>

namespace llvm {
class Instruction;
class Module;
class Value;
} // namespace llvm

namespace froe::test {

struct Term {
  z3::expr Number, IsPoison;
};

/// Of the ranges of terms: so wide that none wraps.
constexpr unsigned RangeWidth = 512;

struct Tally {
  unsigned Proved = 0, Failed = 0;
};

class Prover {
public:
  Prover(z3::context &Z, Tally &Count) : Z(Z), Count(Count), Facts(Z) {}

  z3::expr unknown();
  z3::expr unknownIn(const llvm::ConstantRange &Range);
  llvm::ConstantRange rangeOf(const z3::expr &Number) const;
  /// Arguments, phis, loads and calls are unknowns, unless they are defined.
  Term termFor(const llvm::Value *V);
  z3::expr operator[](const llvm::Value *V) { return termFor(V).Number; }
  void define(const llvm::Value *V, const Term &T);

  /// The low \p Width bits of \p Number, read as signed or unsigned.
  z3::expr read(const z3::expr &Number, unsigned Width, bool Signed = false);
  z3::expr read(const llvm::Value *V, bool Signed = false);
  /// Whether the low \p Width bits are the same.
  z3::expr agree(const z3::expr &A, const z3::expr &B, unsigned Width);
  z3::expr isTrue(const llvm::Value *V) { return read(V) == 1; }
  z3::expr isIn(const z3::expr &Number, const llvm::ConstantRange &Range);

  void assume(const z3::expr &Fact) { Facts.push_back(Fact); }
  /// Counts the outcome, and prints a counterexample.
  void prove(const z3::expr &Claim, const llvm::Twine &Name);
  bool isPossible(const z3::expr &Claim);

  struct Division {
    z3::expr Dividend, Divisor, Quotient, Remainder;
  };
  std::vector<Division> Divisions;
  z3::context &Z;

private:
  z3::expr power(unsigned Exponent);
  z3::expr floorOf(const z3::expr &Dividend, const z3::expr &Divisor);
  z3::expr product(const z3::expr &A, const z3::expr &B);
  z3::expr combine(unsigned Opcode, const z3::expr &A, const z3::expr &B);
  z3::expr exactly(const llvm::Instruction &I, unsigned Opcode, bool Signed);
  z3::expr overflows(const llvm::Instruction &I, unsigned Opcode, bool Signed);
  z3::expr divide(const llvm::Instruction &I);
  z3::expr bitwise(const llvm::Instruction &I);
  z3::expr intrinsic(const llvm::Instruction &I);
  z3::expr numberOf(const llvm::Instruction &I);
  z3::expr isPoison(const llvm::Instruction &I);
  std::pair<z3::check_result, z3::solver> solve(const z3::expr &Claim);

  Tally &Count;
  z3::expr_vector Facts;
  std::map<const llvm::Value *, Term> Terms;
  /// Two operands and their result.
  std::vector<std::array<z3::expr, 3>> Products, Floors;
  std::vector<std::pair<z3::expr, llvm::ConstantRange>> Ranges;
  std::vector<std::pair<z3::expr, z3::expr>> Readings;
  unsigned Unknowns = 0;
};

z3::expr magnitude(const z3::expr &Number);

void proveLemmas(z3::context &Z, Tally &Count);
void proveWindows(z3::context &Z, Tally &Count);
/// Proves the bound of a scan's sum, for groups of \p Excess more terms than it
/// was made for.
void proveSums(unsigned Excess, z3::context &Z, Tally &Count);
/// Proves the plans for the loops of \p M, each of which is a single block.
void provePlans(llvm::Module &M, bool WithoutWindows, z3::context &Z,
                Tally &Count);
/// Proves the entry's tests for the one nest in each function of \p M, with
/// \p Excess more room than they were made to leave.
void proveLanes(llvm::Module &M, unsigned Width, int Excess, z3::context &Z,
                Tally &Count);

} // namespace froe::test

#endif // FROE_TEST_PROOFS_PROVER_H
