//===- Dependences.cpp - Keeps the lanes out of each other's way ----------===//
//
// In lockstep, a later lane runs ahead of part of an earlier one. That is right
// unless a store of one meets an access of the other in the wrong order. Each
// pair of accesses, one a store, is parted in the first way that can work:
//
//     out[j] = ... in[j + k]     their footprints over the whole loop are apart
//     a[j][k] = ... a[j][k - 1]  no lane reaches into the slab of another
//     a[k][j] = ... a[k - 1][j]  no lane reaches into the column of another
//     c[k] += b[j] * a[j][k]     all lanes meet, but only within one iteration
//                                of the inner loop, where a jam keeps the order
//
//===----------------------------------------------------------------------===//

#include "Analysis/Overlap.h"
#include "Lanes/Ranges.h"
#include "Lanes/Solve/Solve.h"
#include "Lanes/Widener.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;
using namespace froe::lanes;

namespace {

class Separator {
public:
  Separator(Nest &N, const LoopFacts &Facts)
      : N(N), Facts(Facts), Aliases(Facts, N.Symbols->Steps) {}
  std::optional<Refusal> run();

private:
  bool addGaps(MutableArrayRef<Gap> Gaps, const Access &Early,
               const Access &Late);
  Polynomial reachOf(const Access &A);
  Polynomial pitchOf(const Gap &G) const;
  bool runInTurn(const Access &Early, const Access &Late);
  bool meetInOneIteration(const Access &Early, const Access &Late) const;
  bool partLanes(const Access &Early, const Access &Late);
  bool separate(const Access &Early, const Access &Late);
  std::optional<Refusal> checkCalls();
  void findCells(const Loop &Inner);
  bool mayRerun() const;

  Nest &N;
  const LoopFacts &Facts;
  LoopAliases Aliases;
  /// The loads that may see a store of the nest.
  SmallSetVector<const Instruction *, 8> Rewritten;
};

} // namespace

/// Adds all of \p Gaps, or none.
bool Separator::addGaps(MutableArrayRef<Gap> Gaps, const Access &Early,
                        const Access &Late) {
  if (!all_of(Gaps,
              [&](const Gap &G) {
                return N.isBounded(G.Left) && N.isBounded(G.Right) &&
                       mayHold(G, N);
              }) ||
      !all_of(Gaps, [&](Gap &G) { return placeGap(N, Facts, G, Early, Late); }))
    return false;
  append_range(N.Gaps, Gaps);
  return true;
}

/// The address of \p A, with a counter for each index that is small by its type
/// or its mask, as in `table[byte]`.
Polynomial Separator::reachOf(const Access &A) {
  constexpr uint64_t MaxIndex = 0xffff;
  SymbolTable &Symbols = *N.Symbols;
  Polynomial Address = A.Address.Sum;
  for (const Polynomial::Term &T : A.Address.Sum.terms()) {
    const Symbol &Index = Symbols[T.single()];
    if (!T.single() || Index.K != Symbol::Varying || !Index.Ty->isIntegerTy())
      continue;
    KnownBits Bits = computeKnownBits(Index.Origin, Symbols.layout());
    // The entry has seen that what a phase counts is not negative.
    if (Instruction *Phase;
        match(Index.Origin, m_ZExtOrSExtOrSelf(m_Instruction(Phase))) &&
        N.Phases.contains(Phase))
      Bits = KnownBits::makeConstant(APInt(64, shortPeriodOf(*Phase) - 1));
    if (!Bits.isNonNegative() || Bits.getMaxValue().ugt(MaxIndex))
      continue;
    SymbolId Counter = Symbols.intern({Symbol::Counter, Symbols[N.Lane].Ty,
                                       nullptr, 0, /*Detail=*/T.single() + 1});
    N.Extents[Counter] = Bits.getMaxValue().getZExtValue();
    Address = Address.substitute(T.single(), Polynomial::symbol(Counter));
  }
  return Address;
}

