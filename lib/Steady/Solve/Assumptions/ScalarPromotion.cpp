//===- ScalarPromotion.cpp - Locations that a loop keeps in registers -----===//
//
//     for (i = 0; i < v.size(); i++) v[i] ^= key;
//
// The byte store might change `v.begin`, `v.end` or `key`. Each is a Cell: a
// fixed address. The walk takes its content to be what the entry loads, or what
// the loop last stored there. That is justified if no other store touches a
// cell, and no other access touches one that is written. Where alias analysis
// cannot show this, the distance between the two addresses gets a window.
//
// Refused: a cell that a call, or an access with no bounded address, may touch,
// or that a call may share with another thread; every cell in a loop with a
// volatile or atomic access or a fence; written cells in a loop that may unwind
// or never return; floats on x87; and a load that the entry cannot perform
// without risking a fault.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Reloads.h"
#include "Steady/Solve/Assumption.h"
#include "Steady/Solve/Extremum.h"

#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

#include <set>

using namespace llvm;
using namespace froe;

static constexpr size_t MaxCells = 48;

namespace {

class ScalarPromotion : public Assumption {
public:
  using Assumption::Assumption;
  void beginWalk() override;
  void enterBlock(BasicBlock &Block, ArrayRef<BasicBlock *> From) override;
  std::optional<Form> visit(Instruction &I) override;
  void checkLatch() override;
  void justify() override;
  void finish() override;

private:
  /// What a cell holds at some point of the iteration.
  struct Held {
    Form Value;
    /// Whether some path leads here without writing the cell.
    bool MayBeInitial;
  };
  using Contents = std::map<SymbolId, Held>;

  Held heldIn(const Contents &State, SymbolId Content);
  Form contentAtLatch(SymbolId Content);
  Form convert(const Form &F, Type *To);
  Cell *cellFor(const Access &A);
  std::optional<Align> knownAlignment(const Form &Address, uint64_t Size) const;
  bool loadOnEntry(Cell &C, const Access &A);
  SymbolId loadBehind(PHINode &Phi);
  std::optional<Form> load(Cell &C, const Access &A);
  std::optional<Form> visitHeaderPhi(PHINode &Phi);
  std::optional<Form> visitInnerPhi(PHINode &Phi, const Loop &Inner);
  Instruction *findObstacle(const Cell &C);

  /// Learnt by earlier walks: the cells that are written, and the accesses and
  /// phis that must stay as they are.
  std::set<SymbolId> Written;
  SmallPtrSet<Instruction *, 8> Refused;

  DenseMap<BasicBlock *, Contents> After;
  /// The header phis that are taken for the content of a cell.
  MapVector<PHINode *, SymbolId> Reloads;
  /// Those of inner loops, with the value that each starts with.
  MapVector<PHINode *, Form> InnerReloads;
};

} // namespace

void ScalarPromotion::beginWalk() {
  After.clear();
  Reloads.clear();
  InnerReloads.clear();
}

ScalarPromotion::Held ScalarPromotion::heldIn(const Contents &State,
                                              SymbolId Content) {
  if (auto At = State.find(Content); At != State.end())
    return At->second;
  auto AtLatch = [this, Content] { return contentAtLatch(Content); };
  return {Written.contains(Content) ? Carriers.enter(Content, AtLatch)
                                    : Symbols.formOf(Content),
          /*MayBeInitial=*/true};
}

void ScalarPromotion::enterBlock(BasicBlock &Block,
                                 ArrayRef<BasicBlock *> From) {
  BasicBlock *BB = &Block;
  Contents Merged;
  LoopInfo &LI = W.Facts.A.LI;
  auto Unknown = [&](SymbolId Content) {
    return Symbols.make({Symbol::Varying, Symbols[Content].Ty, BB, 0, Content});
  };
  bool CrossesInnerLoop = any_of(From, [&](BasicBlock *Pred) {
    return LI.getLoopFor(Pred) != LI.getLoopFor(BB);
  });
  if (CrossesInnerLoop) {
    for (SymbolId Content : Written)
      Merged[Content] = {Unknown(Content), /*MayBeInitial=*/true};
  } else {
    for (BasicBlock *Pred : From)
      Merged.insert(After[Pred].begin(), After[Pred].end());
    for (auto &[Content, Result] : Merged) {
      SmallVector<Form, 2> Incoming;
      for (BasicBlock *Pred : From) {
        Held Own = heldIn(After[Pred], Content);
        Incoming.push_back(Own.Value);
        Result.MayBeInitial |= Own.MayBeInitial;
      }
      Result.Value = Values.join(Incoming, Unknown(Content));
    }
  }
  After[BB] = std::move(Merged);
}

