//===- Tags.h - Conditions on bits ------------------------------*- C++ -*-===//
//
// `(a & b & 1) != 0` asks for one bit of a and one of b. The request is passed
// down through bitwise operations to values that the entry can test: a fixed
// one, the low bits of a counter with an even step, or a carrier. Passed down
// from a guard that has been passed, the same request becomes facts.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_SOLVE_TAGS_H
#define FROE_STEADY_SOLVE_TAGS_H

#include "Steady/Solve/Inductions.h"

namespace froe {

class TagSolver {
public:
  TagSolver(Walk &W, Inductions &Carriers)
      : W(W), Symbols(W.Symbols), Carriers(Carriers) {}

  bool canAssume(const Form &Condition, bool Truth);
  /// Assumes as much of \p Condition as it can; true if that is all of it.
  bool assume(const Form &Condition, bool Truth, IfFails Failure);
  /// Records what follows from a condition that has been tested.
  void learn(const Form &Condition, bool Truth, bool OnEntry = false);

private:
  enum class Mode { Probe, Assume, Learn, LearnOnEntry };
  struct Request {
    Mode M;
    IfFails Failure = IfFails::GiveUp;
    unsigned Depth = 0;

    Request deeper() const { return {M, Failure, Depth + 1}; }
    bool learns() const { return M >= Mode::Learn; }
  };

  bool hasBits(const Form &F, llvm::KnownBits Wanted, Request R);
  bool hasUnknownBits(const Form &F, const llvm::KnownBits &Wanted, Request R);
  std::optional<bool>
  operandsHaveBits(const Symbol &Op, const llvm::KnownBits &Wanted, Request R);
  bool assumeBits(const Form &F, const llvm::KnownBits &Wanted, Request R);

  Walk &W;
  SymbolTable &Symbols;
  Inductions &Carriers;
  /// The answers about the parts of the current condition, which may be shared.
  std::map<std::tuple<Form, uint64_t, uint64_t, Mode>, bool> Answers;
};

} // namespace froe

#endif // FROE_STEADY_SOLVE_TAGS_H
