//===- Evaluator.h - The form of each instruction ---------------*- C++ -*-===//
//
// Evaluates the instructions of one loop in program order, by identities that
// always hold. Whoever drives it supplies the forms of phis and loads, and may
// override any other with a form that rests on an assumption.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_ANALYSIS_EVALUATOR_H
#define FROE_ANALYSIS_EVALUATOR_H

#include "Analysis/Symbols.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/KnownBits.h"

namespace llvm {
class BinaryOperator;
class CastInst;
class GEPOperator;
class PHINode;
} // namespace llvm

namespace froe {

class Evaluator {
public:
  Evaluator(SymbolTable &Symbols, const llvm::Loop &L)
      : Symbols(Symbols), L(L) {}

  /// Forgets the forms of the loop's own values, and all facts.
  void restart();

  /// The form given to \p V, or worked out for it if it is outside the loop.
  Form formOf(llvm::Value *V);
  void set(llvm::Value *V, Form F) { Inside[V] = std::move(F); }
  Form evaluate(llvm::Instruction &I);
  Form varying(llvm::Value *V);
  /// What all of \p Incoming are; failing that \p Otherwise, which is given the
  /// facts that they share.
  Form join(llvm::ArrayRef<Form> Incoming, const Form &Otherwise);

  /// What a header phi gains on each trip, if it is plainly `phi + invariant`.
  std::optional<Polynomial> stepOf(llvm::PHINode &Phi, const llvm::Loop &Of);
  /// `start + step * counter` for such a phi.
  std::optional<Form> recurrence(llvm::PHINode &Phi, const llvm::Loop &Of);

  /// Says that \p Id starts an induction that conditions steer, as in
  /// `at = at + 1 == size ? 0 : at + 1`. It may step plainly in a steady loop,
  /// but unchanged code can move it anywhere.
  void markConditionalIV(SymbolId Id) { ConditionalIVs.insert(Id); }
  bool usesConditionalIV(const Polynomial &Sum) const;
  /// Whether \p Sum is affine and changes, or may yet turn out to.
  bool isMoving(const Polynomial &Sum) const;

  llvm::KnownBits knownBits(const Form &F, unsigned Depth = 0) const;
  /// Records a fact for the instructions that are evaluated from now on.
  void learn(const Form &F, const llvm::KnownBits &Bits);
  /// Makes \p Id a constant in every form that is asked for from now on.
  void pin(SymbolId Id, int64_t Value) {
    Pinned[Id] = Value;
    Derived.clear();
  }
  Form withPins(Form F) const;
  /// \p F, as a constant if the facts make it one.
  Form sharpen(const Form &F) const;

private:
  Form outside(llvm::Value *V);
  Form binary(llvm::BinaryOperator &I);
  Form arithmetic(unsigned Opcode, const Form &A, const Form &B);
  Form bitwise(unsigned Opcode, const Form &A, const Form &B);
  Form cast(llvm::CastInst &I);
  std::optional<Form> address(llvm::GEPOperator &GEP);
  Form operation(llvm::Instruction &I, std::vector<Form> Operands,
                 unsigned Detail = 0);
  llvm::KnownBits knownBitsOf(SymbolId Id, unsigned Depth) const;
  llvm::KnownBits deriveBitsOf(SymbolId Id, unsigned Depth) const;

  SymbolTable &Symbols;
  const llvm::Loop &L;
  llvm::DenseMap<llvm::Value *, Form> Inside, Outside;
  /// Bits of the 64-bit value of a polynomial.
  std::map<Polynomial, llvm::KnownBits> Facts;
  llvm::DenseMap<SymbolId, int64_t> Pinned;
  llvm::DenseSet<SymbolId> ConditionalIVs;
  /// The bits of symbols by depth, until the facts or the pins change.
  mutable llvm::DenseMap<std::pair<SymbolId, unsigned>, llvm::KnownBits>
      Derived;
  /// How many definitions outside the loop are being looked through.
  unsigned OutsideDepth = 0;
};

} // namespace froe

#endif // FROE_ANALYSIS_EVALUATOR_H
