//===- Chains.cpp - Values that an earlier iteration had ------------------===//

#include "Carry/Chains.h"

#include "Steady/DryRun.h"
#include "Support/Options.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

static constexpr int64_t MaxDistance = 8;
static constexpr unsigned RegisterBudget = 8;
/// A store this close to its load makes a loop serial. A farther one leaves
/// room for a vector.
static constexpr int64_t SerialDistance = 3;
/// The weights of a longer filter leave no registers for its past outputs.
static constexpr unsigned MaxTaps = 10;
static constexpr unsigned SmallestVectorChain = 5;

namespace {

/// Two values with the same pattern are equal Shift iterations apart.
struct Shifted {
  unsigned Pattern;
  /// None for an invariant.
  std::optional<int64_t> Shift;
  unsigned Size = 0;
};

class ChainFinder {
public:
  explicit ChainFinder(DryRun &Run) : Run(Run), P(Run.P) {}
  void run();

private:
  std::optional<int64_t> stepOf(const Access &A) const;
  bool isUndisturbed(const Access &Load, int64_t Distance, const Access *Source,
                     bool MayTest);
  void followStores(int64_t Farthest);
  std::optional<Access> loadBehind(PHINode &Phi) const;
  std::optional<Shifted> patternOf(Value *V);
  void describe(Instruction &I);
  void collect(Instruction *Root,
               SmallSetVector<Instruction *, 16> &Tree) const;
  void followExpressions(bool IsSerial);
  bool add(const Chain &New);

  DryRun &Run;
  Plan &P;
  unsigned Registers = 0;
  DenseMap<Instruction *, Access> Loads;
  MapVector<Instruction *, Shifted> Values;
  using Key = std::tuple<Polynomial, Type *, std::vector<int64_t>>;
  std::map<Key, unsigned> Patterns;
};

} // namespace

std::optional<int64_t> ChainFinder::stepOf(const Access &A) const {
  Polynomial Step = A.Address.Sum.coefficient(Run.Iteration);
  if (A.Conditional || !isa<LoadInst, StoreInst>(A.Inst) ||
      !Run.Symbols.widthOf(A.Address.Ty) ||
      !Run.Symbols.isFixed(A.Address.Sum -
                           Polynomial::symbol(Run.Iteration) * Step.offset()) ||
      Step.isZero() || !isInt<20>(Step.offset()) ||
      !isInt<40>(A.Address.Sum.offset()) ||
      !getLoadStoreType(A.Inst)->isSingleValueType() ||
      !Run.S.keepsBitsOf(getLoadStoreType(A.Inst)))
    return std::nullopt;
  return Step.offset();
}

/// Whether what \p Load reads has stayed the same for \p Distance iterations.
/// A store that is \p Source, and those before it, come too early to matter.
bool ChainFinder::isUndisturbed(const Access &Load, int64_t Distance,
                                const Access *Source, bool MayTest) {
  int64_t Step = *stepOf(Load);
  for (const Access &Store : P.Accesses) {
    if (!Store.IsStore)
      continue;
    if (!Run.Symbols.Steps.spend())
      return false;
    Polynomial Gap = Store.Address.Sum - Load.Address.Sum;
    if (!Gap.isConstant()) {
      if (Run.Memory.mayAlias(Store, Load) &&
          !(MayTest && Run.Memory.assumeApart(Store, Load, Distance * Step)))
        return false;
      continue;
    }
    bool IsBeforeLoad =
        none_of(ArrayRef(P.Accesses).take_front(&Store - P.Accesses.data()),
                [&](const Access &A) { return A.Inst == Load.Inst; });
    for (int64_t Ago = IsBeforeLoad ? 0 : 1; Ago <= Distance; ++Ago) {
      int64_t Offset = Gap.offset() - Ago * Step;
      bool IsTooEarly = Ago == Distance && Source && &Store <= Source;
      if (!IsTooEarly && Offset < int64_t(Load.Size) &&
          Offset > -int64_t(Store.Size))
        return false;
    }
  }
  return true;
}

bool ChainFinder::add(const Chain &New) {
  if (Registers + New.Distance > RegisterBudget)
    return false;
  Registers += New.Distance;
  P.Chains.push_back(New);
  return true;
}

