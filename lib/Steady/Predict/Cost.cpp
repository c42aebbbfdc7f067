//===- Cost.cpp - Whether a steady copy pays ------------------------------===//

#include "Steady/Predict/Cost.h"

#include "Steady/Predict/Outlook.h"
#include "Support/Options.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

static constexpr unsigned CallCost = 25, DivisionCost = 12, WindowCost = 4;
/// What the vectorizer adds around even the smallest loop.
static constexpr unsigned VectorLoopSize = 60;
/// How often an inner loop is taken to run.
static constexpr unsigned InnerTrips = 3;

namespace {

class Estimator {
public:
  explicit Estimator(const Candidate &Run) : Run(Run), S(Run.S), P(Run.P) {}
  Estimate run();

private:
  void remove(Instruction &I, Removal::Kind K, unsigned Cost, bool IsObstacle);
  bool varies(Instruction &I) const;
  bool isSmallCopy(Instruction &I) const;
  void weighTerminator(Instruction &I);
  void weighReplaced(Instruction &I);
  void weighKept(Instruction &I);
  void weighBody();
  bool onlySinksSum() const;
  bool freesLoop() const;
  bool pays() const;

  const Candidate &Run;
  const LoopFacts &S;
  const Plan &P;
  Estimate E;
  /// Roughly the instructions that an iteration still runs.
  unsigned Work = 2;
  unsigned Weight = 1;
  /// A loop needs one exit; counting it as removed would flatter the plan.
  bool HasOwnExit = P.Closes;
  const bool AccessesSuitVectors = accessesSuitVectors(Run);
  SmallPtrSet<Instruction *, 8> Promoted;
};

} // namespace

void Estimator::remove(Instruction &I, Removal::Kind K, unsigned Cost,
                       bool IsObstacle) {
  E.Removed.push_back({K, &I, IsObstacle});
  E.Saved += Cost * Weight;
}

/// LLVM hoists what has invariant operands without any help.
bool Estimator::varies(Instruction &I) const {
  return !S.L.hasLoopInvariantOperands(&I);
}

void Estimator::weighTerminator(Instruction &I) {
  BasicBlock *BB = I.getParent();
  if (I.getNumSuccessors() < 2 || (BB == S.L.getLoopLatch() && P.Closes))
    return;
  if (!P.Taken.contains(&I)) {
    Work += 2 * Weight;
    // The test stays, but what follows it no longer merges with a slow path.
    if (P.AssumesTags && any_of(successors(BB), [&](BasicBlock *To) {
          return P.SideExits.contains({BB, To});
        }))
      remove(I, Removal::SlowPath, 5, false);
    return;
  }
  bool Exits = S.L.isLoopExiting(BB);
  if (Exits && !std::exchange(HasOwnExit, true))
    return;
  remove(I, Exits ? Removal::Check : Removal::Branch, 2, true);
}

void Estimator::weighReplaced(Instruction &I) {
  bool Addresses = S.addresses(&I);
  if (isa<LoadInst>(I)) {
    // The vectorizer can test a load of plain data for overlap by itself.
    if (!Promoted.contains(&I))
      remove(I, Removal::Load, 1, S.steers(&I));
  } else if (!varies(I)) {
    return;
  } else if (isa<ZExtInst, SExtInst>(I) &&
             I.getOperand(0)->getType()->isIntegerTy(1)) {
    remove(I, Removal::Select, 2, S.steers(&I));
  } else if (I.isIntDivRem()) {
    bool ByConstant = isa<Constant>(I.getOperand(1));
    remove(I, Removal::Division, ByConstant ? 4 : DivisionCost, true);
  } else if (isa<MinMaxIntrinsic, SaturatingInst>(I) ||
             (isa<IntrinsicInst>(I) &&
              cast<IntrinsicInst>(I).getIntrinsicID() == Intrinsic::abs)) {
    remove(I, Removal::Clamp, 2, Addresses);
  } else if (Addresses &&
             Run.Symbols.has(P.Replaced.lookup(&I).Sum, Symbol::Counter)) {
    bool IsNarrow = isa<ZExtInst, SExtInst>(I) &&
                    I.getOperand(0)->getType()->getScalarSizeInBits() < 32 &&
                    P.Repeats;
    auto *Mask = I.getOpcode() == Instruction::And
                     ? dyn_cast<ConstantInt>(I.getOperand(1))
                     : nullptr;
    bool IsRing = I.getOpcode() == Instruction::And &&
                  (!Mask || Mask->getValue().getActiveBits() < 31);
    if (IsNarrow || IsRing)
      remove(I, Removal::Wraparound, 1, true);
  }
}

