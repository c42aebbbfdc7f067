//===- Inductions.h - What each iteration hands to the next -----*- C++ -*-===//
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

#ifndef FROE_STEADY_SOLVE_INDUCTIONS_H
#define FROE_STEADY_SOLVE_INDUCTIONS_H

#include "Steady/Solve/Walk.h"

#include <functional>

namespace froe {

class Inductions {
public:
  explicit Inductions(Walk &W) : W(W), Symbols(W.Symbols) {}
  void beginWalk() { Uses.clear(); }
  /// Checks each hypothesis at the latch, and revises those that fail.
  void justify();

  /// The form of a carrier at the top of the loop.
  Form enter(llvm::PHINode &Phi);
  /// \p AtLatch tells, after the walk, what the cell holds there.
  Form enter(SymbolId Content, std::function<Form()> AtLatch);

  /// Lets the next walk spell out that \p Start, if it starts a counter, has
  /// the tag \p Bits: untagging `2*n + 1` is plain algebra.
  void noteTag(const Polynomial &Start, const llvm::KnownBits &Bits);
  /// The varying carrier that \p F is, unless the latch has been seen to lose a
  /// bit in \p Mask; else zero.
  SymbolId carrierKeeping(const Form &F, uint64_t Mask) const;
  /// The entry has tested \p Bits of \p Carrier; the latch must keep them.
  void assumeBits(SymbolId Carrier, const llvm::KnownBits &Bits);
  /// Whether the entry tests some bits of a carrier.
  bool hasAssumedBits() const;

  /// The header phis that stand still in the steady loop.
  llvm::SmallVector<llvm::Value *> constantPhis() const;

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
    std::function<Form()> AtLatch;
  };

  Hypothesis &hypothesisFor(SymbolId Carrier);
  bool isPlainInduction(SymbolId Carrier) const;
  Form formAtTop(SymbolId Carrier);
  void justifyBits(Hypothesis &H, const Use &U, const Form &Next);
  bool confirm(SymbolId Carrier, const Use &U, const Form &Next);
  void revise(SymbolId Carrier, const Use &U, const Form &Next);
  /// Whether \p Carrier may be described as what \p Next was one iteration
  /// earlier, as `before` is in `use(before); before = i;`.
  bool mayTrail(SymbolId Carrier, const Form &Next) const;
  bool startsAsLoadOf(SymbolId Carrier, const Form &Content) const;

  Walk &W;
  SymbolTable &Symbols;
  std::map<SymbolId, Hypothesis> Hypotheses;
  llvm::MapVector<SymbolId, Use> Uses;
};

} // namespace froe

#endif // FROE_STEADY_SOLVE_INDUCTIONS_H
