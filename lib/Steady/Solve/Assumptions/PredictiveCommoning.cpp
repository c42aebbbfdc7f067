//===- PredictiveCommoning.cpp - Values of earlier iterations -------------===//
//
//     y[i] = x[i] + q * y[i - 2] + p * y[i - 1];
//
// `y[i - 1]` is what the last iteration stored, and `y[i - 2]` is what it
// loaded. Each is a Chain: a follower that equals its source, some iterations
// late. Whole expressions over neighbours form chains in the same way, as the
// column sums of a stencil do. Nothing is reassociated.
//
// Invariant: no store touches a chain's memory between source and follower, by
// the same windows that guard hoisted loads. The entry computes the followers'
// first values, which the original loop is certain to load as well.
//
// Refused: loops that can leave early or hide accesses in calls; conditional
// accesses, but for a load of what the last iteration stored; operations that
// may give another result when evaluated again; and in a loop that can be
// vectorized, anything cheaper than the shuffle that would replace it.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Reloads.h"
#include "Steady/Solve/Assumption.h"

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

class PredictiveCommoning : public Assumption {
public:
  using Assumption::Assumption;
  void finish() override;

private:
  std::optional<int64_t> stepOf(const Access &A) const;
  bool isUndisturbed(const Access &Load, int64_t Distance, const Access *Source,
                     bool MayTest);
  void followStores(int64_t Farthest);
  void followLastStoreInArm(const Access &Load, const Access &Store);
  std::optional<Access> loadBehind(PHINode &Phi) const;
  std::optional<Shifted> patternOf(Value *V);
  void describe(Instruction &I);
  void collect(Instruction *Root,
               SmallSetVector<Instruction *, 16> &Tree) const;
  void followExpressions(bool IsSerial);
  bool add(const Chain &New);

  Plan &P = W.P;
  unsigned Registers = 0;
  DenseMap<Instruction *, Access> Loads;
  MapVector<Instruction *, Shifted> Described;
  using Key = std::tuple<Polynomial, Type *, std::vector<int64_t>>;
  std::map<Key, unsigned> Patterns;
};

} // namespace

std::optional<int64_t> PredictiveCommoning::stepOf(const Access &A) const {
  Polynomial Step = A.Address.Sum.coefficient(W.Iteration);
  if (A.Conditional || !isa<LoadInst, StoreInst>(A.Inst) ||
      !Symbols.widthOf(A.Address.Ty) ||
      !Symbols.isFixed(A.Address.Sum -
                       Polynomial::symbol(W.Iteration) * Step.offset()) ||
      Step.isZero() || !isInt<20>(Step.offset()) ||
      !isInt<40>(A.Address.Sum.offset()) ||
      !getLoadStoreType(A.Inst)->isSingleValueType() ||
      !W.Facts.keepsBitsOf(getLoadStoreType(A.Inst)))
    return std::nullopt;
  return Step.offset();
}

/// Whether what \p Load reads has stayed the same for \p Distance iterations.
/// A store that is \p Source, and those before it, come too early to matter.
bool PredictiveCommoning::isUndisturbed(const Access &Load, int64_t Distance,
                                        const Access *Source, bool MayTest) {
  int64_t Step = *stepOf(Load);
  bool IsBeforeLoad = true;
  for (const Access &Store : P.Memory.inMemory()) {
    IsBeforeLoad &= Store.Inst != Load.Inst;
    if (!Store.IsStore)
      continue;
    if (!Symbols.Steps.spend())
      return false;
    if (!(Store.Address.Sum - Load.Address.Sum).isConstant()) {
      if (W.Aliases.mayAlias(Store, Load) &&
          !(MayTest && W.requireApart(Store, Load, Distance * Step)))
        return false;
      continue;
    }
    std::optional<Separation> Apart = separationOf(Store, Load, Symbols);
    for (int64_t Ago = IsBeforeLoad ? 0 : 1; Ago <= Distance; ++Ago) {
      bool IsTooEarly = Ago == Distance && Source && &Store <= Source;
      if (!IsTooEarly && (!Apart || !Apart->holdsAfter(-Ago * Step)))
        return false;
    }
  }
  return true;
}

bool PredictiveCommoning::add(const Chain &New) {
  if (Registers + New.Distance > RegisterBudget)
    return false;
  Registers += New.Distance;
  P.Chains.push_back(New);
  return true;
}

