//===- Switches.h - A short `switch` as plain branches ----------*- C++ -*-===//

#ifndef FROE_LANES_SWITCHES_H
#define FROE_LANES_SWITCHES_H

#include "llvm/ADT/SmallVector.h"

namespace llvm {
class Loop;
class LoopInfo;
class SwitchInst;
} // namespace llvm

namespace froe::lanes {

/// Every `switch` in \p L, if lanes could take them all as branches.
llvm::SmallVector<llvm::SwitchInst *>
findShortSwitches(const llvm::Loop &L, const llvm::LoopInfo &LI);
/// Leaves no analysis valid.
void lowerSwitch(llvm::SwitchInst &Switch);

} // namespace froe::lanes

#endif // FROE_LANES_SWITCHES_H