/// Whether \p I copies or fills so few bytes that it needs no call.
bool Estimator::isSmallCopy(Instruction &I) const {
  constexpr uint64_t MaxInline = 64;
  auto *Bulk = dyn_cast<MemIntrinsic>(&I);
  if (!Bulk)
    return false;
  Polynomial Length = Run.formOf(Bulk->getLength()).Sum;
  return Length.isConstant() && uint64_t(Length.offset()) <= MaxInline;
}

void Estimator::weighKept(Instruction &I) {
  if (isa<PHINode, GetElementPtrInst, CastInst>(I))
    return;
  if (auto *Hint = dyn_cast<IntrinsicInst>(&I);
      Hint && Hint->isAssumeLikeIntrinsic())
    return;
  if (S.isCall(I) && isSmallCopy(I)) {
    remove(I, Removal::Call, CallCost, true);
  } else if (S.isCall(I)) {
    E.HasCalls = true;
    Work += CallCost * Weight;
  } else if (S.isHeapTraffic(I)) {
    // With the slow paths gone, a box need not be on the heap at all.
    E.Saved += P.SideExits.empty() ? 0 : CallCost;
    Work += P.SideExits.empty() ? CallCost : 0;
  } else {
    Work += (I.isIntDivRem() ? DivisionCost : 1) * Weight;
  }
}

/// LLVM has such a sum in a register already, and no vector may reorder it.
static bool storesOrderedSum(const Access &A) {
  auto *Store = dyn_cast<StoreInst>(A.Inst);
  auto *Sum =
      Store ? dyn_cast<FPMathOperator>(Store->getValueOperand()) : nullptr;
  return Sum && !Sum->hasAllowReassoc();
}

void Estimator::weighBody() {
  for (const Cell &C : P.Cells)
    for (const Access &A : P.Memory.inCell(C.Content))
      if (C.IsWritten) {
        Promoted.insert(A.Inst);
        remove(*A.Inst, A.IsStore ? Removal::Store : Removal::Load,
               A.IsStore ? 1 : 3, !storesOrderedSum(A));
      }
  for (const Chain &C : P.Chains)
    remove(*C.Follower, Removal::Recomputation, C.FromStore ? 6 : C.Size - 1,
           C.FromStore || C.Size > 2);

  for (BasicBlock *BB : P.Blocks) {
    Weight = 1;
    for (Loop *In = S.A.LI.getLoopFor(BB); In != &S.L; In = In->getParentLoop())
      Weight *= InnerTrips;
    for (Instruction &I : *BB) {
      auto *Select = dyn_cast<SelectInst>(&I);
      if (I.isTerminator() && !isa<InvokeInst>(I))
        weighTerminator(I);
      else if (Select && P.Picks.contains(Select))
        remove(I, Removal::Select, 2, S.steers(&I));
      else if (P.Replaced.contains(&I))
        weighReplaced(I);
      else if (!Promoted.contains(&I))
        weighKept(I);
      E.Size += !P.Replaced.contains(&I);
    }
  }
  // A counter that conditions used to move, and a stride.
  for (PHINode &Phi : S.L.getHeader()->phis())
    if (P.Replaced.contains(&Phi) && S.steers(&Phi) &&
        S.A.SE.isSCEVable(Phi.getType()) &&
        isa<SCEVUnknown>(S.A.SE.getSCEV(&Phi)))
      remove(Phi, Removal::CarriedValue, 1, true);
  for (const Access &A : P.Memory.inMemory())
    if (!Run.Rules.Strides.empty() && A.Size > 1 &&
        Run.Symbols.has(A.Address.Sum, Symbol::Counter))
      remove(*A.Inst, Removal::Stride, 1, true);
}

