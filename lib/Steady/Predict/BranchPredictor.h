//===- BranchPredictor.h - Which way a condition goes -----------*- C++ -*-===//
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

#ifndef FROE_STEADY_PREDICT_BRANCHPREDICTOR_H
#define FROE_STEADY_PREDICT_BRANCHPREDICTOR_H

#include "Analysis/LoopFacts.h"
#include "Steady/Predict/Borders.h"
#include "Steady/Predict/Policy.h"
#include "Support/Compat.h"

#include "llvm/IR/InstrTypes.h"

namespace llvm {
class ConstantInt;
class SelectInst;
class SwitchInst;
} // namespace llvm

namespace froe {

/// The way that a condition goes, judged by the instruction that uses it.
struct Prediction {
  enum Strength {
    /// Only the condition itself can tell, as `i > 0` does.
    None,
    Hint,
    /// The other side has more ways into a call.
    FewerCalls,
    /// By the branch weights.
    Likely,
    /// The other side has no way around a call.
    AvoidsCall,
    /// The other side leaves the loop.
    StaysInLoop
  } K = None;
  bool Truth = true;
  llvm::Instruction *Site = nullptr;
  /// Whether an invariant condition is worth a guess.
  bool MayGuessPlain = true;

  Prediction operator!() const { return {K, !Truth, Site, MayGuessPlain}; }
  Prediction atMost(Strength Limit) const {
    return {std::min(K, Limit), Truth, Site, MayGuessPlain};
  }
  bool shunsSlowPath() const { return K >= FewerCalls && K < StaysInLoop; }
};

class BranchPredictor {
public:
  BranchPredictor(const LoopFacts &Facts, SymbolTable &Symbols,
                  Evaluator &Values, const Policy &Rules)
      : Facts(Facts), Symbols(Symbols), Values(Values), Rules(Rules),
        Iteration(Symbols.counterOf(Facts.L)) {}
  void beginWalk();
  /// Whether this walk has found an end of the loop that it needed earlier.
  bool wantsAnotherWalk() const { return FoundEndLate; }

  Prediction predict(BrInst &Branch) const;
  Prediction predict(llvm::SelectInst &Select, const Form &Condition,
                     const Form &True, const Form &False) const;
  /// How much to trust a hunch about the select or clamp \p I.
  Prediction::Strength strengthAt(const llvm::Instruction &I) const;

  /// A switch as a chain of tests for equality, in the order in which to decide
  /// them. Nothing, if it has too many likely cases for that.
  using CaseTest = std::pair<llvm::ConstantInt *, Prediction>;
  std::optional<llvm::SmallVector<CaseTest>> predict(llvm::SwitchInst &Switch,
                                                     const Form &Selector);

  struct Side {
    bool Truth;
    /// Whether the loop is all but over once the compare goes the other way.
    bool LastsToEnd = false;
  };
  /// The way of a compare whose operands differ by the affine \p Difference.
  std::optional<Side> sideOf(llvm::CmpInst::Predicate Pred,
                             const Polynomial &Difference, Prediction Use);
  /// The way of any other condition.
  std::optional<bool> truthOf(const Form &Condition, Prediction Use);

  /// For a branch on data, one side of which should leave the steady loop: the
  /// truth that stays in it.
  std::optional<bool> guard(BrInst &Branch, const Form &Condition,
                            Prediction Use, bool HasSideExits);
  /// Whether going to \p Case should leave the steady loop.
  bool isRareCase(llvm::SwitchInst &Switch, llvm::BasicBlock *Case,
                  bool HasSideExits) const;

  BorderEstimator &borders();
  /// Learns where the loop ends from a branch that leaves it.
  void noteExit(BrInst &Exit);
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
  std::optional<bool> guess(Guess::Kind K, Prediction Use);
  std::optional<bool> sideOfOrder(llvm::CmpInst::Predicate Pred,
                                  const Polynomial &Difference, bool Moves,
                                  Prediction Use);
  bool looksLikeGuard(const Form &Condition, unsigned Depth = 0) const;

  const LoopFacts &Facts;
  SymbolTable &Symbols;
  Evaluator &Values;
  const Policy &Rules;
  const SymbolId Iteration;
  std::optional<BorderEstimator> Borders;
  /// Whether this walk could have used an end of the loop that it lacked.
  bool LackedEnd = false;
  bool FoundEndLate = false;
  /// For each difference that was guessed about: whether it is positive.
  std::map<Polynomial, bool> Sides;
  llvm::DenseMap<llvm::Instruction *, unsigned> GuessesAt;
};

} // namespace froe

#endif // FROE_STEADY_PREDICT_BRANCHPREDICTOR_H
