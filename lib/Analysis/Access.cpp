//===- Access.cpp - Loads, stores and their neighbours --------------------===//

#include "Analysis/Access.h"

#include "Analysis/Evaluator.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

SmallVector<Access, 2> froe::accessesOf(Instruction &I, Evaluator &Values) {
  SmallVector<Access, 2> Found;
  auto Add = [&](Value *Pointer, uint64_t Size, bool IsStore) {
    Found.push_back({&I, Pointer, Values.formOf(Pointer), Size, IsStore});
  };
  if (I.isVolatile() || I.isAtomic())
    return Found;
  if (Value *Pointer = getLoadStorePointerOperand(&I)) {
    TypeSize Size = I.getDataLayout().getTypeStoreSize(getLoadStoreType(&I));
    if (!Size.isScalable() && !Size.isZero())
      Add(Pointer, Size, isa<StoreInst>(I));
  } else if (auto *Bulk = dyn_cast<MemIntrinsic>(&I);
             isa_and_nonnull<MemSetInst, MemTransferInst>(Bulk)) {
    auto *Size = dyn_cast<ConstantInt>(Bulk->getLength());
    if (!Size || Size->isZero() || !Size->getValue().isIntN(24))
      return Found;
    if (auto *Copy = dyn_cast<MemTransferInst>(Bulk))
      Add(Copy->getRawSource(), Size->getZExtValue(), false);
    Add(Bulk->getRawDest(), Size->getZExtValue(), true);
  }
  return Found;
}

bool AccessGroup::hasLoad() const {
  return any_of(Members, [](const Access *A) { return !A->IsStore; });
}

bool AccessGroup::hasStore() const {
  return any_of(Members, [](const Access *A) { return A->IsStore; });
}

bool AccessGroup::storesLeaveGaps() const {
  SmallVector<const Access *> Stores(
      make_filter_range(Members, [](const Access *A) { return A->IsStore; }));
  auto OffsetOf = [](const Access *A) { return A->Address.Sum.offset(); };
  std::ranges::sort(Stores, {}, OffsetOf);
  if (Stores.empty())
    return false;
  int64_t Covered = OffsetOf(Stores.front()), Touched = Covered;
  for (const Access *A : Stores) {
    int64_t StoreEnd = OffsetOf(A) + A->Size;
    Touched = std::max(Touched, StoreEnd);
    if (!A->Conditional && OffsetOf(A) <= Covered)
      Covered = std::max(Covered, StoreEnd);
  }
  return Covered < Touched;
}