/// The step in \p G that is most like the length of a row.
Polynomial Separator::pitchOf(const Gap &G) const {
  auto Rank = [](const Polynomial &Step) {
    return std::pair(!Step.isConstant(),
                     APInt(64, Step.offset()).abs().getZExtValue());
  };
  Polynomial Pitch;
  for (const Polynomial *Side : {&G.Left, &G.Right})
    Side->mentions([&](SymbolId Id) {
      if (Polynomial Step = Side->coefficient(Id);
          (*N.Symbols)[Id].K == Symbol::Counter && Id != N.Spacing &&
          Rank(Step) > Rank(Pitch))
        Pitch = Step;
      return false;
    });
  return Pitch;
}

bool Separator::meetInOneIteration(const Access &Early,
                                   const Access &Late) const {
  const Loop *Inner = Facts.A.LI.getLoopFor(Early.Inst->getParent());
  const Polynomial &Address = Early.Address.Sum;
  Polynomial Distance = Late.Address.Sum - Address,
             Step = Address.coefficient(N.counterOf(*Inner));
  if (Early.Inst->getParent() != Late.Inst->getParent() ||
      N.isVarying(Address) || !Distance.isConstant() ||
      !isInt<24>(Distance.offset()))
    return false;
  int64_t Reach = std::max<int64_t>(Distance.offset() + Late.Size,
                                    Early.Size - Distance.offset());
  return Inner->getParentLoop() == N.L && Step.isConstant() &&
         isInt<24>(Step.offset()) && Reach <= std::abs(Step.offset()) &&
         !N.movesIn(Address.substitute(N.counterOf(*Inner), 0), *Inner);
}

bool Separator::partLanes(const Access &Early, const Access &Late) {
  std::optional<Polynomial> Stride = N.strideOf(Early.Address.Sum), Lead;
  if (Stride && Stride == N.strideOf(Late.Address.Sum) &&
      !N.movesIn(*Stride, *N.L))
    Lead = Stride->times(Polynomial::symbol(N.Spacing) + 1);
  // Ahead runs in a later lane than Behind, yet before it.
  auto Overtaking = [&](const Access &Ahead, const Access &Behind) {
    Gap G{Ahead.Address.Sum, Behind.Address.Sum, Ahead.Size, Behind.Size};
    if (Lead) {
      G.Left = G.Left.substitute(N.Lane, 0) + *Lead;
      G.Right = G.Right.substitute(N.Lane, 0);
    } else {
      G.Left = G.Left.substitute(N.Lane, Polynomial::symbol(N.Earlier) + 1);
    }
    G.Pitch = pitchOf(G);
    return G;
  };
  SmallVector<Gap, 2> Gaps{Overtaking(Early, Late)};
  bool Interleave = shareInnerLoop(N, *Early.Inst, *Late.Inst);
  if (Interleave && &Early != &Late)
    Gaps.push_back(Overtaking(Late, Early));
  if (!addGaps(Gaps, Early, Late))
    return false;
  if (Interleave) {
    N.LanesApart.insert({&Early, &Late});
    N.LanesApart.insert({&Late, &Early});
  }
  return true;
}

/// Outside the inner loops, the end of a block can run lane by lane.
bool Separator::runInTurn(const Access &Early, const Access &Late) {
  BasicBlock *BB = Early.Inst->getParent();
  auto Node = std::ranges::find(N.Regions[N.L].Nodes, BB, &Region::Node::Block);
  if (Late.Inst->getParent() != BB || Node == N.Regions[N.L].Nodes.end() ||
      Node->Inner || Node->IsVarying || !N.Carried.empty())
    return false;
  Instruction *&From = N.InTurn[BB];
  if (!From || Early.Inst->comesBefore(From))
    From = Early.Inst;
  return true;
}

