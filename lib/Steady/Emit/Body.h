//===- Body.h - The instructions of a steady loop ---------------*- C++ -*-===//
//
// Applies a plan to a fresh copy of the loop: affine values are computed from a
// new counter, cells move into registers, and chains into phis.
//
// Under -froe-verify the copy keeps its instructions instead, and traps if one
// of them disagrees with what the plan would have put in its place.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_EMIT_BODY_H
#define FROE_STEADY_EMIT_BODY_H

#include "Steady/Plan/Plan.h"
#include "Utils/Cloning.h"
#include "Utils/Expander.h"

namespace froe {

class Body {
public:
  /// \p Before is the builder of \p Code, and stands at the end of the copy's
  /// preheader. \p Step is to be the copy's latch.
  Body(const LoopPlan &Plans, const Plan &P, const BlockCopy &Copy,
       Expander &Code, Builder &Before, llvm::BasicBlock *Step,
       std::vector<llvm::AllocaInst *> &Temporaries);

  llvm::Value *iteration() const { return Iteration; }
  /// Emits the number of the next iteration.
  llvm::Value *advance(Builder &B);
  /// Emits the stores that bring memory up to date.
  void writeBack(Builder &B) const;
  /// To be called before the copy of \p Branch is made to go to \p Only.
  void noteDecision(llvm::Instruction &Branch, llvm::BasicBlock &Only);

  /// To be called once the copy's edges are in place.
  void simplify();

private:
  struct Register {
    const Cell &C;
    llvm::Value *Address;
    llvm::AllocaInst *Content, *Dirty;
    /// What Content starts as.
    llvm::Value *Initial;
  };

  llvm::Instruction *copyOf(llvm::Value *Original) const;
  void addInnerCounters();
  llvm::Value *compute(const Form &F, llvm::Instruction *At, bool InBounds);
  llvm::Value *valueAt(llvm::Value *Original, unsigned Iteration);
  void replace(llvm::Instruction *Own, llvm::Value *With);
  void carryChains();
  void promoteCells();
  void unmaskLoads();
  void replaceAffineValues();
  void emitAssertions();

  const LoopPlan &Plans;
  const Plan &P;
  SymbolTable &Symbols;
  const BlockCopy &Copy;
  Expander &Code;
  Builder &Before;
  llvm::Instruction *PreheaderEnd;
  llvm::BasicBlock *Step;
  llvm::PHINode *Iteration;
  llvm::MapVector<SymbolId, llvm::Value *> Counters;
  std::vector<Register> Registers;
  llvm::DenseMap<std::pair<llvm::Value *, unsigned>, llvm::Value *> EarlyValues;
  /// Conditions that must be true where they are computed.
  std::vector<llvm::Instruction *> Assertions;
};

} // namespace froe

#endif // FROE_STEADY_EMIT_BODY_H
