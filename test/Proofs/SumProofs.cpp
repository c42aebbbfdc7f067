//===- SumProofs.cpp - A group of bounded terms cannot overflow -----------===//
//
// The claim, about the constants of SumBound: if the sum and every term pass
// their tests, each partial sum is in its type's range. Partial sums lie
// between those of equal terms, so it is enough to repeat one term.
//
//===----------------------------------------------------------------------===//

#include "Prover.h"

#include "Scans/SumBound.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace froe::test;
using z3::expr;

static bool holds(unsigned Bits, unsigned Terms, unsigned Excess, bool IsSigned,
                  bool Subtracts, z3::context &Z) {
  froe::scans::SumBound Bound(Bits, Terms, IsSigned, Subtracts);
  auto Number = [&](const APInt &N) {
    return Z.bv_val(N.getZExtValue(), Bits);
  };
  // With eight more bits, no partial sum wraps.
  auto Exact = [&](const expr &E) {
    return IsSigned ? sext(E, 8) : zext(E, 8);
  };
  expr Sum = Z.bv_const("sum", Bits), Term = Z.bv_const("term", Bits);
  z3::solver Solver(Z, "QF_BV");
  Solver.add(((Term + Number(Bound.TermBias)) & Number(Bound.TermMask)) == 0);
  Solver.add(ult(Sum + Number(Bound.SumBias), Number(Bound.SumLimit)));
  if (Solver.check() != z3::sat)
    return false;
  // The sum itself is in range, so the last partial sum decides for all.
  expr Moved = Exact(Term) * Z.bv_val(Terms + Excess, Bits + 8);
  expr Last = Subtracts ? Exact(Sum) - Moved : Exact(Sum) + Moved;
  Solver.add(Last != Exact(Last.extract(Bits - 1, 0)));
  return Solver.check() == z3::unsat;
}

void froe::test::proveSums(unsigned Excess, z3::context &Z, Tally &Count) {
  for (unsigned Bits : {32, 64})
    for (unsigned Terms = 2; Terms <= 64; Terms *= 2)
      for (bool IsSigned : {false, true})
        for (bool Subtracts : {false, true}) {
          bool IsProved = holds(Bits, Terms, Excess, IsSigned, Subtracts, Z);
          ++(IsProved ? Count.Proved : Count.Failed);
          if (!IsProved)
            outs() << formatv("{0} terms of {1}{2} may overflow\n",
                              Terms + Excess, IsSigned ? "i" : "u", Bits);
        }
}