bool Separator::separate(const Access &Early, const Access &Late) {
  Gap Footprints{reachOf(Early), reachOf(Late), Early.Size, Late.Size};
  // A single loop is often asked to work in place.
  bool MayCoincide =
      N.L->isInnermost() && N.isVarying(Early.Address.Sum) &&
      N.strideOf(Early.Address.Sum) &&
      N.strideOf(Early.Address.Sum) == N.strideOf(Late.Address.Sum);
  // The same number may be different places in two address spaces.
  bool AreComparable = Early.Address.Ty == Late.Address.Ty;
  if (&Early != &Late &&
      (!Aliases.mayAlias(Early, Late) ||
       (AreComparable && !MayCoincide && addGaps(Footprints, Early, Late)))) {
    N.Apart.insert({&Early, &Late});
    N.Apart.insert({&Late, &Early});
    return true;
  }
  if (!AreComparable)
    return false;
  for (const Access *Own : {&Early, &Late})
    if (!Own->IsStore)
      Rewritten.insert(Own->Inst);
  if (meetInOneIteration(Early, Late)) {
    N.NeedsJam = true;
    return true;
  }
  // A uniform load stands for all lanes, so it must not see one lane's store.
  if (!N.isVarying(Early.Inst) || !N.isVarying(Late.Inst))
    return false;
  // A store's own lanes keep their order.
  if (&Early == &Late && !shareInnerLoop(N, *Early.Inst, *Late.Inst))
    return true;
  return partLanes(Early, Late) || runInTurn(Early, Late);
}

/// Whether \p I serves only to compute one arm of a select.
static bool reachesSelect(const Instruction &I) {
  return I.hasOneUse() && !isa<PHINode>(I) &&
         (isa<SelectInst>(I.user_back()) || reachesSelect(*I.user_back()));
}

/// `errno` must end as the last failing call left it. All square roots set the
/// same value; any other call keeps its order if it is the only one.
std::optional<Refusal> Separator::checkCalls() {
  SmallVector<Instruction *> Calls;
  for (BasicBlock *BB : N.Blocks)
    for (Instruction &I : *BB)
      if (!isa<CallInst>(I) || !N.Work.contains(&I))
        continue;
      else if (I.mayWriteToMemory())
        Calls.push_back(&I);
      // The back end calls `llvm.log`, which sets it, only if it is chosen.
      else if (!Widener::canWiden(I) && reachesSelect(I))
        return Refusal{Refusal::Unsupported, &I};
  for (Instruction *Call : Calls)
    if ((!isSquareRootCall(*Call) &&
         (Calls.size() > 1 || shareInnerLoop(N, *Call, *Call))) ||
        any_of(N.Memory.accesses(), [&](const Access &A) {
          return Aliases.mayDisturb(*Call, A, /*OrRead=*/true);
        }))
      return Refusal{Refusal::Unsupported, Call};
  return std::nullopt;
}

/// A sum in memory stays in a register during \p Inner, if every lane that
/// enters the loop stores it and nothing else there can see it.
void Separator::findCells(const Loop &Inner) {
  auto Inside = make_filter_range(N.Memory.accesses(), [&](const Access &A) {
    return Inner.contains(A.Inst) && N.Work.contains(A.Inst);
  });
  for (const Access &Store : Inside) {
    if (!Store.IsStore || N.movesIn(Store.Address.Sum, Inner) ||
        N.cellOf(Store) || !all_of(N.Regions[&Inner].Exits, [&](Edge E) {
          return Facts.A.DT.dominates(Store.Inst->getParent(), E.first);
        }))
      continue;
    Cell New{&Inner, {&Store}};
    auto Fits = [&](const Access &A) {
      Polynomial Distance = A.Address.Sum - Store.Address.Sum;
      if (&A == &Store || N.Apart.contains({&A, &Store}))
        return true;
      if (!Distance.isZero())
        return Distance.isConstant() &&
               (Distance.offset() >= int64_t(Store.Size) ||
                Distance.offset() <= -int64_t(A.Size));
      New.Members.push_back(&A);
      return getLoadStoreType(A.Inst) == getLoadStoreType(Store.Inst) &&
             A.Inst->getMetadata(LLVMContext::MD_tbaa) ==
                 Store.Inst->getMetadata(LLVMContext::MD_tbaa);
    };
    if (all_of(Inside, Fits))
      N.Cells.push_back(std::move(New));
  }
  for (const Region::Node &Node : N.Regions[&Inner].Nodes)
    if (Node.Inner)
      findCells(*Node.Inner);
}

