//===- BoxPlan.cpp - A release and an allocation that cancel --------------===//

#include "Unbox/BoxPlan.h"

#include "Analysis/Effects.h"
#include "Support/Compat.h"
#include "Unbox/BoxUses.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

static constexpr unsigned MaxBoxSize = 128, MaxWebSize = 32;

namespace {

/// Every pointer that a released one may be a copy of.
struct Web {
  SmallSetVector<Value *, 8> Members;
  /// One of the loop's allocations; all the others are like it.
  CallBase *Model = nullptr;
  /// Whether a box may be null or another allocator's on entry to the loop.
  bool EntersForeign = false;
  /// Whether an iteration may hand on the box that it would release.
  bool MayKeepOld = false;
};

class Finder {
public:
  Finder(Loop &L, FunctionAnalysisManager &AM)
      : L(L), F(*L.getHeader()->getParent()), AM(AM),
        TLI(AM.getResult<TargetLibraryAnalysis>(F)) {}

  SmallVector<CallBase *> releases() const;
  std::optional<Web> webOf(CallBase &Release) const;
  std::optional<BoxPlan> plan(CallBase &Release, const Web &Boxes) const;

private:
  DominatorTree &tree() const { return AM.getResult<DominatorTreeAnalysis>(F); }
  std::optional<uint64_t> sizeOfBox(Value *V) const;
  bool isAlike(Value *V, const CallBase &Model) const;
  bool isNonNull(Value *Pointer, Instruction &At) const;
  bool findAllocations(BoxPlan &Plan) const;
  bool splitUses(BoxPlan &Plan) const;

  Loop &L;
  Function &F;
  FunctionAnalysisManager &AM;
  const TargetLibraryInfo &TLI;
};

} // namespace

/// The uses of \p Box and of constant offsets into it, with those offsets.
static SmallVector<std::pair<Use *, int64_t>> usesOf(Value *Box) {
  SmallVector<std::pair<Use *, int64_t>> Uses;
  SmallVector<std::pair<Value *, int64_t>> Work = {{Box, 0}};
  while (!Work.empty()) {
    auto [Pointer, Offset] = Work.pop_back_val();
    for (Use &U : Pointer->uses()) {
      auto *Field = dyn_cast<GetElementPtrInst>(U.getUser());
      std::optional<int64_t> Further;
      if (Field && Field->getType()->isPointerTy())
        Further = Field->getPointerOffsetFrom(Box, Field->getDataLayout());
      if (Further)
        Work.emplace_back(Field, *Further);
      else
        Uses.emplace_back(&U, Offset);
    }
  }
  return Uses;
}

static bool isPlainAccess(const Use &U) {
  auto *I = cast<Instruction>(U.getUser());
  return isa<LoadInst, StoreInst>(I) && !I->isVolatile() && !I->isAtomic() &&
         U.getOperandNo() == I->getNumOperands() - 1;
}

static bool accessesFloat(const Instruction *I) {
  return isa<LoadInst, StoreInst>(I) && getLoadStoreType(I)->isFPOrFPVectorTy();
}

/// Whether \p U works the same on a box that is somewhere else.
static bool ignoresAddress(const Use &U) {
  if (auto *Compare = dyn_cast<ICmpInst>(U.getUser()))
    return Compare->isEquality() &&
           isa<ConstantPointerNull>(Compare->getOperand(1));
  auto *Bulk = dyn_cast<MemIntrinsic>(U.getUser());
  return isPlainAccess(U) || (Bulk && !Bulk->isVolatile()) ||
         U.getUser()->isDroppable();
}

std::optional<uint64_t> Finder::sizeOfBox(Value *V) const {
  auto *Call = dyn_cast<CallBase>(V);
  if (!Call || !isRemovableAlloc(Call, &TLI) || getReallocatedOperand(Call) ||
      Call->getType()->getPointerAddressSpace() !=
          F.getDataLayout().getAllocaAddrSpace() ||
      !all_of(Call->args(), IsaPred<ConstantInt>) ||
      !getInitialValueOfAllocation(Call, &TLI, Type::getInt8Ty(F.getContext())))
    return std::nullopt;
  std::optional<APInt> Size = getAllocSize(Call, &TLI);
  if (!Size || Size->isZero() || Size->ugt(MaxBoxSize))
    return std::nullopt;
  return Size->getZExtValue();
}

