//===- Memory.cpp - Why a group may touch what it does --------------------===//
//
// A group performs all its loads in all its lanes before it knows how far the
// original loop would get. Each load needs one of these reasons, best first:
//
//   1. The original performs it anyway, since only counting can end the loop.
//   2. It stays within a variable of known size, too small for a guard page.
//   3. It stays within the granule of a byte that the original reads. A granule
//      is the least that the hardware protects: a page, or a memory tag.
//
// Stores come after all loads and tests, and so must not feed a later lane.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Effects.h"
#include "Lanes/Widener.h"
#include "Scans/Forms.h"
#include "Scans/Path.h"
#include "Scans/Planner.h"
#include "Support/Options.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace froe;
using namespace froe::scans;

/// The loads of one stream lie within so many bytes of its first.
static constexpr int64_t MaxReach = 64;
static constexpr size_t MaxHazards = 8;
/// A program may protect a page within a larger variable.
static constexpr uint64_t MaxObjectSize = 4096;

/// Zero where reading ahead is not known to be harmless.
static unsigned granuleOf(const Function &F) {
  Triple Target(F.getParent()->getTargetTriple());
  // The sanitizers that check each access keep all of Froe away.
  if (F.hasFnAttribute(Attribute::SanitizeMemTag) ||
      F.hasFnAttribute(Attribute::SanitizeNumericalStability))
    return 0;
  return Target.getArch() == Triple::x86_64    ? 4096
         : Target.getArch() == Triple::aarch64 ? 16
                                               : 0;
}

static Span spanOf(const Plan &P, Instruction &Access) {
  Value *Address = getLoadStorePointerOperand(&Access);
  int64_t Size =
      Access.getDataLayout().getTypeStoreSize(getLoadStoreType(&Access));
  return {Address, P.formOf(Address).Step, 0, Size};
}

/// How far \p To lies above \p From, if that is a constant.
static std::optional<int64_t> distance(const Plan &P, Value *From, Value *To) {
  const Form &Start = P.formOf(From), &End = P.formOf(To);
  if (Start.Terms != End.Terms || Start.Step != End.Step)
    return std::nullopt;
  return End.Offset - Start.Offset;
}

/// Those that groups perform, and those that the entry performs for them.
static SmallSetVector<LoadInst *, 8> loadsOf(const Plan &P) {
  SmallSetVector<LoadInst *, 8> Loads;
  for (const Node &N : P.Nodes)
    if (N.K == Node::Load)
      Loads.insert(cast<LoadInst>(N.V));
  for (Value *V : make_first_range(P.Forms))
    if (auto *Load = dyn_cast<LoadInst>(V); Load && P.L->contains(Load))
      Loads.insert(Load);
  return Loads;
}

namespace {
struct ReadPlanner {
  bool isRepeated(LoadInst &Load) const;
  bool isInevitable(LoadInst &Load) const;
  bool isCertain(LoadInst &Load) const;
  bool mayHoist(LoadInst &Load) const;
  void addToStream(LoadInst &Load);
  bool findObject(Stream &S) const;
  bool findAnchor(Stream &S) const;

  Plan &P;
  const DenseSet<BasicBlock *> &Certain;
  const Analyses &A;
  bool MayFree = false, MayStop = false;
};
} // namespace

/// Whether every iteration that goes on has performed \p Load, at a regular
/// address that stays readable. The head runs one before each entry.
bool ReadPlanner::isRepeated(LoadInst &Load) const {
  return !MayFree && P.formOf(Load.getPointerOperand()).IsRegular &&
         A.DT.dominates(Load.getParent(), P.L->getLoopLatch());
}

/// Whether all iterations within the limits perform \p Load.
bool ReadPlanner::isInevitable(LoadInst &Load) const {
  return !MayStop && isRepeated(Load);
}

/// Whether an iteration within the limits performs \p Load, once it has begun.
bool ReadPlanner::isCertain(LoadInst &Load) const {
  // A `sqrt` before it may set an `errno` that its address depends on.
  auto Earlier = make_range(Load.getParent()->begin(), Load.getIterator());
  return Certain.contains(Load.getParent()) &&
         none_of(Earlier, [&](Instruction &I) { return isRoot(I, A.TLI); }) &&
         !P.formOf(Load.getPointerOperand()).IsAssumed;
}

bool ReadPlanner::mayHoist(LoadInst &Load) const {
  Value *Address = Load.getPointerOperand();
  // The entry has not yet tested whether a store changes the way to the load.
  bool FollowsStore = any_of(make_first_range(P.Stores), [&](StoreInst *Store) {
    return A.DT.dominates(Store, &Load);
  });
  return (isCertain(Load) && !FollowsStore) || isRepeated(Load) ||
         (P.formOf(Address).IsRegular &&
          isDereferenceableAndAlignedPointer(
              Address, Load.getType(), Load.getAlign(), Load.getDataLayout()) &&
          P.L->isLoopInvariant(getUnderlyingObject(Address)) &&
          staysAllocated(Address, *P.L->getHeader()));
}

void ReadPlanner::addToStream(LoadInst &Load) {
  Span Own = spanOf(P, Load);
  for (Stream &S : P.Streams) {
    std::optional<int64_t> Offset = distance(P, S.Bytes.Address, Own.Address);
    if (!Offset || *Offset < -MaxReach || *Offset > MaxReach)
      continue;
    S.Bytes.Low = std::min(S.Bytes.Low, *Offset);
    S.Bytes.High = std::max(S.Bytes.High, *Offset + Own.High);
    S.Loads.push_back(&Load);
    return;
  }
  P.Streams.push_back({Own, {&Load}});
}