/// A second run reads what the first has stored. Such values may be wrong, but
/// must not steer, trap or be seen.
bool Separator::mayRerun() const {
  SmallSetVector<const Instruction *, 8> Stale = Rewritten;
  for (size_t At = 0; At < Stale.size(); ++At)
    for (const Use &U : Stale[At]->uses()) {
      auto *User = cast<Instruction>(U.getUser());
      if (!N.L->contains(User) || (isa<StoreInst>(User) && !U.getOperandNo()))
        continue;
      if (!isa<PHINode>(User) &&
          (User->mayReadOrWriteMemory() ||
           (isa<CallInst>(User) && !Widener::canWiden(*User)) ||
           !isSafeToSpeculativelyExecuteWithVariableReplaced(User)))
        return false;
      Stale.insert(User);
    }
  return N.Carried.empty() && N.InTurn.empty();
}

/// Finds the accesses that walk along a row of their own in each lane, and may
/// be made early (loads) or late (stores) by a few iterations.
static void findTiles(Nest &N) {
  for (const auto &[Inner, Body] : N.Regions) {
    SymbolId Counter = N.counterOf(*Inner);
    if (!N.isStraight(*Inner) || !N.Extents.contains(Counter) ||
        (Body.IsDivergent && !N.slantedExtentOf(*Inner)))
      continue;
    auto Inside = make_filter_range(N.Memory.accesses(), [&](const Access &A) {
      return Inner->contains(A.Inst) && N.Work.contains(A.Inst);
    });
    for (const Access &A : Inside) {
      const Polynomial &Address = A.Address.Sum;
      std::optional<int64_t> Stride = N.constantStrideOf(Address);
      Polynomial Step = Address.coefficient(Counter);
      // An element may be read and then written. No other order would last.
      auto Lets = [&](const Access &Other) {
        return &Other == &A || (!A.IsStore && !Other.IsStore) ||
               N.Apart.contains({&A, &Other}) ||
               (Other.Address.Sum == Address && Other.Size == A.Size &&
                A.IsStore != Other.IsStore && A.IsStore == (&Other < &A));
      };
      if ((A.Size == 4 || A.Size == 8) && N.isVarying(Address) &&
          (!Stride || !Widener::isWide(*A.Inst, *Stride, false)) &&
          (Step == A.Size || Step == -A.Size) &&
          !N.movesIn(Address.substitute(Counter, 0), *Inner) &&
          all_of(Inside, Lets))
        N.Tiled.insert(&A);
    }
  }
}

std::optional<Refusal> Separator::run() {
  if (std::optional<Refusal> Why = placeBounds(N, Facts))
    return Why;
  if (std::optional<Refusal> Why = checkCalls())
    return Why;
  N.Extents[N.Earlier] = N.Extents.at(N.Lane) - 1;
  ArrayRef<Access> All = N.Memory.accesses();
  for (auto [Index, Late] : enumerate(All))
    for (const Access &Early : All.take_front(Index + 1))
      if ((Early.IsStore || Late.IsStore) && !separate(Early, Late))
        return Refusal{Refusal::Dependence, Early.Inst, Late.Inst};
  if (!findScoutedSlice(N, Facts))
    return Refusal{Refusal::DataExit};
  for (const Region::Node &Node : N.Regions[N.L].Nodes)
    if (Node.Inner)
      findCells(*Node.Inner);
  findTiles(N);
  N.UpdatesInPlace = !Rewritten.empty();
  N.MayRerun = mayRerun();
  if (!N.Phases.empty())
    findRepeating(N);
  return std::nullopt;
}

std::optional<Refusal> lanes::separateLanes(Nest &N, const LoopFacts &Facts) {
  return Separator(N, Facts).run();
}
