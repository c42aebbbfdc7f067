//===- Operations.h - Instructions without effects --------------*- C++ -*-===//

#ifndef FROE_TEST_EXHAUSTIVE_OPERATIONS_H
#define FROE_TEST_EXHAUSTIVE_OPERATIONS_H

#include "llvm/ADT/APFloat.h"
#include "llvm/IR/Instruction.h"

namespace froe::test {

/// A scalar, or one lane of a vector. The lanes of a vector are adjacent.
struct Datum {
  llvm::APInt Bits;
  bool IsPoison = false;
  /// The second member of the result of `llvm.*.with.overflow`.
  bool Overflowed = false;
};

/// An instruction or one lane of it, with its operands and successors looked
/// up.
struct Step {
  const llvm::Instruction *I;
  Datum *Result;
  llvm::SmallVector<Datum *, 3> Operands;
  llvm::SmallVector<unsigned, 2> Successors;
  bool MovesLanes = false;

  const llvm::APInt &operator[](unsigned N) const { return Operands[N]->Bits; }
};

[[noreturn]] void unsupported(const llvm::Value &V);

/// One for a scalar.
unsigned lanesOf(llvm::Type *Ty);
/// The bits in one lane.
unsigned widthOf(llvm::Type *Ty);
uint64_t offsetInArena(const llvm::APInt &Address);

/// One lane of an integer, pointer or cast instruction, if no operand is
/// poison.
Datum integerResult(const Step &S);

/// Whether \p I reads or makes a float, other than by moving its bits.
bool computesWithReals(const llvm::Instruction &I);
/// One lane of such an instruction, if no operand is poison. \p Fuses is the
/// target's choice for `llvm.fmuladd`. Sets \p MadeNaN if the result's payload
/// is unspecified.
Datum realResult(const Step &S, bool Fuses, bool &MadeNaN);

/// Whether a lane of the result of \p I may come from another lane.
bool movesLanes(const llvm::Instruction &I);
/// Computes every lane of such an instruction.
void moveLanes(const Step &S);

} // namespace froe::test

#endif // FROE_TEST_EXHAUSTIVE_OPERATIONS_H
