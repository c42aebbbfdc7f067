//===- Reloads.h - Phis that stand for loads --------------------*- C++ -*-===//
//
// Where a loop reloads `v.end` on only some paths, GVN leaves
//
//     end = phi(load v.end before the loop, load v.end after the store)
//
// in place of the load. These matchers find the load again. They look at
// structure alone: whether memory still holds the value is for the caller to
// test, or to take on trust.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_ANALYSIS_RELOADS_H
#define FROE_ANALYSIS_RELOADS_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class LoadInst;
class Loop;
class PHINode;
class StoreInst;
class Value;
} // namespace llvm

namespace froe {

/// One of the loads that \p V merges, or \p V itself if it is a load. Each
/// other value that it merges must be loaded from the same pointer or, with
/// \p OrStored, stored to it, as after `clear()`.
llvm::LoadInst *findReload(llvm::Value *V, bool OrStored = false);

/// Whether \p V merges only loads, from pointers for which \p IsCell holds.
bool isReloadOf(llvm::Value *V, llvm::function_ref<bool(llvm::Value *)> IsCell);

/// Whether the header phi \p Phi takes the value of \p Store whenever that
/// runs, and otherwise keeps its own.
bool mirrorsStore(const llvm::PHINode &Phi, const llvm::StoreInst &Store,
                  const llvm::Loop &L);

/// GVN carries `a[i + 1]` over to be the next `a[i]`, in a header phi.
struct CarriedLoad {
  /// In the preheader, with no store after it.
  llvm::LoadInst *First = nullptr;
  /// In the loop.
  llvm::LoadInst *Later = nullptr;
};
CarriedLoad findCarriedLoad(llvm::PHINode &Phi, const llvm::Loop &L);

} // namespace froe

#endif // FROE_ANALYSIS_RELOADS_H
