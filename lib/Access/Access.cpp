//===- Access.cpp - Loads, stores and their neighbours --------------------===//

#include "Access/Access.h"

#include "Access/Evaluator.h"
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
    std::optional<APInt> Size = Bulk->getLengthInBytes();
    if (!Size || Size->isZero() || !Size->isIntN(24))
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

std::vector<AccessGroup> froe::groupNeighbours(ArrayRef<Access> Accesses) {
  std::vector<AccessGroup> Groups;
  std::map<Polynomial, size_t> ByAnchor;
  for (const Access &A : Accesses) {
    int64_t Offset = A.Address.Sum.offset(), End = Offset + A.Size;
    auto [At, Added] =
        ByAnchor.try_emplace(A.Address.Sum.withoutOffset(), Groups.size());
    if (Added)
      Groups.push_back({At->first, {}, Offset, End});
    AccessGroup &Group = Groups[At->second];
    Group.Members.push_back(&A);
    Group.Least = std::min(Group.Least, Offset);
    Group.End = std::max(Group.End, End);
  }
  return Groups;
}
