//===- Reloads.cpp - Phis that stand for loads ----------------------------===//

#include "Analysis/Reloads.h"
#include "Support/Compat.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;

/// Whether \p Accepts holds for each value that \p V merges. It is asked about
/// phis too, which are looked through if it refuses them.
static bool allSources(Value *V, function_ref<bool(Value *)> Accepts) {
  constexpr size_t MaxSources = 12;
  SmallSetVector<Value *, 8> Sources;
  Sources.insert(V);
  for (size_t N = 0; N < Sources.size(); ++N) {
    if (Accepts(Sources[N]))
      continue;
    auto *Phi = dyn_cast<PHINode>(Sources[N]);
    if (!Phi || N >= MaxSources)
      return false;
    insertRange(Sources, Phi->incoming_values());
  }
  return true;
}

LoadInst *froe::findReload(Value *V, bool OrStored) {
  SmallVector<LoadInst *, 4> Loads;
  allSources(V, [&](Value *Source) {
    if (auto *Load = dyn_cast<LoadInst>(Source))
      Loads.push_back(Load);
    return !isa<PHINode>(Source);
  });
  for (LoadInst *Load : Loads) {
    auto AccessesCell = [&](Value *I) {
      return getLoadStorePointerOperand(I) == Load->getPointerOperand();
    };
    auto IsInCell = [&](Value *Source) {
      auto StoresIt = [&](User *U) {
        return isa<StoreInst>(U) && U->getOperand(0) == Source &&
               AccessesCell(U);
      };
      return (isa<LoadInst>(Source) && AccessesCell(Source)) ||
             (OrStored && isa<Instruction>(Source) &&
              any_of(Source->users(), StoresIt));
    };
    if (allSources(V, IsInCell))
      return Load;
  }
  return nullptr;
}

bool froe::isReloadOf(Value *V, function_ref<bool(Value *)> IsCell) {
  return allSources(V, [&](Value *Source) {
    auto *Load = dyn_cast<LoadInst>(Source);
    return Load && IsCell(Load->getPointerOperand());
  });
}

bool froe::mirrorsStore(const PHINode &Phi, const StoreInst &Store,
                        const Loop &L) {
  const BasicBlock *Then = Store.getParent();
  if (Phi.getParent() != L.getHeader())
    return false;
  auto *Next =
      dyn_cast<PHINode>(Phi.getIncomingValueForBlock(L.getLoopLatch()));
  return Next && Next->getParent() == Then->getSingleSuccessor() &&
         all_of(Next->incoming_values(), [&](const Use &U) {
           return U == (Next->getIncomingBlock(U) == Then
                            ? Store.getValueOperand()
                            : &Phi);
         });
}

CarriedLoad froe::findCarriedLoad(PHINode &Phi, const Loop &L) {
  if (Phi.getParent() != L.getHeader())
    return {};
  auto *First =
      dyn_cast<LoadInst>(Phi.getIncomingValueForBlock(L.getLoopPreheader()));
  auto *Later =
      dyn_cast<LoadInst>(Phi.getIncomingValueForBlock(L.getLoopLatch()));
  if (!First || !Later || !First->isSimple() ||
      First->getParent() != L.getLoopPreheader() ||
      any_of(make_range(First->getIterator(), First->getParent()->end()),
             std::mem_fn(&Instruction::mayWriteToMemory)))
    return {};
  return {First, Later};
}
