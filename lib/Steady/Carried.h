//===- Carried.h - What each iteration hands to the next --------*- C++ -*-===//
//
// A *carrier* is a header phi, or a cell that the loop reads and writes. For
// each, the walk starts from a hypothesis and checks it at the latch:
//
//     at = at + 1 == size ? 0 : at + 1    affine, once the select is decided
//     before = i                          i - 1, if the entry finds it so
//     sum = sum + x - 1                   odd if the entry finds it odd, since
//                                         a guard has shown that x is
//
// The first hypothesis is that nothing changes. What the latch shows instead is
// the next, and after a few tries the carrier is given up as varying. The bits
// of a varying carrier can still be assumed, unless the latch loses them.
//
// Refused: equal addresses need not have equal provenance, so a pointer may
// trail only null, another pointer into its own object, or the loads of a cell.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_CARRIED_H
#define FROE_STEADY_CARRIED_H

#include "Access/Symbols.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/KnownBits.h"

#include <set>

namespace llvm {
class PHINode;
} // namespace llvm

namespace froe {

class DryRun;

class CarriedAssumptions {
public:
  explicit CarriedAssumptions(DryRun &Run) : Run(Run) {}
  void restart();
  void justify();

  /// The form of a carrier at the top of the loop.
  Form enter(llvm::PHINode &Phi);
  Form enter(SymbolId Content);
  /// Whether \p Sum rests on a carrier that unchanged code may move otherwise.
  bool isErratic(const Polynomial &Sum) const;
  /// Whether \p Id is the value of a carrier that has been given up.
  bool isVarying(SymbolId Id) const;

  /// Whether the entry tests some bits of a carrier.
  bool hasAssumedBits() const;
  /// The header phis that stand still in the steady loop.
  llvm::SmallVector<llvm::Value *> resting() const;

  // Conditions on bits, in Tags.cpp.
  bool canAssume(const Form &Condition, bool Truth);
  /// Assumes as much of \p Condition as it can; true if that is all of it.
  bool assume(const Form &Condition, bool Truth);
  /// Records what follows from a condition that has been tested.
  void learn(const Form &Condition, bool Truth, bool OnEntry = false);

private:
  struct Hypothesis {
    enum Kind {
      /// The carrier is Start + Step * iteration.
      Stepping,
      /// The same, but for a first value that the entry must check.
      Trailing,
      Varying
    } K = Stepping;
    Form Start;
    Polynomial Step;
    /// It moves this way in the original too, whatever the conditions.
    bool Plain = false;
    unsigned Revisions = 0;
    /// The low bits of a stepping carrier that the entry tests.
    unsigned TagWidth = 0;
    uint64_t Tag = 0;
    bool NoTag = false;
    /// The bits of a varying carrier that the latch does not preserve.
    uint64_t LostBits = 0;
  };
  /// A carrier in the current walk.
  struct Use {
    Form AtTop;
    llvm::KnownBits Assumed;
  };
  enum class Mode { Probe, Assume, Learn, LearnOnEntry };

  Hypothesis &hypothesisFor(SymbolId Carrier);
  Form formAtTop(SymbolId Carrier);
  Form atLatch(SymbolId Carrier);
  void justifyBits(Hypothesis &H, const Use &U, const Form &Next);
  bool confirm(SymbolId Carrier, const Use &U, const Form &Next);
  void revise(SymbolId Carrier, const Use &U, const Form &Next);
  bool mayTrail(SymbolId Carrier, const Form &Next) const;
  bool startsAsLoadOf(SymbolId Carrier, const Form &Content) const;

  bool hasBits(const Form &F, llvm::KnownBits Wanted, Mode M, unsigned Depth);
  bool hasUnknownBits(const Form &F, const llvm::KnownBits &Wanted, Mode M,
                      unsigned Depth);
  std::optional<bool> operandsHaveBits(const Symbol &Op,
                                       const llvm::KnownBits &Wanted, Mode M,
                                       unsigned Depth);
  bool assumeBits(const Form &F, const llvm::KnownBits &Wanted, Mode M);
  void noteTag(const Polynomial &Start, const llvm::KnownBits &Wanted);

  DryRun &Run;
  std::map<SymbolId, Hypothesis> Hypotheses;
  llvm::MapVector<SymbolId, Use> Uses;
  /// The phis that are taken for the content of a cell, and those that are not.
  llvm::MapVector<SymbolId, SymbolId> Reloads;
  std::set<SymbolId> NoReloads;
  /// The answers about the parts of the current condition, which may be shared.
  std::map<std::tuple<Form, uint64_t, uint64_t, Mode>, bool> Requests;
};

} // namespace froe

#endif // FROE_STEADY_CARRIED_H
