//===- Lockstep.h - The control flow of one group ---------------*- C++ -*-===//

#ifndef FROE_LANES_EMIT_LOCKSTEP_H
#define FROE_LANES_EMIT_LOCKSTEP_H

#include "Lanes/Emit/Group.h"

namespace froe::lanes {

/// Emits one iteration of the nest's loop for every lane of \p G. \p Carried
/// has the values of Nest::Carried before the group, and gets those after it.
void runInLockstep(Group &G, llvm::MutableArrayRef<llvm::Value *> Carried);

} // namespace froe::lanes

#endif // FROE_LANES_EMIT_LOCKSTEP_H
