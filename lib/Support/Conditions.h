//===- Conditions.h - A loop's assumptions in a few words -------*- C++ -*-===//

#ifndef FROE_SUPPORT_CONDITIONS_H
#define FROE_SUPPORT_CONDITIONS_H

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
  void addWords(std::string Words);

  /// Ranges first, and overlaps last.
  std::vector<std::string> words() const;

private:
  /// Scaled terms by their text.
  using Terms = std::map<std::string, int64_t>;
  struct Sum {
    Terms Scaled;
    int64_t Constant = 0;

    Sum times(int64_t Factor) const;
  };

  const llvm::Value *resolved(const llvm::Value *V) const;
  void accumulate(Sum &Total, const llvm::Value *V, int64_t Scale,
                  unsigned Depth = 0);
  unsigned rank(const std::string &Term) const;
  std::optional<std::string> subjectOf(const Sum &S) const;
  bool addNonNegative(const Sum &S);
  bool addNonZero(const Sum &S, bool EndsLoop);
  std::string alternative(const llvm::Value *Condition, bool Truth,
                          unsigned Depth);

  const llvm::Loop &L;
  llvm::DenseMap<const llvm::Value *, const llvm::Value *> Resolved;
  llvm::SmallPtrSet<const llvm::Value *, 4> Unsaturated;
  std::map<std::string, const llvm::Value *> Values;
  /// For some terms, the least constant with which their sum is not negative.
  std::map<Terms, int64_t> NonNegative;
  std::vector<std::string> Others;
  std::map<std::string, std::vector<std::string>> Apart;
};

} // namespace froe

#endif // FROE_SUPPORT_CONDITIONS_H
