//===- Entry.h - The test before a steady loop ------------------*- C++ -*-===//
//
// The entry is a dry run of the first steady iteration, without its stores. It
// performs the plan's loads in program order, and before each one tests every
// window that it can compute by then. So `rows[y]` is loaded only once the
// conditions that lead to it hold, and no earlier store can have changed
// `rows`.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_EMIT_ENTRY_H
#define FROE_STEADY_EMIT_ENTRY_H

#include "Steady/Plan/Plan.h"
#include "Support/Compat.h"
#include "Utils/Expander.h"

namespace froe {

struct EntrySite {
  const Plan &P;
  const SymbolTable &Symbols;
  SymbolId Iteration;
  Builder &B;
  Expander &Code;
  /// Where to go on a failure that will last, and on one that may not.
  llvm::BasicBlock *Never, *NotYet;
  /// Hears of each way to NotYet, with the builder on it: how many iterations
  /// the head should run first, or zero if that is not known. \p IsShort means
  /// that the windows hold, but not for long enough.
  llvm::function_ref<void(llvm::Value *Wait, bool IsShort)> NoteWait = nullptr;
};

/// LLVM takes any way back to be a hot loop's, and would give the code on it
/// the registers that the tail needs.
void weigh(BrInst &Branch, uint32_t True, uint32_t False);

/// In a function with a profile, says that \p Branch goes one way. The weights
/// are such that the steady loop inherits the counts of the original.
void expect(BrInst &Branch, bool Truth);

/// Whether the entry of \p P begins with a cheap test for a short loop.
bool findsShortLoopsFirst(const Plan &P, SymbolId Iteration);

/// Leaves for Never if the loop is likely to end within \p Trips iterations.
/// The tail can run any loop, so this test need not be right.
void emitShortLoopTest(const EntrySite &Site, unsigned Trips);

/// Leaves for \p Long if an inner loop has too many iterations for the plan. It
/// may then have a plan of its own.
void emitLongTapsTest(const EntrySite &Site, llvm::BasicBlock *Long);

/// Returns how many iterations the steady loop may run, which is at least the
/// plan's MinTrips. \p Witnesses hold the last address that each witnessed
/// load has read.
llvm::Value *emitEntry(
    const EntrySite &Site,
    const llvm::MapVector<llvm::Instruction *, llvm::AllocaInst *> &Witnesses);

} // namespace froe

#endif // FROE_STEADY_EMIT_ENTRY_H
