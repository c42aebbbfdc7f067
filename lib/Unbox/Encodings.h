//===- Encodings.h - Values that are functions of one word ------*- C++ -*-===//
//
// Boxing, unboxing and their guards have this in common: they combine one word
// with constants, and with other functions of itself. That word is their
// *root*. Each of their bits is a Boolean function of the root's, and so is the
// condition for reaching a block. Whether `unbox(box(x)) == x` there can then
// be decided exactly, whatever the encoding.
//
// No-wrap flags are ignored, so a proof holds unless the value is poison.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_UNBOX_ENCODINGS_H
#define FROE_UNBOX_ENCODINGS_H

#include "Support/Compat.h"
#include "Unbox/Bdd.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Instructions.h"

namespace llvm {
class DominatorTree;
} // namespace llvm

namespace froe {

/// Sorts a function's values by their roots.
class Encodings {
public:
  /// Floats count as words only if \p WithFloats.
  Encodings(llvm::Function &F, const llvm::DominatorTree &DT, bool WithFloats);

  llvm::Value *rootOf(llvm::Value *V) const { return lookupOr(Roots, V, V); }
  /// The operands of \p I. For a phi, those of the select that it stands for.
  llvm::SmallVector<llvm::Value *, 3> operandsOf(llvm::Instruction &I) const;

  /// What is derived from each root, in reverse post-order.
  llvm::MapVector<llvm::Value *, llvm::SmallVector<llvm::Instruction *, 4>>
      Families;
  const llvm::DominatorTree &DT;

private:
  llvm::DenseMap<llvm::Value *, llvm::Value *> Roots;
};

/// Proofs about the family of one root.
class Prover {
public:
  Prover(const Encodings &All, llvm::Value *Root);

  /// The roots with which \p BB, or its edge to \p To, may be reached.
  Bdd::Node reaching(llvm::BasicBlock *BB);
  Bdd::Node reaching(llvm::BasicBlock *BB, llvm::BasicBlock *To);

  bool areEqual(llvm::Value *A, llvm::Value *B, Bdd::Node Given);
  /// Whether \p Decoded would equal \p Plain if its own root were \p Encoded.
  bool roundTrips(llvm::Value *Plain, llvm::Value *Encoded,
                  llvm::Value *Decoded, Bdd::Node Given);
  std::optional<bool> truthOf(llvm::Value *Condition, Bdd::Node Given);

private:
  /// From the lowest bit up.
  using Word = llvm::SmallVector<Bdd::Node, 0>;
  Word bitsOf(llvm::Value *V);
  bool agree(const Word &A, const Word &B, Bdd::Node Given);
  Word compute(llvm::Instruction &I);
  Word add(const Word &A, const Word &B, bool Subtract);
  Bdd::Node compare(llvm::CmpInst::Predicate Pred, Word A, Word B);
  Bdd::Node isNaN(const Word &A, const llvm::fltSemantics &Format);

  const Encodings &All;
  llvm::Value *Root;
  Bdd D;
  llvm::DenseMap<llvm::Value *, Word> Words;
  llvm::DenseMap<llvm::BasicBlock *, Bdd::Node> Reaching;
};

} // namespace froe

#endif // FROE_UNBOX_ENCODINGS_H