bool ReadPlanner::findObject(Stream &S) const {
  const Value *Object = getUnderlyingObjectAggressive(S.Bytes.Address);
  auto *Global = dyn_cast<GlobalVariable>(Object);
  auto *Local = dyn_cast<AllocaInst>(Object);
  if (!(Global && !Global->isThreadLocal()) &&
      !(Local && Local->isStaticAlloca()))
    return false;
  if (!isCountable(Object->getType(), 0) ||
      !getObjectSize(Object, S.ObjectSize, S.Loads.front()->getDataLayout(),
                     &A.TLI) ||
      S.ObjectSize > MaxObjectSize ||
      S.ObjectSize < uint64_t(S.Bytes.High - S.Bytes.Low))
    return false;
  S.Object = const_cast<Value *>(Object);
  return true;
}

bool ReadPlanner::findAnchor(Stream &S) const {
  for (bool IsEarlier : {false, true})
    for (LoadInst *Load : S.Loads)
      if (IsEarlier ? isRepeated(*Load) : isCertain(*Load)) {
        S.Anchor = *distance(P, S.Bytes.Address, Load->getPointerOperand()) -
                   (IsEarlier ? S.Bytes.Step : 0);
        return true;
      }
  return false;
}

std::optional<Refusal> scans::planReads(Plan &P,
                                        const DenseSet<BasicBlock *> &Certain,
                                        const Analyses &A) {
  ReadPlanner Reads{P, Certain, A};
  // An inner loop need not end.
  Reads.MayStop = !P.L->isInnermost();
  for (BasicBlock *BB : P.L->blocks()) {
    for (Instruction &I : *BB) {
      // The library's `sqrt` is not marked `nosync`.
      Reads.MayFree |= mayFree(I) && !isRoot(I, A.TLI);
      Reads.MayStop |= mayNotContinue(I);
    }
    Reads.MayStop |=
        P.L->isLoopExiting(BB) &&
        !is_contained(make_first_range(P.CountedExits), BB->getTerminator());
  }
  for (LoadInst *Load : loadsOf(P)) {
    if (Load->getPointerAddressSpace() != 0)
      return Refusal{Refusal::Unreadable, Load};
    if (P.Forms.contains(Load)) {
      if (!Reads.mayHoist(*Load))
        return Refusal{Refusal::Unreadable, Load};
    } else if (int64_t Step = spanOf(P, *Load).Step;
               !Widener::isWide(*Load, Step, false) &&
               !overlapOf(*Load, Step)) {
      return Refusal{Refusal::Operation, Load};
    } else {
      Reads.addToStream(*Load);
    }
  }
  erase_if(P.Streams, [&](const Stream &S) {
    return all_of(S.Loads, [&](LoadInst *I) { return Reads.isInevitable(*I); });
  });
  P.Granule = granuleOf(*P.L->getHeader()->getParent());
  for (Stream &S : P.Streams) {
    if (Reads.findObject(S))
      continue;
    if (!P.Granule || !Reads.findAnchor(S))
      return Refusal{Refusal::Unreadable, S.Loads.front()};
    if (!options().ReadAhead)
      return Refusal{Refusal::ReadAheadOff, S.Loads.front()};
  }
  return std::nullopt;
}

static bool areDistinctObjects(const Plan &P, Value *First, Value *Second) {
  const Value *One = getUnderlyingObjectAggressive(First),
              *Other = getUnderlyingObjectAggressive(Second);
  return One != Other && isIdentifiedObject(One) && isIdentifiedObject(Other) &&
         P.L->isLoopInvariant(One) && P.L->isLoopInvariant(Other);
}

/// A group performs \p Early for all its lanes before \p Late for any. That is
/// wrong if Early touches the bytes of Late, \p Lag or more iterations on.
static Hazard hazardOf(const Plan &P, Span Early, Span Late, int64_t Lag) {
  int64_t Last = P.iterations() - 1;
  auto Reach = [&](Span &S, int64_t First) {
    S.Low += std::min(First * S.Step, Last * S.Step);
    S.High += std::max(First * S.Step, Last * S.Step);
  };
  if (Early.Step == Late.Step) {
    Reach(Early, Lag);
  } else {
    Reach(Early, 0);
    Reach(Late, 0);
  }
  return {Early.Address, Late.Address, Late.Step - Early.Step,
          Early.Low - Late.High, Early.High - Late.Low};
}

std::optional<Refusal> scans::planHazards(Plan &P, const Path &Usual) {
  auto Precedes = [&](Instruction *First, Instruction *Second) {
    return First->getParent() == Second->getParent()
               ? First->comesBefore(Second)
               : find(Usual.Blocks, First->getParent()) <
                     find(Usual.Blocks, Second->getParent());
  };
  SmallVector<Instruction *> Before;
  append_range(Before, loadsOf(P));
  for (StoreInst *Store : make_first_range(P.Stores)) {
    if (Store->getPointerAddressSpace() != 0)
      return Refusal{Refusal::Operation, Store};
    for (Instruction *Other : Before) {
      Hazard H = hazardOf(P, spanOf(P, *Other), spanOf(P, *Store),
                          Precedes(Other, Store));
      std::optional<int64_t> Known = distance(P, H.Early, H.Late);
      if (Known && H.Above < *Known && *Known < H.Below)
        return Refusal{Refusal::Overlap, Store};
      if (!Known && !areDistinctObjects(P, H.Early, H.Late))
        P.Hazards.push_back(H);
    }
    if (P.Hazards.size() > MaxHazards)
      return Refusal{Refusal::Overlap, Store};
    Before.push_back(Store);
  }
  return std::nullopt;
}
