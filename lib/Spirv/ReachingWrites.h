//===- ReachingWrites.h - The last write before an instruction --*- C++ -*-===//
//
// SSA form for one piece of memory, given the instructions that write it:
//
//   %a = OpLabel   OpStore %x %1      before(the store in %b) is the store in
//   %a %b = OpLabel   OpStore %x %2      before(the load) is the label %c, and
//   %c = OpLabel   OpLoad %x          inputs(%c) are the two stores
//
// A write is one of those instructions, or the label of a block where several
// of them meet, or null for the state on entry to the function. Each write
// governs an interval of positions, the part of the dominator tree below it,
// and a query is a binary search for the innermost interval. The cost depends
// on the number of writes, never on the size of the function.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_SPIRV_REACHINGWRITES_H
#define FROE_SPIRV_REACHINGWRITES_H

#include "Spirv/Module.h"

namespace froe::spirv {

class ReachingWrites {
public:
  /// Positions must be current. Unreachable writes are ignored.
  explicit ReachingWrites(llvm::ArrayRef<Instruction *> Writes = {});

  Instruction *before(const Instruction &I) const;
  /// How many inputs() there are, which is cheap to ask before listing them.
  static size_t inputCount(const Instruction &Write) {
    return Write.Op == spv::OpLabel ? Write.Parent->Predecessors.size() : 1;
  }
  /// The states that \p Write starts from: one for each predecessor of a join.
  llvm::SmallVector<Instruction *, 2> inputs(const Instruction &Write) const;

private:
  struct Change {
    unsigned Position;
    Instruction *Write;
  };
  llvm::SmallVector<Change, 4> Changes;
};

} // namespace froe::spirv

#endif // FROE_SPIRV_REACHINGWRITES_H