/// The first iteration may skip \p Load, so the entry takes its value only from
/// where it has seen the head store.
void PredictiveCommoning::followLastStoreInArm(const Access &Load,
                                               const Access &Store) {
  Access AsCertain = Load;
  AsCertain.Conditional = false;
  Value *Stored = cast<StoreInst>(Store.Inst)->getValueOperand();
  if (!stepOf(AsCertain) ||
      Store.Address.Sum - Load.Address.Sum != *stepOf(AsCertain) ||
      Store.Address.Base != Load.Address.Base ||
      Stored->getType() != Load.Inst->getType() ||
      getLoadStoreAlignment(Store.Inst) < getLoadStoreAlignment(Load.Inst))
    return;
  W.Site = Load.Inst;
  if (!W.tentatively([&] {
        return isUndisturbed(AsCertain, 1, &Store, true) &&
               add({Load.Inst, Stored, 1, 1, true});
      }))
    return;
  P.ChainLoads.try_emplace(Load.Inst, Load);
  Form First = Load.Address;
  First.Sum = Symbols.start(First.Sum);
  SymbolId Content = Symbols.intern(
      {Symbol::Content, Stored->getType(), Load.Inst, 0, 0, {First}});
  if (!P.loads(Content))
    P.Loads.push_back({Content, Store.Inst, EntryLoad::Witnessed,
                       getLoadStoreAlignment(Load.Inst)});
  P.Warmup = std::max(P.Warmup, 1U);
}

void PredictiveCommoning::followStores(int64_t Farthest) {
  for (const AccessGroup &Group : P.Memory.groups()) {
    if (!Group.hasStore() ||
        (Group.Members.size() > MaxTaps + 1 && !W.Rules.IsEager))
      continue;
    // Nearest first, so that a far load can follow a nearer one.
    SmallVector<const Access *> Sources(
        make_filter_range(Group.Members, [&](const Access *A) {
          return A->IsStore && stepOf(*A);
        }));
    for (const Access *Load : Group.Members)
      if (!Load->IsStore && Load->Conditional && !Sources.empty() &&
          !P.ChainLoads.contains(Load->Inst))
        followLastStoreInArm(*Load, *Sources.back());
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
          // Under -froe-verify a load in an arm stays, and is no source.
          for (const Chain &Nearer : P.Chains)
            if (Nearer.Source == Stored && Nearer.Distance < Distance &&
                !P.ChainLoads.at(Nearer.Follower).Conditional &&
                P.ChainLoads.at(Nearer.Follower).Address.Sum -
                        Load->Address.Sum ==
                    (Distance - Nearer.Distance) * *stepOf(*Load))
              New = {Load->Inst, Nearer.Follower,
                     unsigned(Distance - Nearer.Distance), 1, true};
          W.Site = Load->Inst;
          if (W.tentatively([&] {
                return isUndisturbed(*Load, Distance, Store, true) && add(New);
              }))
            P.ChainLoads.try_emplace(Load->Inst, *Load);
          break;
        }
      }
  }
}

/// Seen as a load again, a load that GVN carries can be part of a larger chain.
std::optional<Access> PredictiveCommoning::loadBehind(PHINode &Phi) const {
  const Loop &L = W.Facts.L;
  auto [First, Later] = findCarriedLoad(Phi, L);
  if (!First || !Loads.contains(Later))
    return std::nullopt;
  Access Behind = Loads.at(Later);
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (I.mayWriteToMemory() &&
          (!isa<StoreInst>(I) ||
           W.Aliases.mayAlias({&I, getLoadStorePointerOperand(&I), {}, 0, true},
                              Behind)))
        return std::nullopt;

  Behind.Address.Sum = Behind.Address.Sum - *stepOf(Behind);
  Polynomial AtStart = Symbols.start(Behind.Address.Sum);
  for (PHINode &Counter : L.getHeader()->phis())
    if (W.Values.stepOf(Counter, L))
      AtStart = AtStart.substitute(
          Symbols.intern({Symbol::State, Counter.getType(), &Counter}),
          W.Values
              .formOf(Counter.getIncomingValueForBlock(L.getLoopPreheader()))
              .Sum);
  // With a condition in the loop, the head might move the address otherwise.
  if (L.getNumBlocks() != 1 || !P.Picks.empty() ||
      any_of(P.Windows, [](const Window &Test) { return !Test.Closing; }) ||
      AtStart != W.Values.formOf(First->getPointerOperand()).Sum)
    return std::nullopt;
  Behind.Inst = First;
  return Behind;
}

