//===- BoxUses.cpp - Where the pointers to a loop's boxes go --------------===//

#include "Unbox/BoxUses.h"
#include "Support/Compat.h"

#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

static constexpr size_t MaxUses = 1024;

namespace {

/// The stretches of code between the definitions of values and some uses.
class LiveRange {
public:
  void extendTo(const Use &U);
  bool contains(const Instruction &I) const;

private:
  /// From just after the first instruction, or from the top of the block if
  /// that is null, up to and including the second.
  SmallVector<std::pair<const Instruction *, const Instruction *>> Stretches;
};

} // namespace

void LiveRange::extendTo(const Use &U) {
  auto *Definition = dyn_cast<Instruction>(U.get());
  auto *User = cast<Instruction>(U.getUser());
  auto *Phi = dyn_cast<PHINode>(User);
  SmallSetVector<const Instruction *, 16> Ends;
  Ends.insert(Phi ? Phi->getIncomingBlock(U)->getTerminator() : User);
  for (size_t N = 0; N < Ends.size(); ++N) {
    const BasicBlock *BB = Ends[N]->getParent();
    bool Starts = Definition && Definition->getParent() == BB;
    Stretches.emplace_back(Starts ? Definition : nullptr, Ends[N]);
    if (!Starts)
      for (const BasicBlock *From : predecessors(BB))
        Ends.insert(From->getTerminator());
  }
}

bool LiveRange::contains(const Instruction &I) const {
  return any_of(Stretches, [&](auto Stretch) {
    auto [Start, End] = Stretch;
    return End->getParent() == I.getParent() && !End->comesBefore(&I) &&
           (!Start || Start->comesBefore(&I));
  });
}

/// Whether \p U lets the address out, or promises that the memory stays as is.
static bool exposes(const Use &U, PointerUse Kind,
                    const TargetLibraryInfo &TLI) {
  auto *Call = dyn_cast<CallBase>(U.getUser());
  if (Call && (getFreedOperand(Call, &TLI) == U || Call->isDroppable()))
    return false;
  auto *Compare = dyn_cast<ICmpInst>(U.getUser());
  if (Compare && Compare->isEquality() &&
      isa<ConstantPointerNull>(Compare->getOperand(1)))
    return false;
  return Kind.ObservesMoreThanNull ||
         (Call && Call->getIntrinsicID() == Intrinsic::invariant_start);
}

std::optional<SmallVector<Instruction *>>
froe::findUsersOfPrivateBoxes(const SmallSetVector<Value *, 8> &Boxes,
                              CallBase &Release, const Value &New,
                              const TargetLibraryInfo &TLI) {
  auto Derived = setOf<SmallSetVector<Value *, 32>>(Boxes);
  SmallVector<Instruction *> Users;
  SmallSetVector<const Use *, 8> Exposing;
  // Where some box may be on its way to the release.
  LiveRange Doomed;
  for (size_t N = 0; N < Derived.size(); ++N)
    for (Use &U : Derived[N]->uses()) {
      auto *User = cast<Instruction>(U.getUser());
      Users.push_back(User);
      if (Users.size() > MaxUses)
        return std::nullopt;
      if (User == &Release || Boxes.contains(User))
        Doomed.extendTo(U);
      PointerUse Kind = classifyUse(U, Derived[N]);
      if (exposes(U, Kind, TLI))
        Exposing.insert(&U);
      if (Kind.PassesOn)
        Derived.insert(User);
    }
  if (any_of(Exposing, [&](const Use *U) {
        return Doomed.contains(*cast<Instruction>(U->getUser()));
      }))
    return std::nullopt;

  // Nor may a pointer be kept across the release, and exposed afterwards. Only
  // the new box is known not to be the released one.
  LiveRange Kept;
  for (size_t N = 0; N < Exposing.size(); ++N) {
    const Use &U = *Exposing[N];
    if (U->stripInBoundsOffsets() != &New)
      Kept.extendTo(U);
    if (auto *Source = dyn_cast<Instruction>(U.get()))
      for (const Use &Operand : Source->operands())
        if (Derived.contains(Operand))
          Exposing.insert(&Operand);
  }
  if (Kept.contains(Release))
    return std::nullopt;
  return Users;
}
