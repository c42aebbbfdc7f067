//===- Conditions.h - A loop's assumptions in a few words -------*- C++ -*-===//

#ifndef FROE_REMARKS_CONDITIONS_H
#define FROE_REMARKS_CONDITIONS_H

#include "Analysis/Polynomial.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/InstrTypes.h"

#include <map>
#include <string>

namespace llvm {
class Loop;
class SaturatingInst;
} // namespace llvm

namespace froe {

/// Whether \p V would be described by a variable that \p L, or a loop around
/// it, has changed since.
bool isStale(const llvm::Loop &L, const llvm::Value *V);

/// Collects what is assumed in \p L, and words it. For messages only: the
/// arithmetic ignores wraparound.
class Conditions {
public:
  explicit Conditions(const llvm::Loop &L) : L(L) {}

  /// Has later conditions speak of \p Chosen in place of \p Choice.
  void resolve(const llvm::Value *Choice, const llvm::Value *Chosen);

  void add(const llvm::Value *Condition, bool Truth);
  void addCompare(llvm::CmpInst::Predicate Pred, const llvm::Value *Left,
                  const llvm::Value *Right, bool EndsLoop = false);
  /// A saturating subtraction that does not saturate.
  void addUnsaturated(const llvm::SaturatingInst &Difference);
  void addApart(const llvm::Value *Buffer, const llvm::Value *Location);
  /// The iterations that LLVM has peeled are over.
  void addPastStart();
  void addWords(std::string Words);

  /// Ranges first, and overlaps last.
  std::vector<std::string> words() const;

private:
  /// A symbol of the polynomials here. Values that read alike are one symbol,
  /// so that two loads of `img->width` cancel.
  struct Name {
    std::string Text;
    const llvm::Value *Example;
  };
  const Name &nameOf(SymbolId Id) const { return Names[Id - 1]; }
  SymbolId symbolFor(std::string Text, const llvm::Value *V);
  /// The terms of \p Sum with their scales, in alphabetical order.
  using Terms = std::map<std::string, int64_t>;
  Terms termsOf(const Polynomial &Sum) const;

  const llvm::Value *resolved(const llvm::Value *V) const;
  Polynomial sumOf(const llvm::Value *V, unsigned Depth = 0);
  unsigned rank(SymbolId Id) const;
  SymbolId subjectOf(const Polynomial &Sum) const;
  bool addNonNegative(const Polynomial &Sum);
  bool addNonZero(const Polynomial &Sum, bool EndsLoop);
  std::string compareInWords(llvm::CmpInst::Predicate Pred,
                             const llvm::Value *Left,
                             const llvm::Value *Right) const;
  std::string alternative(const llvm::Value *Condition, bool Truth,
                          unsigned Depth);

  const llvm::Loop &L;
  llvm::DenseMap<const llvm::Value *, const llvm::Value *> Resolved;
  llvm::SmallPtrSet<const llvm::Value *, 4> Unsaturated;
  std::vector<Name> Names;
  /// For some terms, the least sum of them and a constant that is not negative.
  std::map<Terms, Polynomial> NonNegative;
  std::vector<std::string> Others;
  std::map<std::string, std::vector<std::string>> Apart;
};

} // namespace froe

#endif // FROE_REMARKS_CONDITIONS_H