Form ScalarPromotion::contentAtLatch(SymbolId Content) {
  BasicBlock *BB = W.Facts.L.getLoopLatch();
  return Values.withPins(heldIn(After[BB], Content).Value);
}

Form ScalarPromotion::convert(const Form &F, Type *To) {
  return F.Ty == To ? F : Symbols.operation(Instruction::BitCast, To, {F});
}

/// Whether a value of either type survives being kept as the other. One poison
/// lane would poison a whole scalar, and a target may keep a `half` widened.
static bool mayShareRegister(Type *One, Type *Other) {
  auto IsPlain = [](Type *Ty) {
    return Ty->isIntegerTy() || Ty->isFloatTy() || Ty->isDoubleTy();
  };
  return One == Other || (IsPlain(One) && IsPlain(Other) &&
                          CastInst::isBitCastable(One, Other));
}

Cell *ScalarPromotion::cellFor(const Access &A) {
  if (!isa<LoadInst, StoreInst>(A.Inst) || Refused.contains(A.Inst) ||
      !Symbols.isFixed(A.Address.Sum) || !Symbols.widthOf(A.Address.Ty))
    return nullptr;
  Type *Ty = getLoadStoreType(A.Inst);
  if (!Ty->isSingleValueType() || !W.Facts.keepsBitsOf(Ty) ||
      !Symbols.layout().typeSizeEqualsStoreSize(Ty))
    return nullptr;
  std::vector<Cell> &Cells = W.P.Cells;
  // The members of a union share a cell.
  for (Cell &C : Cells)
    if (const Symbol &Content = Symbols[C.Content];
        Content.Operands[0] == A.Address && mayShareRegister(Content.Ty, Ty))
      return &C;
  if (Cells.size() == MaxCells)
    return nullptr;
  SymbolId Content =
      Symbols.intern({Symbol::Content, Ty, A.Inst, 0, 0, {A.Address}});
  return &Cells.emplace_back(Cell{Content});
}

/// Nothing, unless \p Size bytes at \p Address can always be read.
std::optional<Align> ScalarPromotion::knownAlignment(const Form &Address,
                                                     uint64_t Size) const {
  const Symbol &Base = Symbols[Address.Base];
  const DataLayout &Layout = Symbols.layout();
  Polynomial Offset = Address.Sum - Polynomial::symbol(Address.Base);
  if (Base.K != Symbol::Input || !Offset.isConstant() ||
      !isUInt<30>(Offset.offset()) ||
      !isDereferenceableAndAlignedPointer(
          Base.Origin, Align(1),
          APInt(Symbols.widthOf(Base.Ty), Offset.offset() + Size), Layout,
          W.Facts.L.getLoopPreheader()->getTerminator(), nullptr,
          &W.Facts.A.DT) ||
      !W.Facts.staysAllocated(Base.Origin))
    return std::nullopt;
  return commonAlignment(Base.Origin->getPointerAlignment(Layout),
                         Offset.offset());
}

bool ScalarPromotion::loadOnEntry(Cell &C, const Access &A) {
  auto Earlier = std::ranges::find(W.P.Loads, C.Content, &EntryLoad::Content);
  if (Earlier != W.P.Loads.end()) {
    // The head may take the other arm of a branch.
    if (Earlier->Safety == EntryLoad::Witnessed &&
        getLoadStoreAlignment(A.Inst) >= Earlier->Alignment)
      Earlier->Alike.push_back(A.Inst);
    return C.IsLoaded = true;
  }
  EntryLoad Load{C.Content, A.Inst, EntryLoad::Certain,
                 getLoadStoreAlignment(A.Inst)};
  if (!W.isCertain()) {
    if (std::optional<Align> Known = knownAlignment(A.Address, A.Size)) {
      Load.Safety = EntryLoad::Dereferenceable;
      Load.Alignment = *Known;
    } else if (W.OnEveryPath || W.Rules.HoistConditional) {
      Load.Safety = EntryLoad::Witnessed;
    } else {
      W.SkippedConditional = true;
      return false;
    }
  }
  W.P.Loads.push_back(Load);
  return C.IsLoaded = true;
}