std::optional<Shifted> PredictiveCommoning::patternOf(Value *V) {
  if (Form F = W.Values.formOf(V); Symbols.isFixed(F.Sum)) {
    P.ChainInvariants[V] = F;
    return Shifted{
        Patterns.try_emplace({F.Sum, F.Ty, {}}, Patterns.size()).first->second,
        std::nullopt};
  }
  auto *At = Described.find(dyn_cast<Instruction>(V));
  return At == Described.end() ? std::nullopt : std::optional(At->second);
}

void PredictiveCommoning::describe(Instruction &I) {
  auto Intern = [&](Key K) {
    return Patterns.try_emplace(std::move(K), Patterns.size()).first->second;
  };
  if (auto At = Loads.find(&I); At != Loads.end()) {
    const Polynomial &Address = At->second.Address.Sum;
    int64_t Step = *stepOf(At->second);
    int64_t Shift = divideFloorSigned(Address.offset(), Step);
    Described[&I] = {Intern({Address - Shift * Step, I.getType(), {0}}), Shift,
                     1};
    return;
  }
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!(isa<BinaryOperator, UnaryOperator, CastInst>(I) ||
        (Call && Call->doesNotAccessMemory())) ||
      !isRepeatable(I) || !W.Facts.keepsBitsOf(I.getType()) ||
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
  Described[&I] = Result;
}

void PredictiveCommoning::collect(
    Instruction *Root, SmallSetVector<Instruction *, 16> &Tree) const {
  if (!Described.contains(Root) || !Tree.insert(Root) || Loads.contains(Root))
    return;
  for (Value *Operand : Root->operands())
    collect(dyn_cast<Instruction>(Operand), Tree);
}

void PredictiveCommoning::followExpressions(bool IsSerial) {
  for (const Access &A : P.Memory.inMemory())
    if (!A.IsStore && stepOf(A) && !P.ChainLoads.contains(A.Inst))
      Loads.try_emplace(A.Inst, A);
  for (PHINode &Phi : W.Facts.L.getHeader()->phis())
    if (std::optional<Access> Behind = loadBehind(Phi))
      Loads.try_emplace(&Phi, *Behind);

  // The vectorizer moves a follower's users after its source, which it cannot
  // do across a store.
  bool AfterStore = false;
  SmallPtrSet<BasicBlock *, 8> Spine;
  for (const Access &A : P.Memory.inMemory())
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
  for (auto &[Follower, Own] : reverse(Described)) {
    if (all_of(Follower->users(), [&](User *U) { return Gone.contains(U); })) {
      Gone.insert(Follower);
      continue;
    }
    if (isa<PHINode>(Follower) || (!IsSerial && Own.Size < SmallestVectorChain))
      continue;
    if (!Symbols.Steps.spend(Described.size()))
      return;
    Chain New{Follower, nullptr, MaxDistance + 1, Own.Size, false};
    for (auto &[Source, Other] : Described)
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
    W.Site = Follower;
    auto IsSafe = [&](Instruction *I) {
      return !Loads.contains(I) || isa<PHINode>(I) ||
             isUndisturbed(Loads.at(I), New.Distance, nullptr, Own.Size > 2);
    };
    if (!W.tentatively([&] { return all_of(Tree, IsSafe) && add(New); }))
      continue;
    Gone.insert(Follower);
    for (Instruction *I : Tree)
      if (Loads.contains(I))
        P.ChainLoads.try_emplace(I, Loads.at(I));
  }
}

void PredictiveCommoning::finish() {
  // Addresses in different address spaces cannot be compared.
  auto SpaceOf = [](const Access &A) { return A.Address.Ty; };
  if (!W.Facts.L.isInnermost() || P.MayLeaveEarly ||
      !P.Memory.opaque().empty() ||
      !all_equal(to_vector(map_range(P.Memory.inMemory(), SpaceOf))))
    return;
  followStores(SerialDistance);
  bool IsSerial = !P.Chains.empty() || W.Rules.IsEager;
  if (IsSerial)
    followStores(MaxDistance);
  followExpressions(IsSerial);
}

std::unique_ptr<Assumption>
froe::createPredictiveCommoning(const Assumption::Context &C) {
  return std::make_unique<PredictiveCommoning>(C);
}