void ChainFinder::followStores(int64_t Farthest) {
  for (const AccessGroup &Group : groupNeighbours(P.Accesses)) {
    if (!Group.hasStore() ||
        (Group.Members.size() > MaxTaps + 1 && !Run.Rules.IsEager))
      continue;
    // Nearest first, so that a far load can follow a nearer one.
    SmallVector<const Access *> Sources(
        make_filter_range(Group.Members, [&](const Access *A) {
          return A->IsStore && stepOf(*A);
        }));
    for (int64_t Distance = 1; Distance <= Farthest; ++Distance)
      for (const Access *Load : Group.Members) {
        if (Load->IsStore || !stepOf(*Load) ||
            P.ChainLoads.contains(Load->Inst))
          continue;
        for (const Access *Store : reverse(Sources)) {
          Value *Stored = cast<StoreInst>(Store->Inst)->getValueOperand();
          if (Store->Address.Sum - Load->Address.Sum !=
                  Distance * *stepOf(*Load) ||
              Stored->getType() != Load->Inst->getType())
            continue;
          Chain New{Load->Inst, Stored, unsigned(Distance), 1, true};
          for (const Chain &Nearer : P.Chains)
            if (Nearer.Source == Stored && Nearer.Distance < Distance &&
                P.ChainLoads.at(Nearer.Follower).Address.Sum -
                        Load->Address.Sum ==
                    (Distance - Nearer.Distance) * *stepOf(*Load))
              New = {Load->Inst, Nearer.Follower,
                     unsigned(Distance - Nearer.Distance), 1, true};
          std::vector<Window> Before = P.Windows;
          if (isUndisturbed(*Load, Distance, Store, true) && add(New))
            P.ChainLoads.try_emplace(Load->Inst, *Load);
          else
            P.Windows = std::move(Before);
          break;
        }
      }
  }
}

/// GVN carries `a[i + 1]` over to be the next `a[i]`. Seen as a load again, it
/// can be part of a larger chain.
std::optional<Access> ChainFinder::loadBehind(PHINode &Phi) const {
  const Loop &L = Run.S.L;
  if (Phi.getParent() != L.getHeader())
    return std::nullopt;
  auto *First =
      dyn_cast<LoadInst>(Phi.getIncomingValueForBlock(L.getLoopPreheader()));
  auto *Later =
      dyn_cast<LoadInst>(Phi.getIncomingValueForBlock(L.getLoopLatch()));
  if (!First || !First->isSimple() || !Loads.contains(Later) ||
      First->getParent() != L.getLoopPreheader() ||
      any_of(make_range(First->getIterator(), First->getParent()->end()),
             [](Instruction &I) { return I.mayWriteToMemory(); }))
    return std::nullopt;
  Access Behind = Loads.at(Later);
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (I.mayWriteToMemory() &&
          (!isa<StoreInst>(I) ||
           Run.Memory.mayAlias(
               {&I, getLoadStorePointerOperand(&I), {}, 0, true}, Behind)))
        return std::nullopt;

  Behind.Address.Sum = Behind.Address.Sum - *stepOf(Behind);
  Polynomial AtStart = Run.Symbols.start(Behind.Address.Sum);
  for (PHINode &Counter : L.getHeader()->phis())
    if (Run.Values.stepOf(Counter, L))
      AtStart = AtStart.substitute(
          Run.Symbols.intern({Symbol::State, Counter.getType(), &Counter}),
          Run.Values
              .formOf(Counter.getIncomingValueForBlock(L.getLoopPreheader()))
              .Sum);
  // With a condition in the loop, the head might move the address otherwise.
  if (L.getNumBlocks() != 1 || !P.Picks.empty() ||
      any_of(P.Windows, [](const Window &W) { return !W.Closing; }) ||
      AtStart != Run.Values.formOf(First->getPointerOperand()).Sum)
    return std::nullopt;
  Behind.Inst = First;
  return Behind;
}

std::optional<Shifted> ChainFinder::patternOf(Value *V) {
  if (Form F = Run.Values.formOf(V); Run.Symbols.isFixed(F.Sum)) {
    P.ChainInvariants[V] = F;
    return Shifted{
        Patterns.try_emplace({F.Sum, F.Ty, {}}, Patterns.size()).first->second,
        std::nullopt};
  }
  auto *At = Values.find(dyn_cast<Instruction>(V));
  return At == Values.end() ? std::nullopt : std::optional(At->second);
}