bool Finder::isAlike(Value *V, const CallBase &Model) const {
  auto *Call = dyn_cast<CallBase>(V);
  return Call && Call->getCalledOperand() == Model.getCalledOperand() &&
         sizeOfBox(Call) && equal(Call->args(), Model.args());
}

bool Finder::isNonNull(Value *Pointer, Instruction &At) const {
  if (isKnownNonZero(Pointer,
                     SimplifyQuery(F.getDataLayout(), &tree(), nullptr, &At)))
    return true;
  return !NullPointerIsDefined(&F) && any_of(usesOf(Pointer), [&](auto &Use) {
    return isPlainAccess(*Use.first) &&
           tree().dominates(Use.first->getUser(), &At);
  });
}

SmallVector<CallBase *> Finder::releases() const {
  SmallVector<CallBase *> Releases;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->use_empty() &&
          isa_and_present<PHINode>(getFreedOperand(Call, &TLI)) &&
          AM.getResult<LoopAnalysis>(F).getLoopFor(BB) == &L)
        Releases.push_back(Call);
  return Releases;
}

std::optional<Web> Finder::webOf(CallBase &Release) const {
  Web Boxes;
  Value *Old = getFreedOperand(&Release, &TLI);
  Boxes.Members.insert(Old);
  // Each source, and whether it reaches the release from outside the loop.
  SmallVector<std::pair<Use *, bool>> Sources;
  for (unsigned N = 0; N < Boxes.Members.size() && N < MaxWebSize; ++N)
    if (auto *Phi = dyn_cast<PHINode>(Boxes.Members[N]))
      for (Use &Incoming : Phi->incoming_values()) {
        Boxes.Members.insert(Incoming);
        Boxes.MayKeepOld |= Incoming == Old && L.contains(Phi);
        if (isa<PHINode>(Incoming))
          continue;
        bool Enters = !L.contains(Phi->getIncomingBlock(Incoming));
        Sources.emplace_back(&Incoming, Enters);
        if (!Enters && !Boxes.Model && sizeOfBox(Incoming))
          Boxes.Model = cast<CallBase>(Incoming);
      }
  if (!Boxes.Model || Boxes.Members.size() > MaxWebSize ||
      getAllocationFamily(Boxes.Model, &TLI) !=
          getAllocationFamily(&Release, &TLI))
    return std::nullopt;
  bool IsNonNull = isNonNull(Old, Release);
  for (auto [Source, Enters] : Sources) {
    BasicBlock *From =
        cast<PHINode>(Source->getUser())->getIncomingBlock(*Source);
    if (isAlike(*Source, *Boxes.Model) &&
        (IsNonNull || isNonNull(*Source, *From->getTerminator())))
      continue;
    if (!Enters)
      return std::nullopt;
    Boxes.EntersForeign = true;
  }
  // Peeling would not help a loop that lets its boxes out.
  for (Value *Member : Boxes.Members)
    if (isa<Instruction>(Member) && L.contains(cast<Instruction>(Member)))
      for (auto [U, Offset] : usesOf(Member))
        if (auto *Store = dyn_cast<StoreInst>(U->getUser());
            Store && !isPlainAccess(*U) && L.contains(Store))
          return std::nullopt;
  return Boxes;
}

