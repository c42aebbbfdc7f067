//===- Cost.cpp - Whether a steady copy pays ------------------------------===//

#include "Steady/Cost.h"

#include "Steady/DryRun.h"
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

bool Estimate::pays() const {
  if (options().Force)
    return Saved;
  if (IsShort)
    return false;
  if (IsStraight && RemovesObstacle)
    return true;
  if (IsCheap && Saved >= 4 && Saved * 3 >= Work)
    return true;
  // Guards that lead to calls also cost registers and hide redundancies.
  return Saved >= 5 && Saved * (HasSideExits ? 6 : 3) >= Work * 2;
}

namespace {

class Estimator {
public:
  explicit Estimator(DryRun &Run) : Run(Run), S(Run.S), P(Run.P) {}
  Estimate run();

private:
  void remove(Instruction &I, StringRef What, unsigned Cost, bool IsObstacle);
  bool varies(Instruction &I) const;
  void weighTerminator(Instruction &I);
  void weighReplaced(Instruction &I);
  void weighKept(Instruction &I);
  bool walksBits() const;
  bool isIndependent() const;
  bool suitsVectors() const;

  DryRun &Run;
  const Shape &S;
  const Plan &P;
  Estimate E;
  unsigned Weight = 1;
  /// A loop needs one exit; counting it as removed would flatter the plan.
  bool HasOwnExit = false;
  SmallPtrSet<Instruction *, 8> Promoted;
};

} // namespace

void Estimator::remove(Instruction &I, StringRef What, unsigned Cost,
                       bool IsObstacle) {
  E.Removed.push_back({&I, What, IsObstacle});
  E.Saved += Cost * Weight;
  E.RemovesObstacle |= IsObstacle;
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
    E.Work += 2 * Weight;
    // The test stays, but what follows it no longer merges with a slow path.
    if (Run.Choices.HasAssumedTag &&
        any_of(successors(BB),
               [&](BasicBlock *To) { return P.SideExits.contains({BB, To}); }))
      remove(I, "slow path", 5, false);
    return;
  }
  bool Exits = S.L.isLoopExiting(BB);
  if (Exits && !std::exchange(HasOwnExit, true))
    return;
  remove(I, Exits ? "check" : "branch", 2, true);
}

void Estimator::weighReplaced(Instruction &I) {
  bool Addresses = S.addresses(&I);
  if (isa<LoadInst>(I)) {
    // The vectorizer can test a load of plain data for overlap by itself.
    if (!Promoted.contains(&I))
      remove(I, "load", 1, S.steers(&I));
  } else if (!varies(I)) {
    return;
  } else if (isa<ZExtInst, SExtInst>(I) &&
             I.getOperand(0)->getType()->isIntegerTy(1)) {
    remove(I, "select", 2, S.steers(&I));
  } else if (I.isIntDivRem()) {
    bool ByConstant = isa<Constant>(I.getOperand(1));
    remove(I, "division", ByConstant ? 4 : DivisionCost, true);
  } else if (isa<MinMaxIntrinsic, SaturatingInst>(I) ||
             (isa<IntrinsicInst>(I) &&
              cast<IntrinsicInst>(I).getIntrinsicID() == Intrinsic::abs)) {
    remove(I, "clamp", 2, Addresses);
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
      remove(I, "wraparound", 1, true);
  }
}

void Estimator::weighKept(Instruction &I) {
  if (isa<PHINode, GetElementPtrInst, CastInst>(I))
    return;
  if (auto *Hint = dyn_cast<IntrinsicInst>(&I);
      Hint && Hint->isAssumeLikeIntrinsic())
    return;
  if (S.isCall(I)) {
    E.HasCalls = true;
    E.Work += CallCost * Weight;
  } else if (S.isHeapTraffic(I)) {
    // With the slow paths gone, a box need not be on the heap at all.
    E.Saved += P.SideExits.empty() ? 0 : CallCost;
    E.Work += P.SideExits.empty() ? CallCost : 0;
  } else {
    E.Work += (I.isIntDivRem() ? DivisionCost : 1) * Weight;
  }
}

/// A loop that shifts by its counter, or shifts a value out, ends with the
/// bits.
bool Estimator::walksBits() const {
  return any_of(P.Blocks, [&](BasicBlock *BB) {
    return any_of(*BB, [&](Instruction &I) {
      if (!I.isShift())
        return false;
      Value *By = I.getOperand(1);
      if (auto *Wide = dyn_cast<ZExtInst>(By))
        By = Wide->getOperand(0);
      Polynomial Amount = Run.Values.formOf(By).Sum;
      auto *Phi = dyn_cast<PHINode>(I.getOperand(0));
      return (Run.Symbols.isAffine(Amount) && Amount.mentions(Run.Iteration) &&
              !P.Repeats) ||
             (Phi && Phi->getParent() == S.L.getHeader() &&
              Phi->getIncomingValueForBlock(S.L.getLoopLatch()) == &I);
    });
  });
}