/// The vectorizer sinks the one store of a sum by itself, unless the loop reads
/// the array that it stores to.
bool Estimator::onlySinksSum() const {
  if (E.Removed.size() != 1 || E.Removed.front().K != Removal::Store)
    return false;
  const Access &Store =
      *P.Memory.inCell(find_if(P.Cells, std::mem_fn(&Cell::IsWritten))->Content)
           .begin();
  return !Store.Conditional &&
         none_of(P.Memory.inMemory(), [&](const Access &A) {
           return A.Address.Base == Store.Address.Base;
         });
}

/// Whether what goes has kept the loop from the vectorizer, or at least has
/// held back a scalar loop that is otherwise free to run.
bool Estimator::freesLoop() const {
  auto IsObstacle = [&](const Removal &R) {
    return R.WasObstacle && isInHotPart(Run, *R.Inst);
  };
  if (!E.IsStraight || none_of(E.Removed, IsObstacle) || onlySinksSum())
    return false;
  bool OnlyMemory = all_of(E.Removed, [](const Removal &R) {
    return is_contained(
        {Removal::Load, Removal::Store, Removal::CarriedValue, Removal::Stride},
        R.K);
  });
  bool IsMinor = E.Saved * 3 < Work;
  // A scalar loop hardly notices a load or a store less, unless the next
  // iteration waits for it.
  bool ShortensRecurrence = !Promoted.empty() || !P.Chains.empty();
  if (!AccessesSuitVectors)
    return !OnlyMemory && !IsMinor;
  if (!E.SuitsVectors && !ShortensRecurrence)
    return !OnlyMemory;
  return !OnlyMemory || !IsMinor || !P.retries() || !Promoted.empty() ||
         !Run.Rules.Strides.empty();
}

bool Estimator::pays() const {
  if (Run.Rules.IsEager)
    return E.Saved;
  // A loop that only its data can end is mostly a scan over a few characters.
  bool IsScan = !HasOwnExit && P.MayLeaveEarly && !E.HasSideExits;
  if (IsScan || (!S.L.isInnermost() && isIdle(Run)) ||
      isShortLived(Run, E.MinTrips))
    return false;
  // A mask costs a scalar loop less than following its laps does.
  if (P.Repeats && !E.IsStraight && !E.HasSideExits && E.Saved < 2 * Work &&
      !is_contained(map_range(E.Removed, std::mem_fn(&Removal::K)),
                    Removal::Division))
    return false;
  if (freesLoop())
    return true;
  // One entry and no overlap test cost little.
  if (P.Cells.empty() && !P.retries() && E.Saved >= 4 && E.Saved * 3 >= Work)
    return true;
  // Guards that lead to calls also cost registers and hide redundancies.
  return E.Saved >= 5 && E.Saved * (E.HasSideExits ? 6 : 3) >= Work * 2;
}

Estimate Estimator::run() {
  weighBody();
  E.IsStraight = !E.HasCalls && !P.MayLeaveEarly && isIndependent(Run);
  E.SuitsVectors = E.IsStraight && AccessesSuitVectors && !isSerial(Run);
  E.HasSideExits = !P.SideExits.empty();
  unsigned EntryCost = WindowCost * P.Windows.size() + P.Loads.size();
  E.Size += EntryCost + (E.SuitsVectors ? VectorLoopSize : 0);
  E.MinTrips = Run.Rules.Lifted ? 1
               : Run.Rules.IsEager
                   ? 2
                   : std::clamp(EntryCost / std::max(E.Saved, 1U), 8U, 32U);
  if (options().MinTrips)
    E.MinTrips = std::min(E.MinTrips, options().MinTrips);
  for (const Chain &C : P.Chains)
    E.MinTrips = std::max(E.MinTrips, C.Distance);
  E.Pays = pays();
  return std::move(E);
}

Estimate froe::estimate(const Candidate &Run) { return Estimator(Run).run(); }
