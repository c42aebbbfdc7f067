//===- ReachingWrites.cpp - The last write before an instruction ----------===//

#include "Spirv/ReachingWrites.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace froe::spirv {

/// The reachable \p Writes and the joins that they cause, by position.
static SmallVector<Instruction *> withJoins(ArrayRef<Instruction *> Writes) {
  SmallVector<Instruction *> All;
  SmallSetVector<Block *, 8> Writing;
  for (Instruction *Write : Writes)
    if (Write->Parent->isReachable()) {
      All.push_back(Write);
      Writing.insert(Write->Parent);
    }
  SmallPtrSet<Block *, 8> Joins;
  for (unsigned Next = 0; Next < Writing.size(); ++Next)
    for (Block *Join : Writing[Next]->DominanceFrontier)
      if (Joins.insert(Join).second) {
        All.push_back(&Join->label());
        Writing.insert(Join);
      }
  sort(All, [](const Instruction *A, const Instruction *B) {
    return A->Position < B->Position;
  });
  // A call is listed once for each time that it is handed the memory.
  All.erase(unique(All), All.end());
  return All;
}

ReachingWrites::ReachingWrites(ArrayRef<Instruction *> Writes) {
  SmallVector<Instruction *> Open;
  auto CloseUpTo = [&](unsigned Position) {
    while (!Open.empty() && Open.back()->Parent->PositionEnd <= Position) {
      unsigned End = Open.pop_back_val()->Parent->PositionEnd;
      Changes.push_back({End, Open.empty() ? nullptr : Open.back()});
    }
  };
  for (Instruction *Write : withJoins(Writes)) {
    CloseUpTo(Write->Position);
    Changes.push_back({Write->Position + 1U, Write});
    Open.push_back(Write);
  }
  CloseUpTo(~0U);
}

Instruction *ReachingWrites::before(const Instruction &I) const {
  const Change *After = partition_point(
      Changes, [&](const Change &C) { return C.Position <= I.Position; });
  return After == Changes.begin() ? nullptr : std::prev(After)->Write;
}

SmallVector<Instruction *, 2>
ReachingWrites::inputs(const Instruction &Write) const {
  if (Write.Op != spv::OpLabel)
    return {before(Write)};
  SmallVector<Instruction *, 2> Inputs;
  for (Block *Predecessor : Write.Parent->Predecessors)
    Inputs.push_back(before(*Predecessor->Terminator));
  return Inputs;
}

} // namespace froe::spirv