/// Whether each address and branch depends on the last iteration only through
/// its number. If not, the loop stays scalar whatever is removed.
bool Estimator::isIndependent() const {
  auto IsCarried = [&](SymbolId Id) { return Run.Carried.isVarying(Id); };
  auto IsFree = [&](Value *V) {
    return !Run.Symbols.dependsOn(Run.Values.formOf(V).Sum, IsCarried);
  };
  return all_of(P.Accesses,
                [&](const Access &A) {
                  return IsFree(A.Pointer) &&
                         (!A.IsStore || Run.Symbols.isAffine(
                                            Run.Values.formOf(A.Pointer).Sum));
                }) &&
         all_of(P.Blocks, [&](BasicBlock *BB) {
           Instruction *Last = BB->getTerminator();
           return Last->getNumSuccessors() < 2 || P.Taken.contains(Last) ||
                  S.A.LI.getLoopFor(BB)->isLoopLatch(BB) ||
                  IsFree(Last->getOperand(0));
         });
}

/// Vectors gain nothing on look-ups in tables, or on stores with gaps between.
bool Estimator::suitsVectors() const {
  auto IsLookUp = [&](const Access &A) {
    return !Run.Symbols.isAffine(Run.Values.formOf(A.Pointer).Sum);
  };
  auto IsSparse = [&](const AccessGroup &G) {
    Polynomial Step = G.Anchor.coefficient(Run.Iteration);
    int64_t Written = 0;
    for (const Access *A : G.Members)
      Written += A->IsStore ? A->Size : 0;
    return Written && Step.isConstant() && Written < std::abs(Step.offset());
  };
  return none_of(P.Accesses, IsLookUp) &&
         (!S.L.isInnermost() || none_of(groupNeighbours(P.Accesses), IsSparse));
}

/// LLVM has such a sum in a register already, and no vector may reorder it.
static bool storesOrderedSum(const Access &A) {
  auto *Store = dyn_cast<StoreInst>(A.Inst);
  auto *Sum =
      Store ? dyn_cast<FPMathOperator>(Store->getValueOperand()) : nullptr;
  return Sum && !Sum->hasAllowReassoc();
}

Estimate Estimator::run() {
  HasOwnExit = P.Closes;
  for (const Cell &C : P.Cells)
    for (const Access &A : C.Accesses)
      if (C.IsWritten) {
        Promoted.insert(A.Inst);
        remove(*A.Inst, A.IsStore ? "store" : "load", A.IsStore ? 1 : 3,
               !storesOrderedSum(A));
      }
  for (const Chain &C : P.Chains)
    remove(*C.Follower, "recomputation", C.FromStore ? 6 : C.Size - 1,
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
        remove(I, "select", 2, S.steers(&I));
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
      remove(Phi, "carried value", 1, true);
  for (const Access &A : P.Accesses)
    if (!Run.Rules.Strides.empty() && A.Size > 1 &&
        Run.Symbols.has(A.Address.Sum, Symbol::Counter))
      remove(*A.Inst, "stride", 1, true);

  E.IsStraight = !E.HasCalls && !P.MayLeaveEarly && isIndependent();
  // A scalar loop hardly notices a load or a store less.
  bool OnlyMemory = all_of(E.Removed, [](const Removal &R) {
    return R.What != "recomputation" && R.What != "stride" &&
           isa<LoadInst, StoreInst, PHINode>(R.Inst);
  });
  bool IsMinor = E.Saved * 3 < E.Work + 2;
  if ((!suitsVectors() && (OnlyMemory || IsMinor)) ||
      (OnlyMemory && IsMinor && P.retries() && Promoted.empty()))
    E.RemovesObstacle = false;
  E.HasSideExits = !P.SideExits.empty();
  // A loop that only its data can end is mostly a scan over a few characters.
  E.IsShort = walksBits() ||
              (!HasOwnExit && P.MayLeaveEarly && !E.HasSideExits) ||
              none_of(P.Windows, [&](const Window &W) {
                return W.Subject.mentions(Run.Iteration);
              });
  E.IsCheap = P.Cells.empty() && !P.retries();
  // A mask costs a scalar loop less than following its laps does.
  if (P.Repeats && !E.IsStraight && !E.HasSideExits && E.Saved < 2 * E.Work &&
      none_of(
          E.Removed, [](const Removal &R) { return R.Inst->isIntDivRem(); }))
    E.IsShort = true;
  unsigned EntryCost = WindowCost * P.Windows.size() + P.Loads.size();
  E.Size += EntryCost + (E.IsStraight ? VectorLoopSize : 0);
  E.Work += 2;
  E.MinTrips = options().Force || Run.Rules.Lifted
                   ? 1
                   : std::clamp(EntryCost / std::max(E.Saved, 1U), 8U, 32U);
  for (const Chain &C : P.Chains)
    E.MinTrips = std::max(E.MinTrips, C.Distance);
  return std::move(E);
}

Estimate froe::estimate(DryRun &Run) { return Estimator(Run).run(); }