bool Finder::findAllocations(BoxPlan &Plan) const {
  auto *Phi = dyn_cast<PHINode>(Plan.New);
  if (!Phi) {
    Plan.Allocations = {cast<CallBase>(Plan.New)};
    return true;
  }
  for (Value *Incoming : Phi->incoming_values()) {
    auto *Call = dyn_cast<CallBase>(Incoming);
    if (!Call || !L.contains(Call))
      return false;
    if (!is_contained(Plan.Allocations, Call))
      Plan.Allocations.push_back(Call);
  }
  // They share their scratch space, so none may be live while another is.
  for (CallBase *One : Plan.Allocations)
    for (CallBase *Other : Plan.Allocations)
      if (One != Other &&
          tree().dominates(One->getParent(), Other->getParent()))
        return false;
  return none_of(Plan.Allocations, [&](CallBase *Call) {
    return tree().dominates(Phi->getParent(), Call->getParent());
  });
}

/// Parts the uses of the new box into those before the release and those after.
bool Finder::splitUses(BoxPlan &Plan) const {
  BasicBlock *Releasing = Plan.Release->getParent();
  auto Pointers = setOf<SmallSetVector<Instruction *, 4>>(Plan.Allocations);
  Pointers.insert(Plan.New);
  for (Instruction *Pointer : Pointers) {
    // Where control can go after the release, until the pointer is a new one.
    df_iterator_default_set<BasicBlock *> After;
    After.insert(Pointer->getParent());
    for (BasicBlock *Next : successors(Releasing))
      for (BasicBlock *BB : depth_first_ext(Next, After))
        if (BB == Releasing && Pointer == Plan.New)
          return false;
    After.erase(Pointer->getParent());
    for (auto [U, Offset] : usesOf(Pointer)) {
      auto *User = cast<Instruction>(U->getUser());
      if (User == Plan.New && !Offset)
        continue;
      if (Pointer == Plan.New && tree().dominates(Plan.Release, *U))
        Plan.LaterUses.emplace_back(U, Offset);
      else if (!ignoresAddress(*U) || After.contains(User->getParent()) ||
               tree().dominates(Plan.Release, *U))
        return false;
    }
  }
  return true;
}

/// Whether \p To runs whenever \p From has.
static bool leadsStraightTo(Instruction &From, Instruction &To) {
  return From.getParent() == To.getParent() && From.comesBefore(&To) &&
         isGuaranteedToTransferExecutionToSuccessor(
             std::next(From.getIterator()), To.getIterator());
}

std::optional<BoxPlan> Finder::plan(CallBase &Release, const Web &Boxes) const {
  auto &LI = AM.getResult<LoopAnalysis>(F);
  for (Value *Member : Boxes.Members) {
    auto *New = dyn_cast<Instruction>(Member);
    BoxPlan Plan{&Release,
                 getFreedOperand(&Release, &TLI),
                 New,
                 {},
                 *sizeOfBox(Boxes.Model)};
    if (!New || New == Plan.Old || LI.getLoopFor(New->getParent()) != &L ||
        !findAllocations(Plan))
      continue;
    Plan.ReleasesFirst = leadsStraightTo(Release, *New);
    if (!Plan.ReleasesFirst &&
        (!tree().dominates(New, &Release) || !splitUses(Plan)))
      continue;
    auto Users = findUsersOfPrivateBoxes(Boxes.Members, Release, *New, TLI);
    if (!Users || (usesX87(F, AM.getResult<TargetIRAnalysis>(F)) &&
                   any_of(*Users, accessesFloat)))
      continue;
    Plan.Accesses = std::move(*Users);
    return Plan;
  }
  return std::nullopt;
}

std::optional<BoxPlan> froe::findReusableBox(Loop &L,
                                             FunctionAnalysisManager &AM) {
  Finder Search(L, AM);
  for (CallBase *Release : Search.releases())
    if (std::optional<Web> Boxes = Search.webOf(*Release);
        Boxes && !Boxes->EntersForeign)
      if (std::optional<BoxPlan> Plan = Search.plan(*Release, *Boxes))
        return Plan;
  return std::nullopt;
}

CallBase *froe::findForeignBox(Loop &L, FunctionAnalysisManager &AM) {
  Finder Search(L, AM);
  for (CallBase *Release : Search.releases())
    if (std::optional<Web> Boxes = Search.webOf(*Release);
        Boxes && Boxes->EntersForeign && !Boxes->MayKeepOld)
      return Release;
  return nullptr;
}