/// Whether nothing that could free memory runs between \p Load and \p L.
static bool leadsStraightTo(LoadInst &Load, const Loop &L) {
  constexpr unsigned MaxBlocks = 4;
  BasicBlock *BB = L.getLoopPreheader();
  for (unsigned N = 0; BB && N < MaxBlocks;
       ++N, BB = BB->getSinglePredecessor())
    for (Instruction &I : reverse(*BB)) {
      if (&I == &Load)
        return true;
      if (mayFree(I))
        return false;
    }
  return false;
}

/// For a phi that GVN has made of the loads of one cell: that cell's content,
/// which the entry now loads.
SymbolId ScalarPromotion::loadBehind(PHINode &Phi) {
  const Loop &L = W.Facts.L;
  Value *Start = Phi.getIncomingValueForBlock(L.getLoopPreheader());
  LoadInst *First = findReload(Start, /*OrStored=*/true);
  if (!First || !First->isSimple() || !Symbols.widthOf(Phi.getType()) ||
      !Symbols.widthOf(First->getPointerOperandType()) ||
      !isa<PHINode>(Phi.getIncomingValueForBlock(L.getLoopLatch())) ||
      none_of(First->getPointerOperand()->users(), [&](User *U) {
        return isa<LoadInst>(U) && L.contains(cast<LoadInst>(U));
      }))
    return 0;
  Form Address = Values.formOf(First->getPointerOperand());
  auto Frees = [](BasicBlock *BB) { return any_of(*BB, mayFree); };
  std::optional<Align> Known =
      knownAlignment(Address, Symbols.layout().getTypeStoreSize(Phi.getType()));
  if (!Known && (First != Start || !leadsStraightTo(*First, L) ||
                 any_of(L.blocks(), Frees)))
    return 0;
  SymbolId Content =
      Symbols.intern({Symbol::Content, Phi.getType(), First, 0, 0, {Address}});
  // The address may rest on a stride, which the entry must test first.
  if (!W.P.loads(Content))
    W.P.Loads.push_back({Content, First, EntryLoad::Certain,
                         First == Start ? First->getAlign() : *Known});
  return Content;
}

std::optional<Form> ScalarPromotion::load(Cell &C, const Access &A) {
  Held Now = heldIn(After[A.Inst->getParent()], C.Content);
  if (Now.MayBeInitial && !loadOnEntry(C, A))
    return std::nullopt;
  return convert(Now.Value, A.Inst->getType());
}

std::optional<Form> ScalarPromotion::visitHeaderPhi(PHINode &Phi) {
  SymbolId State = Symbols.intern({Symbol::State, Phi.getType(), &Phi});
  SymbolId Content = Refused.contains(&Phi) ? 0 : loadBehind(Phi);
  if (!Content)
    return std::nullopt;
  W.require(Polynomial::symbol(State) - Polynomial::symbol(Content),
            APInt(Symbols.widthOf(Phi.getType()), 0), IfFails::GiveUp);
  Reloads[&Phi] = Content;
  return heldIn({}, Content).Value;
}

/// Takes the reloads of an inner loop to give what was loaded before it.
std::optional<Form> ScalarPromotion::visitInnerPhi(PHINode &Phi,
                                                   const Loop &Inner) {
  if (Refused.contains(&Phi) || !Inner.isLoopSimplifyForm() ||
      !Symbols.widthOf(Phi.getType()) || !findReload(&Phi))
    return std::nullopt;
  Form First =
      Values.formOf(Phi.getIncomingValueForBlock(Inner.getLoopPreheader()));
  if (!Symbols.isFixed(First.Sum))
    return std::nullopt;
  return InnerReloads[&Phi] = First;
}

