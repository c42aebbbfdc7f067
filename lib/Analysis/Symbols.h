//===- Symbols.h - What the values of a loop are made of --------*- C++ -*-===//
//
// Every value of a loop has a Form: a polynomial over symbols. In
//
//     for (i = lo; i < hi; i++) out[i + 1] = in[i] * p->gain;
//
// the address of the store is `out + 4*i0 + 4*k + 4`, where `out` is an Input,
// `i0` the State that `i` has when counting starts, and `k` the loop's Counter.
//
// A form is *fixed* when code placed before the loop can compute it, and
// *affine* when it is fixed but for terms `fixed * counter`.
//
// Symbols are interned, so equal computations have equal forms. Unlike SCEV,
// forms can describe a loop as it would be under assumptions, before any IR has
// been changed.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_ANALYSIS_SYMBOLS_H
#define FROE_ANALYSIS_SYMBOLS_H

#include "Analysis/Polynomial.h"
#include "Analysis/StepBudget.h"

#include <deque>
#include <map>
#include <tuple>
#include <vector>

namespace llvm {
class DataLayout;
class Instruction;
class Loop;
class Type;
class Value;
} // namespace llvm

namespace froe {

/// A value of type Ty, equal to Sum modulo 2^width. A value that is no integer
/// or pointer is always a lone symbol.
struct Form {
  Polynomial Sum;
  llvm::Type *Ty = nullptr;
  /// For a pointer other than null: the term of Sum that has its provenance.
  SymbolId Base = 0;
  /// All 64 bits of Sum equal the sign or zero extension of the value, unless
  /// the value is poison.
  bool SignExact = false;
  bool ZeroExact = false;

  bool operator==(const Form &Other) const {
    return Ty == Other.Ty && Base == Other.Base && Sum == Other.Sum;
  }
  /// Counts exactness too: an operation must not inherit it from a look-alike.
  bool operator<(const Form &Other) const {
    return std::tie(Ty, Base, Sum, SignExact, ZeroExact) <
           std::tie(Other.Ty, Other.Base, Other.Sum, Other.SignExact,
                    Other.ZeroExact);
  }
};

/// In a polynomial, a symbol narrower than 64 bits stands for its sign
/// extension.
struct Symbol {
  enum Kind : uint8_t {
    /// Origin, which is defined outside the loop.
    Input,
    /// What the header phi Origin holds when counting starts.
    State,
    /// What the address Operands[0] holds when counting starts.
    Content,
    /// Opcode applied to Operands. Detail is a predicate, an intrinsic or an
    /// index, and Origin is an instruction that computes the like, if any.
    Operation,
    /// Counts up from zero: the iteration of the loop whose header is Origin,
    /// or else some bounded part of the address of the access Origin.
    Counter,
    /// A value that nothing is known about.
    Varying
  };
  Kind K;
  llvm::Type *Ty;
  llvm::Value *Origin = nullptr;
  unsigned Opcode = 0;
  unsigned Detail = 0;
  std::vector<Form> Operands = {};
  bool Fixed = false;
};

class SymbolTable {
public:
  explicit SymbolTable(const llvm::DataLayout &DL,
                       StepBudget Steps = StepBudget());

  /// Shared by all that analyzes the loop.
  mutable StepBudget Steps;

  const Symbol &operator[](SymbolId Id) const { return Symbols[Id]; }
  const llvm::DataLayout &layout() const { return DL; }
  /// The width of an integer or pointer that forms can do arithmetic on; zero
  /// for any other type.
  unsigned widthOf(llvm::Type *Ty) const;

  SymbolId intern(Symbol New);
  Form formOf(SymbolId Id) const;
  Form make(Symbol New) { return formOf(intern(std::move(New))); }
  /// An integer form. It is exact only if \p Sum is trivially so.
  Form integer(llvm::Type *Ty, const Polynomial &Sum) const;
  Form operation(unsigned Opcode, llvm::Type *Ty, std::vector<Form> Operands,
                 unsigned Detail = 0, llvm::Value *Model = nullptr);
  SymbolId counterOf(const llvm::Loop &L);
  /// The extension of \p F to 64 bits, which assumes nothing.
  Polynomial extend(const Form &F, bool Signed);

  /// The operation that \p F is, if it has \p Opcode (or, for zero, any).
  const Symbol *asOperation(const Form &F, unsigned Opcode = 0) const;
  bool isFixed(const Polynomial &P) const;
  bool isAffine(const Polynomial &P) const;
  /// \p P with every counter at zero.
  Polynomial start(const Polynomial &P) const;
  /// Whether \p Matches holds for a symbol of \p P, or of their operands.
  bool dependsOn(const Polynomial &P,
                 llvm::function_ref<bool(SymbolId)> Matches) const;
  bool has(const Polynomial &P, Symbol::Kind K) const;

private:
  using Key = std::tuple<Symbol::Kind, llvm::Type *, llvm::Value *, unsigned,
                         unsigned, std::vector<Form>>;

  const llvm::DataLayout &DL;
  /// A deque, so that references outlive later additions.
  std::deque<Symbol> Symbols;
  std::map<Key, SymbolId> Known;
};

} // namespace froe

#endif // FROE_ANALYSIS_SYMBOLS_H
