//===- Polynomial.h - Integer expressions over symbols ----------*- C++ -*-===//
//
// `row*w + 4*k - 1` as a canonical sum of scaled products, modulo 2^64. Two
// expressions that are equal by the ring laws compare equal.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_ANALYSIS_POLYNOMIAL_H
#define FROE_ANALYSIS_POLYNOMIAL_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>

namespace froe {

/// An index into a SymbolTable. Zero is no symbol.
using SymbolId = uint32_t;

class Polynomial {
public:
  struct Term {
    /// In descending order, padded with zeros.
    std::array<SymbolId, 3> Factors;
    int64_t Scale;

    /// The only factor, or zero for a product.
    SymbolId single() const { return Factors[1] ? 0 : Factors[0]; }
    auto operator<=>(const Term &) const = default;
  };

  Polynomial(int64_t Constant = 0) : Offset(Constant) {}
  static Polynomial symbol(SymbolId Id);

  llvm::ArrayRef<Term> terms() const { return Terms; }
  int64_t offset() const { return Offset; }
  bool isConstant() const { return Terms.empty(); }
  bool isZero() const { return isConstant() && !Offset; }
  /// The symbol if this is exactly one symbol, else zero.
  SymbolId asSymbol() const;
  bool mentions(llvm::function_ref<bool(SymbolId)> Matches) const;
  bool mentions(SymbolId Id) const;

  Polynomial operator+(const Polynomial &Other) const;
  Polynomial operator-(const Polynomial &Other) const;
  Polynomial operator*(int64_t Scale) const;
  /// Fails when a term would have more than three factors, or there would be
  /// hundreds of terms.
  std::optional<Polynomial> times(const Polynomial &Other) const;
  /// The quotient, if \p Divisor divides every scale and the offset.
  std::optional<Polynomial> dividedBy(int64_t Divisor) const;

  Polynomial withoutOffset() const;
  /// Drops the terms that have a factor for which \p Matches holds.
  Polynomial without(llvm::function_ref<bool(SymbolId)> Matches) const;
  /// What \p Id is multiplied by.
  Polynomial coefficient(SymbolId Id) const;
  /// Puts \p Value for \p Id, in every term where the result still fits.
  Polynomial substitute(SymbolId Id, const Polynomial &Value) const;
  /// The same value modulo 2^Width, with the smallest signed scales.
  Polynomial wrapped(unsigned Width) const;

  /// `4*i*w + n + -1`
  std::string toString(llvm::function_ref<std::string(SymbolId)> NameOf) const;

  bool operator==(const Polynomial &Other) const {
    return Offset == Other.Offset && Terms == Other.Terms;
  }
  bool operator<(const Polynomial &Other) const {
    return Offset != Other.Offset ? Offset < Other.Offset : Terms < Other.Terms;
  }

private:
  void add(const Term &New);

  /// Sorted by factors, with no zero scale.
  llvm::SmallVector<Term, 2> Terms;
  int64_t Offset;
};

} // namespace froe

#endif // FROE_ANALYSIS_POLYNOMIAL_H
