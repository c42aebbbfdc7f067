//===- LoopModel.cpp - What a loop will run, once LLVM is done ------------===//

#include "Steady/Predict/LoopModel.h"
#include "Support/Compat.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace froe;

void froe::findWork(
    LoopModel &Model, const Loop &L,
    function_ref<bool(Instruction &)> IsRemoved,
    function_ref<std::optional<OperandList>(Instruction &)> OperandsOf) {
  auto Reached = setOf<SmallPtrSet<BasicBlock *, 16>>(Model.Blocks);
  // A value that only a failing check reports is not worth counting.
  auto IsResult = [&](const User *U) {
    const BasicBlock *BB = cast<Instruction>(U)->getParent();
    return !L.contains(BB) && !isa<UnreachableInst>(BB->getTerminator());
  };
  SmallVector<Value *> Pending;
  for (BasicBlock *BB : Model.Blocks)
    for (Instruction &I : *BB) {
      bool Acts = I.isTerminator()
                      ? I.getNumSuccessors() > 1
                      : I.mayHaveSideEffects() && !isAssumeLikeIntrinsic(&I);
      if (Acts ? !IsRemoved(I) : any_of(I.users(), IsResult))
        Pending.push_back(&I);
    }
  SmallPtrSet<Instruction *, 32> Seen;
  while (!Pending.empty()) {
    auto *I = dyn_cast<Instruction>(Pending.pop_back_val());
    if (!I || !Reached.contains(I->getParent()) || !Seen.insert(I).second)
      continue;
    if (std::optional<OperandList> Operands = OperandsOf(*I)) {
      append_range(Pending, *Operands);
      Model.Work[I] = std::move(*Operands);
    }
  }
}

void froe::findMemoryRecurrences(LoopModel &Model, const Plan &P, const Loop &L,
                                 function_ref<bool(const Access &)> IsOwn) {
  constexpr unsigned Farthest = 4;
  for (auto [Earlier, Later, Distance] : P.Memory.dependences(L, Farthest))
    if (Earlier->IsStore && !Later->IsStore && IsOwn(*Earlier) && IsOwn(*Later))
      Model.Recurrences.push_back({Earlier->Inst, Later->Inst, Distance, true});
}

LoopModel::Stream froe::streamOf(std::optional<int64_t> Step, uint64_t Size) {
  using Stream = LoopModel::Stream;
  constexpr uint64_t MaxFactor = 8;
  if (!Step || !Size || !isInt<32>(*Step))
    return {Stream::Scattered};
  uint64_t Bytes = std::abs(*Step);
  if (!Bytes)
    return {Stream::Invariant};
  if (Bytes == Size)
    return {*Step > 0 ? Stream::Forward : Stream::Backward};
  if (Bytes % Size || Bytes / Size > MaxFactor)
    return {Stream::Scattered};
  return {Stream::Interleaved, unsigned(Bytes / Size)};
}