std::optional<Form> ScalarPromotion::visit(Instruction &I) {
  if (isa<PHINode>(I) && I.getParent() == W.Facts.L.getHeader())
    return visitHeaderPhi(cast<PHINode>(I));
  if (LoopInfo &LI = W.Facts.A.LI;
      isa<PHINode>(I) && LI.isLoopHeader(I.getParent()))
    return visitInnerPhi(cast<PHINode>(I), *LI.getLoopFor(I.getParent()));
  AccessTree &Memory = W.P.Memory;
  if (Memory.accesses().empty() || Memory.last().Inst != &I)
    return std::nullopt;
  Access &A = Memory.last();
  size_t CellsBefore = W.P.Cells.size();
  Cell *C = cellFor(A);
  if (!C)
    return std::nullopt;
  if (!A.IsStore) {
    std::optional<Form> Loaded = load(*C, A);
    if (Loaded)
      A.Cell = C->Content;
    else if (W.P.Cells.size() > CellsBefore)
      W.P.Cells.pop_back();
    return Loaded;
  }
  A.Cell = C->Content;
  C->IsWritten = true;
  // Loads earlier in the iteration took the cell for a constant.
  if (Written.insert(C->Content).second)
    W.repeat();
  After[I.getParent()][C->Content] = {
      convert(Values.formOf(cast<StoreInst>(I).getValueOperand()),
              Symbols[C->Content].Ty),
      /*MayBeInitial=*/false};
  return std::nullopt;
}

void ScalarPromotion::checkLatch() {
  BasicBlock *Latch = W.Facts.L.getLoopLatch();
  for (auto [Phi, Content] : Reloads)
    if (Form Next = Values.formOf(Phi->getIncomingValueForBlock(Latch));
        Next != contentAtLatch(Content)) {
      Refused.insert(Phi);
      return W.repeat();
    }
  for (auto &[Phi, First] : InnerReloads)
    for (auto [From, Incoming] : zip(Phi->blocks(), Phi->incoming_values()))
      if (W.P.Edges.contains({From, Phi->getParent()}) &&
          Values.formOf(Incoming) != Values.withPins(First)) {
        Refused.insert(Phi);
        return W.repeat();
      }
}

Instruction *ScalarPromotion::findObstacle(const Cell &C) {
  const AccessTree &Memory = W.P.Memory;
  auto Own = to_vector<2>(Memory.inCell(C.Content));
  for (Instruction *I : Memory.opaque())
    if (!isa<CallBase>(I) || I->isVolatile() ||
        (C.IsWritten && mayNotContinue(*I)) ||
        any_of(Own, [&](const Access &A) {
          return W.Aliases.mayDisturb(*I, A, /*OrRead=*/C.IsWritten);
        }))
      return I;
  auto Blocks = [&](const Access &Other) {
    if (!Other.IsStore && !C.IsWritten)
      return false;
    bool Related = (Other.Address.Sum - Own.front().Address.Sum).isConstant();
    // Type tags describe one access each, so every one of them is asked.
    if (!Related && none_of(Own, [&](const Access &A) {
          return W.Aliases.mayAlias(Other, A);
        }))
      return false;
    return !W.requireApart(Other, Own.front());
  };
  for (const Access &Other : Memory.inMemory())
    if (Blocks(Other))
      return Other.Inst;
  for (const Cell &Neighbour : W.P.Cells)
    for (const Access &Other : Memory.inCell(Neighbour.Content))
      if (&Neighbour != &C && Blocks(Other))
        return Other.Inst;
  return nullptr;
}

void ScalarPromotion::justify() {
  for (Cell &C : W.P.Cells) {
    if (Symbols.Steps.isExhausted())
      return;
    // An earlier walk took a path with a store that this one does not.
    if (!C.IsWritten && Written.erase(C.Content))
      W.repeat();
    auto Own = W.P.Memory.inCell(C.Content);
    W.Site = Own.begin()->Inst;
    if (Instruction *InTheWay = findObstacle(C)) {
      W.FirstObstacle = W.FirstObstacle.value_or(Obstacle{W.Site, InTheWay});
      for (const Access &A : Own)
        Refused.insert(A.Inst);
      W.repeat();
    }
  }
}

void ScalarPromotion::finish() {
  for (Cell &C : W.P.Cells)
    C.Record = findExtremum(C, W.P, W.Facts.L);
  pairExtrema(W);
}

std::unique_ptr<Assumption>
froe::createScalarPromotion(const Assumption::Context &C) {
  return std::make_unique<ScalarPromotion>(C);
}