void ChainFinder::describe(Instruction &I) {
  auto Intern = [&](Key K) {
    return Patterns.try_emplace(std::move(K), Patterns.size()).first->second;
  };
  if (auto At = Loads.find(&I); At != Loads.end()) {
    const Polynomial &Address = At->second.Address.Sum;
    int64_t Step = *stepOf(At->second);
    int64_t Shift = divideFloorSigned(Address.offset(), Step);
    Values[&I] = {Intern({Address - Shift * Step, I.getType(), {0}}), Shift, 1};
    return;
  }
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!(isa<BinaryOperator, UnaryOperator, CastInst>(I) ||
        (Call && Call->doesNotAccessMemory())) ||
      !isRepeatable(I) || !Run.S.keepsBitsOf(I.getType()) ||
      !isSafeToSpeculativelyExecuteWithVariableReplaced(&I))
    return;
  SmallVector<Shifted, 3> Operands;
  Shifted Result{0, std::nullopt, !isa<CastInst>(I)};
  for (Value *Operand : Call ? Call->args() : I.operands()) {
    std::optional<Shifted> Own = patternOf(Operand);
    if (!Own)
      return;
    Operands.push_back(*Own);
    Result.Shift = std::max(Result.Shift, Own->Shift);
    Result.Size = std::min(Result.Size + Own->Size, 100U);
  }
  if (!Result.Shift)
    return;
  auto Order = [](const Shifted &S) { return std::pair(S.Pattern, S.Shift); };
  if (I.isCommutative() && Order(Operands[1]) < Order(Operands[0]))
    std::swap(Operands[0], Operands[1]);
  std::vector<int64_t> Parts{I.getOpcode(), I.getRawSubclassOptionalData(),
                             Call ? Call->getIntrinsicID() : 0};
  for (const Shifted &S : Operands)
    Parts.insert(Parts.end(),
                 {S.Pattern, S.Shift ? *Result.Shift - *S.Shift : 0});
  Result.Pattern = Intern({0, I.getType(), Parts});
  Values[&I] = Result;
}

void ChainFinder::collect(Instruction *Root,
                          SmallSetVector<Instruction *, 16> &Tree) const {
  if (!Values.contains(Root) || !Tree.insert(Root) || Loads.contains(Root))
    return;
  for (Value *Operand : Root->operands())
    collect(dyn_cast<Instruction>(Operand), Tree);
}

void ChainFinder::followExpressions(bool IsSerial) {
  for (const Access &A : P.Accesses)
    if (!A.IsStore && stepOf(A) && !P.ChainLoads.contains(A.Inst))
      Loads.try_emplace(A.Inst, A);
  for (PHINode &Phi : Run.S.L.getHeader()->phis())
    if (std::optional<Access> Behind = loadBehind(Phi))
      Loads.try_emplace(&Phi, *Behind);

  // The vectorizer moves a follower's users after its source, which it cannot
  // do across a store.
  bool AfterStore = false;
  SmallPtrSet<BasicBlock *, 8> Spine;
  for (const Access &A : P.Accesses)
    if (!A.Conditional)
      Spine.insert(A.Inst->getParent());
  for (BasicBlock *BB : P.Blocks)
    for (Instruction &I : *BB) {
      AfterStore |= isa<StoreInst>(I) && !IsSerial;
      if (!AfterStore && Spine.contains(BB))
        describe(I);
    }

  // Largest first: what goes into a follower needs no chain of its own.
  SmallPtrSet<Value *, 16> Gone;
  for (auto &[Follower, Own] : reverse(Values)) {
    if (all_of(Follower->users(), [&](User *U) { return Gone.contains(U); })) {
      Gone.insert(Follower);
      continue;
    }
    if (isa<PHINode>(Follower) || (!IsSerial && Own.Size < SmallestVectorChain))
      continue;
    if (!Run.Symbols.Steps.spend(Values.size()))
      return;
    Chain New{Follower, nullptr, MaxDistance + 1, Own.Size, false};
    for (auto &[Source, Other] : Values)
      if (int64_t Ahead = *Other.Shift - *Own.Shift;
          Other.Pattern == Own.Pattern && Ahead > 0 && Ahead < New.Distance) {
        New.Source = Source;
        New.Distance = Ahead;
      }
    if (!New.Source ||
        (!IsSerial && New.Distance * SmallestVectorChain > Own.Size))
      continue;
    SmallSetVector<Instruction *, 16> Tree;
    collect(Follower, Tree);
    std::vector<Window> Before = P.Windows;
    auto IsSafe = [&](Instruction *I) {
      return !Loads.contains(I) || isa<PHINode>(I) ||
             isUndisturbed(Loads.at(I), New.Distance, nullptr, Own.Size > 2);
    };
    if (!all_of(Tree, IsSafe) || !add(New)) {
      P.Windows = std::move(Before);
      continue;
    }
    Gone.insert(Follower);
    for (Instruction *I : Tree)
      if (Loads.contains(I))
        P.ChainLoads.try_emplace(I, Loads.at(I));
  }
}

void ChainFinder::run() {
  followStores(SerialDistance);
  bool IsSerial = !P.Chains.empty() || Run.Rules.IsEager;
  if (IsSerial)
    followStores(MaxDistance);
  followExpressions(IsSerial);
}

void froe::findChains(DryRun &Run) {
  // Addresses in different address spaces cannot be compared.
  auto SpaceOf = [](const Access &A) { return A.Address.Ty; };
  if (options().Reuse && Run.S.L.isInnermost() && !Run.P.MayLeaveEarly &&
      all_equal(map_range(Run.P.Accesses, SpaceOf)) &&
      Run.Memory.isTransparent())
    ChainFinder(Run).run();
}
