//===- Expander.h - Code for fixed forms ------------------------*- C++ -*-===//
//
// The entry computes values that the original computes only under conditions,
// and branches on them. So every integer is frozen once, nothing carries a
// no-wrap flag, and no division can trap.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_UTILS_EXPANDER_H
#define FROE_UTILS_EXPANDER_H

#include "Analysis/Symbols.h"

#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/IR/IRBuilder.h"

namespace froe {

using Builder = llvm::IRBuilder<llvm::InstSimplifyFolder>;

/// Results are reused, so each insertion point must dominate the later ones.
class Expander {
public:
  Expander(const SymbolTable &Symbols, Builder &B) : Symbols(Symbols), B(B) {}

  Builder &builder() { return B; }
  /// Supplies a State or Content symbol, or another value for an Input.
  void define(SymbolId Id, llvm::Value *V) { Defined[Id] = V; }
  /// Whether every fixed symbol in \p Sum can be computed by now.
  bool canExpand(const Polynomial &Sum) const;

  /// A fixed polynomial, in 64 bits.
  llvm::Value *expand(const Polynomial &Sum);
  llvm::Value *expand(const Form &F);

private:
  llvm::Value *valueOf(SymbolId Id);
  llvm::Value *integerOf(SymbolId Id);
  llvm::Value *compute(const Symbol &Op);
  llvm::Value *frozen(llvm::Value *V);

  const SymbolTable &Symbols;
  Builder &B;
  llvm::DenseMap<SymbolId, llvm::Value *> Defined, Values, Integers;
  std::map<Polynomial, llvm::Value *> Sums;
};

} // namespace froe

#endif // FROE_UTILS_EXPANDER_H
