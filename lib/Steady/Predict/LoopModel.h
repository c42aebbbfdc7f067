//===- LoopModel.h - What a loop will run, once LLVM is done ----*- C++ -*-===//
//
// The cost model compares two of these: the loop as stock LLVM would leave it,
// and a steady copy. Both describe the same iterations, those that the plan
// covers, so a scalar model of the original has only the plan's blocks.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_PREDICT_LOOPMODEL_H
#define FROE_STEADY_PREDICT_LOOPMODEL_H

#include "Analysis/LoopFacts.h"
#include "Steady/Plan/Plan.h"

namespace froe {

struct LoopModel {
  /// How an address moves from one iteration of its loop to the next.
  struct Stream {
    enum Kind { Invariant, Forward, Backward, Interleaved, Scattered } K;
    /// For an interleaved one: how many elements apart.
    unsigned Factor = 1;
  };

  /// In reverse post-order.
  llvm::SmallVector<llvm::BasicBlock *> Blocks;
  /// The instructions that run, with the operands that they still use. One that
  /// is missing is dead, invariant, or folded into an address.
  llvm::DenseMap<const llvm::Instruction *, llvm::SmallVector<llvm::Value *, 3>>
      Work;
  /// Those of them that only pass on a value in a register.
  llvm::SmallPtrSet<const llvm::Instruction *, 8> Copies;
  /// Those that become selects, once the store in their arm is promoted.
  llvm::SmallPtrSet<const llvm::Instruction *, 4> Blends;
  /// Those that are one addition to a counter, whatever they were before.
  llvm::SmallPtrSet<const llvm::Instruction *, 8> Counters;
  llvm::DenseMap<const llvm::Instruction *, Stream> Streams;

  /// A value that comes around the loop: To is From, so many iterations later.
  struct Recurrence {
    llvm::Value *From;
    llvm::Instruction *To;
    unsigned Distance;
    bool ThroughMemory;
  };
  llvm::SmallVector<Recurrence, 4> Recurrences;

  /// The loops that the vectorizer is allowed to take, once the inner ones are
  /// unrolled whose count is constant.
  llvm::SmallPtrSet<const llvm::Loop *, 2> Vectorizable;
  /// The clean-up unrolls those of a steady loop.
  bool IsSteady = false;
  /// The slow paths that rejoin the loop. Each clobbers registers, and hides
  /// what is known about the values that pass it.
  unsigned SlowPaths = 0;
};

/// With \p StridesAreOne, for the inputs on which the run-time strides that the
/// vectorizer tests for are indeed one.
LoopModel modelStockLoop(const LoopFacts &Facts, const Plan &P,
                         bool StridesAreOne);
LoopModel modelSteadyLoop(const LoopFacts &Facts, const Plan &P);

/// Fills in Work, from the instructions that have effects. \p OperandsOf says
/// what an instruction needs, or nothing if it is free.
using OperandList = llvm::SmallVector<llvm::Value *, 3>;
void findWork(
    LoopModel &Model, const llvm::Loop &L,
    llvm::function_ref<bool(llvm::Instruction &)> IsRemoved,
    llvm::function_ref<std::optional<OperandList>(llvm::Instruction &)>
        OperandsOf);

/// Adds the values that \p L passes to its next iterations through memory, by
/// the accesses for which \p IsOwn holds.
void findMemoryRecurrences(LoopModel &Model, const Plan &P, const llvm::Loop &L,
                           llvm::function_ref<bool(const Access &)> IsOwn);

/// \p Step is in bytes.
LoopModel::Stream streamOf(std::optional<int64_t> Step, uint64_t Size);

} // namespace froe

#endif // FROE_STEADY_PREDICT_LOOPMODEL_H
