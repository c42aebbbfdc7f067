//===- Choice.h - Which way a condition goes in the steady state *- C++ -*-===//
//
// Either answer is sound, because the entry tests it; the wrong one only leaves
// the steady loop unused. In order of trust:
//
//  1. A condition goes the way that stays in the loop.
//  2. A moving value is not equal to any other.
//  3. `i < 2` turns near the start of the loop, `i + 1 < n` near its end; each
//     goes the way of the long part.
//  4. It avoids calls, then follows branch weights.
//  5. It goes where memory is accessed or the moving value is used. That is a
//     Guess, and the planner may ask for a version with the other answer.
//     No guess is made for a select or clamp that yields mere data.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_CHOICE_H
#define FROE_STEADY_CHOICE_H

#include "Access/Symbols.h"
#include "Steady/Horizon.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstrTypes.h"

namespace llvm {
class BranchInst;
class SelectInst;
class SwitchInst;
} // namespace llvm

namespace froe {

class DryRun;

/// The answer that the user of a condition would like, and how much.
struct Wish {
  enum Kind {
    None,
    Hint,
    /// The other side has more ways into a call.
    Wary,
    Likely,
    /// The other side has no way around a call.
    AvoidCall,
    Stay
  } K = None;
  bool Truth = true;
  llvm::Instruction *Site = nullptr;
  /// Whether an invariant condition is worth a guess.
  bool MayGuessPlain = true;

  Wish operator!() const { return {K, !Truth, Site, MayGuessPlain}; }
  Wish atMost(Kind Limit) const {
    return {std::min(K, Limit), Truth, Site, MayGuessPlain};
  }
};

struct Guess {
  /// About the iteration number; about a flag; about a value's type.
  enum Kind { Range, Plain, Tag } K;
  llvm::Instruction *Site;
  /// Among the guesses of that site.
  unsigned Index;

  bool operator==(const Guess &) const = default;
};

class Chooser {
public:
  explicit Chooser(DryRun &Run) : Run(Run) {}
  void restart();

  Wish wishFor(llvm::BranchInst &Branch) const;
  /// How much to wish for one side of the select or clamp \p I.
  Wish::Kind hintAt(const llvm::Instruction &I) const;
  /// The value of \p Condition in the steady loop, assumed if need be.
  std::optional<bool> decide(const Form &Condition, Wish W, unsigned Depth = 0);
  llvm::BasicBlock *decide(llvm::SwitchInst &Switch);
  std::optional<Form> pick(llvm::SelectInst &Select);
  /// For a branch on data, one side of which should leave the steady loop: the
  /// truth that stays in it.
  std::optional<bool> guard(llvm::BranchInst &Branch, const Form &Condition,
                            Wish W);

  /// Whether going to \p Case should leave the steady loop.
  bool isRareCase(llvm::SwitchInst &Switch, llvm::BasicBlock *Case) const;

  Horizon &horizon();
  /// Learns where the loop ends from a branch that leaves it.
  void noteExit(llvm::BranchInst &Exit);
  /// An estimate of \p Sum when the loop begins.
  Polynomial atFirstIteration(const Polynomial &Sum);
  /// Whether \p Sum goes from about zero to about \p Limit, or the other way,
  /// in the course of the loop.
  bool spansLoop(const Polynomial &Sum, const Polynomial &Limit);

  /// Of the latest walk, and of all walks.
  std::vector<Guess> Guesses, AllGuesses;
  /// Whether this walk has kept clear of a call by assuming a value's type.
  bool HasAssumedTag = false;

private:
  std::optional<bool> decideAnew(const Form &Condition, Wish W, unsigned Depth);
  std::optional<bool> decideBoth(const Symbol &Logic, Wish W, unsigned Depth);
  std::optional<bool> decideCompare(const Form &Condition, Wish W);
  std::optional<bool> decideOther(const Form &Condition, Wish W);
  std::optional<bool> sideOf(llvm::CmpInst::Predicate Pred,
                             const Polynomial &Difference, Wish W);
  std::optional<bool> guess(Guess::Kind K, Wish W);
  bool dependsOnData(const Form &Condition) const;
  bool looksLikeGuard(const Form &Condition, unsigned Depth = 0) const;

  DryRun &Run;
  std::optional<Horizon> Ends;
  /// Whether this walk could have used an end of the loop that it lacked.
  bool LackedEnd = false;
  /// For each difference that was guessed about: whether it is positive.
  std::map<Polynomial, bool> Sides;
  llvm::DenseMap<llvm::Instruction *, unsigned> GuessesAt;
  /// The answers for the parts of the current condition, which may be shared.
  std::map<std::tuple<Polynomial, Wish::Kind, bool>, std::optional<bool>>
      Decided;
};

} // namespace froe

#endif // FROE_STEADY_CHOICE_H
