//===- Memory.cpp - Locations that a loop can keep in registers -----------===//

#include "Steady/DryRun.h"
#include "Support/Options.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace froe;

static constexpr size_t MaxCells = 48;
static constexpr unsigned AliasQuerySteps = 16;

void MemoryAssumptions::restart() {
  After.clear();
  Opaque.clear();
  SkippedConditional = false;
}

MemoryAssumptions::Held MemoryAssumptions::heldIn(const Contents &State,
                                                  SymbolId Content) {
  if (auto At = State.find(Content); At != State.end())
    return At->second;
  return {Written.contains(Content) ? Run.Carried.enter(Content)
                                    : Run.Symbols.formOf(Content),
          /*MayBeInitial=*/true};
}

void MemoryAssumptions::enter(BasicBlock *BB, ArrayRef<BasicBlock *> From) {
  Block = BB;
  Contents Merged;
  LoopInfo &LI = Run.S.A.LI;
  auto Unknown = [&](SymbolId Content) {
    return Run.Symbols.make(
        {Symbol::Varying, Run.Symbols[Content].Ty, BB, 0, Content});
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
      Result.Value = Run.Values.join(Incoming, Unknown(Content));
    }
  }
  After[BB] = std::move(Merged);
}

Form MemoryAssumptions::contentAfter(BasicBlock *BB, SymbolId Content) {
  return Run.Values.withPins(heldIn(After[BB], Content).Value);
}

bool MemoryAssumptions::isLoaded(SymbolId Content) const {
  return any_of(Run.P.Loads,
                [&](const EntryLoad &L) { return L.Content == Content; });
}

bool MemoryAssumptions::mayBeChangedByCalls(const Polynomial &Sum) const {
  return Run.S.hasCalls() && Run.Symbols.dependsOn(Sum, [&](SymbolId Id) {
    return Run.Symbols[Id].K == Symbol::Content;
  });
}

Form MemoryAssumptions::convert(const Form &F, Type *To) {
  return F.Ty == To ? F : Run.Symbols.operation(Instruction::BitCast, To, {F});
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

Cell *MemoryAssumptions::cellFor(const Access &A) {
  SymbolTable &Symbols = Run.Symbols;
  if (!options().Memory || !isa<LoadInst, StoreInst>(A.Inst) ||
      Refused.contains(A.Inst) || !Symbols.isFixed(A.Address.Sum) ||
      !Symbols.widthOf(A.Address.Ty))
    return nullptr;
  Type *Ty = getLoadStoreType(A.Inst);
  if (!Ty->isSingleValueType() || !Run.S.keepsBitsOf(Ty) ||
      !Symbols.layout().typeSizeEqualsStoreSize(Ty))
    return nullptr;
  std::vector<Cell> &Cells = Run.P.Cells;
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
std::optional<Align> MemoryAssumptions::knownAlignment(const Form &Address,
                                                       uint64_t Size) const {
  const Symbol &Base = Run.Symbols[Address.Base];
  const DataLayout &Layout = Run.Symbols.layout();
  Polynomial Offset = Address.Sum - Polynomial::symbol(Address.Base);
  if (Base.K != Symbol::Input || !Offset.isConstant() ||
      !isUInt<30>(Offset.offset()) ||
      !isDereferenceableAndAlignedPointer(
          Base.Origin, Align(1),
          APInt(Run.Symbols.widthOf(Base.Ty), Offset.offset() + Size), Layout,
          Run.S.L.getLoopPreheader()->getTerminator(), nullptr, &Run.S.A.DT) ||
      !Run.S.staysAllocated(Base.Origin))
    return std::nullopt;
  return commonAlignment(Base.Origin->getPointerAlignment(Layout),
                         Offset.offset());
}

bool MemoryAssumptions::loadOnEntry(Cell &C, const Access &A) {
  if (isLoaded(C.Content))
    return C.IsLoaded = true;
  EntryLoad Load{C.Content, A.Inst, EntryLoad::Certain,
                 getLoadStoreAlignment(A.Inst)};
  if (!Run.OnSpine || Run.P.MayLeaveEarly) {
    if (std::optional<Align> Known = knownAlignment(A.Address, A.Size)) {
      Load.Safety = EntryLoad::Dereferenceable;
      Load.Alignment = *Known;
    } else if (Run.OnSpine || Run.Rules.HoistConditional) {
      Load.Safety = EntryLoad::Witnessed;
    } else {
      SkippedConditional = true;
      return false;
    }
  }
  Run.P.Loads.push_back(Load);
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

/// A load of the cell that \p V is the content of. Where paths meet, as after
/// `clear()`, each must have loaded the value from that cell or stored it
/// there.
static LoadInst *loadOfCellHolding(Value *V) {
  auto *Join = dyn_cast<PHINode>(V);
  if (!Join)
    return dyn_cast<LoadInst>(V);
  for (Value *Candidate : Join->incoming_values()) {
    auto *Load = dyn_cast<LoadInst>(Candidate);
    auto AccessesCell = [&](Value *I) {
      return getLoadStorePointerOperand(I) == Load->getPointerOperand();
    };
    auto IsInCell = [&](Value *Incoming) {
      return (isa<LoadInst>(Incoming) && AccessesCell(Incoming)) ||
             (isa<Instruction>(Incoming) &&
              any_of(Incoming->users(), [&](User *U) {
                return isa<StoreInst>(U) && U->getOperand(0) == Incoming &&
                       AccessesCell(U);
              }));
    };
    if (Load && all_of(Join->incoming_values(), IsInCell))
      return Load;
  }
  return nullptr;
}

SymbolId MemoryAssumptions::loadBehind(PHINode &Phi) {
  const Loop &L = Run.S.L;
  Value *Start = Phi.getIncomingValueForBlock(L.getLoopPreheader());
  LoadInst *First = loadOfCellHolding(Start);
  if (!options().Memory || !First || !First->isSimple() ||
      !Run.Symbols.widthOf(Phi.getType()) ||
      !Run.Symbols.widthOf(First->getPointerOperandType()) ||
      !isa<PHINode>(Phi.getIncomingValueForBlock(L.getLoopLatch())) ||
      none_of(First->getPointerOperand()->users(), [&](User *U) {
        return isa<LoadInst>(U) && L.contains(cast<LoadInst>(U));
      }))
    return 0;
  Form Address = Run.Values.formOf(First->getPointerOperand());
  auto Frees = [](BasicBlock *BB) { return any_of(*BB, mayFree); };
  std::optional<Align> Known = knownAlignment(
      Address, Run.Symbols.layout().getTypeStoreSize(Phi.getType()));
  if (!Known && (First != Start || !leadsStraightTo(*First, L) ||
                 any_of(L.blocks(), Frees)))
    return 0;
  SymbolId Content = Run.Symbols.intern(
      {Symbol::Content, Phi.getType(), First, 0, 0, {Address}});
  // The address may rest on a stride, which the entry must test first.
  if (!isLoaded(Content))
    Run.P.Loads.push_back({Content, First, EntryLoad::Certain,
                           First == Start ? First->getAlign() : *Known});
  return Content;
}

std::optional<Form> MemoryAssumptions::load(Cell &C, const Access &A) {
  Held Now = heldIn(After[Block], C.Content);
  if (Now.MayBeInitial && !loadOnEntry(C, A))
    return std::nullopt;
  return convert(Now.Value, A.Inst->getType());
}

/// In `count[byte]` the index is unknown, but its range is not.
Access MemoryAssumptions::withBoundedAddress(Access A) {
  constexpr uint64_t MaxIndex = 0xffff;
  SymbolTable &Symbols = Run.Symbols;
  for (const Polynomial::Term &T : to_vector(A.Address.Sum.terms())) {
    const Symbol &Index = Symbols[T.single()];
    if (!T.single() || Index.Fixed || Index.K == Symbol::Counter ||
        !Index.Ty->isIntegerTy() || !Symbols.widthOf(Index.Ty))
      continue;
    KnownBits Bits = Run.Values.knownBits(Symbols.formOf(T.single()));
    if (!Bits.isNonNegative() || Bits.getMaxValue().ugt(MaxIndex))
      continue;
    SymbolId Counter = Symbols.intern({Symbol::Counter,
                                       Type::getInt64Ty(Index.Ty->getContext()),
                                       A.Inst, 0, T.single()});
    Run.P.Extents[Counter] = Bits.getMaxValue().getZExtValue();
    A.Address.Sum =
        A.Address.Sum.substitute(T.single(), Polynomial::symbol(Counter));
  }
  return A;
}

std::optional<Form> MemoryAssumptions::visit(Instruction &I) {
  SmallVector<Access, 2> Found = accessesOf(I, Run.Values);
  auto *Marker = dyn_cast<IntrinsicInst>(&I);
  // No store may move past the start of a lifetime or of an invariance.
  bool IsHint = Marker && Marker->isAssumeLikeIntrinsic() &&
                !I.isLifetimeStartOrEnd() &&
                Marker->getIntrinsicID() != Intrinsic::invariant_start &&
                Marker->getIntrinsicID() != Intrinsic::invariant_end;
  if (Found.empty() && !IsHint &&
      (I.mayReadOrWriteMemory() || mayNotContinue(I)))
    Opaque.push_back(&I);

  for (Access &A : Found) {
    A.Conditional = !Run.OnSpine || Run.P.MayLeaveEarly;
    Cell *C = cellFor(A);
    std::optional<Form> Loaded = C && !A.IsStore ? load(*C, A) : std::nullopt;
    if (C && !A.IsStore && !Loaded) {
      if (C->Accesses.empty())
        Run.P.Cells.pop_back();
      C = nullptr;
    }
    if (!C) {
      Value *Object = getUnderlyingObject(A.Pointer);
      bool MayBeNull, MayBeFreed;
      if (!A.IsStore && A.Conditional && Run.S.L.isLoopInvariant(Object) &&
          Object->getPointerDereferenceableBytes(Run.Symbols.layout(),
                                                 MayBeNull, MayBeFreed) &&
          !Run.S.staysAllocated(Object))
        Run.P.MayDangle.insert(Object);
      Run.P.Accesses.push_back(withBoundedAddress(A));
      continue;
    }
    C->Accesses.push_back(A);
    if (!A.IsStore)
      return Loaded;
    C->IsWritten = true;
    // Loads earlier in the iteration took the cell for a constant.
    if (Written.insert(C->Content).second)
      Run.again();
    After[Block][C->Content] = {
        convert(Run.Values.formOf(cast<StoreInst>(I).getValueOperand()),
                Run.Symbols[C->Content].Ty),
        /*MayBeInitial=*/false};
  }
  return std::nullopt;
}

MemoryLocation MemoryAssumptions::locationOf(const Access &A,
                                             bool WithType) const {
  AAMDNodes Tags = A.Inst->getAAMetadata();
  // A scope declared in the loop says nothing about other iterations.
  if (Run.S.declaresAliasScopes())
    Tags.Scope = Tags.NoAlias = nullptr;
  if (!WithType)
    Tags.TBAA = Tags.TBAAStruct = nullptr;
  return MemoryLocation::getBeforeOrAfter(A.Pointer, Tags);
}

bool MemoryAssumptions::mayAlias(const Access &A, const Access &B,
                                 bool WithTypes) const {
  Run.Symbols.Steps.spend(AliasQuerySteps);
  BatchAAResults AA(Run.S.A.AA);
  AA.enableCrossIterationMode();
  return !AA.isNoAlias(locationOf(A, WithTypes), locationOf(B, WithTypes));
}

void MemoryAssumptions::findRetypingStores() {
  auto Stores = to_vector(make_pointer_range(
      make_filter_range(Run.P.Accesses, std::mem_fn(&Access::IsStore))));
  auto TagOf = [](const Access *A) {
    return A->Inst->getMetadata(LLVMContext::MD_tbaa);
  };
  for (auto [N, A] : enumerate(Stores))
    for (const Access *B : ArrayRef(Stores).take_front(N))
      if (TagOf(A) != TagOf(B) && Run.Symbols.Steps.spend() &&
          !(A->Address.Sum - B->Address.Sum).isConstant() &&
          !mayAlias(*A, *B) && mayAlias(*A, *B, /*WithTypes=*/false))
        Run.P.Untyped.insert_range(std::array{A->Inst, B->Inst});
}

bool MemoryAssumptions::assumeApart(const Access &A, const Access &B,
                                    int64_t Travel) {
  SymbolTable &Symbols = Run.Symbols;
  Polynomial Distance = A.Address.Sum - B.Address.Sum;
  unsigned Width = Symbols.widthOf(A.Address.Ty);
  if (Width < 32 || A.Address.Ty != B.Address.Ty || !Symbols.isAffine(Distance))
    return false;
  int64_t Least = std::min<int64_t>(Travel, 0) - A.Size + 1;
  int64_t End = std::max<int64_t>(Travel, 0) + B.Size;
  // A store that walks over a cell of its own array soon leaves it behind.
  bool WalksOver = A.Address.Base == B.Address.Base && !Travel &&
                   Distance.mentions(Run.Iteration);
  // A short string lies within its own header, until a call moves it.
  bool MayMove = Run.S.hasCalls() && (mayBeChangedByCalls(Distance) ||
                                      Run.Carried.isErratic(Distance));
  SaveAndRestore Recoverable(Run.Recoverable, WalksOver || MayMove);
  if (!Run.require(Distance, ConstantRange(APInt(Width, End, true),
                                           APInt(Width, Least, true))))
    return false;
  if (!Distance.isConstant())
    Run.P.Premises.push_back({Premise::Apart, A.Pointer, B.Pointer});
  return true;
}

Instruction *MemoryAssumptions::findObstacle(const Cell &C) {
  for (Instruction *I : Opaque) {
    if (!isa<CallBase>(I) || I->isVolatile() ||
        (C.IsWritten && mayNotContinue(*I)))
      return I;
    BatchAAResults AA(Run.S.A.AA);
    AA.enableCrossIterationMode();
    for (const Access &Own : C.Accesses) {
      MemoryLocation Where =
          locationOf(Own, !(C.IsWritten && isa<AnyMemIntrinsic>(I)));
      ModRefInfo Effect = AA.getModRefInfo(I, Where);
      if (!Run.Symbols.Steps.spend(AliasQuerySteps) ||
          (C.IsWritten ? isModOrRefSet(Effect) : isModSet(Effect)) ||
          mayShare(*I, Where, Run.S.A.AA, Run.S.A.TLI))
        return I;
    }
  }
  auto Blocks = [&](const Access &Other) {
    if (!Other.IsStore && !C.IsWritten)
      return false;
    bool Related = (Other.Address.Sum - C.Accesses[0].Address.Sum).isConstant();
    // Type tags describe one access each, so every one of them is asked. In C a
    // store may change the type of its memory, so they never part two stores.
    if (!Related && none_of(C.Accesses, [&](const Access &Own) {
          return mayAlias(Other, Own, !(Other.IsStore && Own.IsStore));
        }))
      return false;
    return !assumeApart(Other, C.Accesses.front());
  };
  for (const Access &Other : Run.P.Accesses)
    if (Blocks(Other))
      return Other.Inst;
  for (const Cell &Neighbour : Run.P.Cells)
    for (const Access &Other : Neighbour.Accesses)
      if (&Neighbour != &C && Blocks(Other))
        return Other.Inst;
  return nullptr;
}

void MemoryAssumptions::justify() {
  for (Cell &C : Run.P.Cells) {
    if (Run.Symbols.Steps.isExhausted())
      return;
    // An earlier walk took a path with a store that this one does not.
    if (!C.IsWritten && Written.erase(C.Content))
      Run.again();
    if (Instruction *InTheWay = findObstacle(C)) {
      Obstacles.push_back({C.Accesses.front().Inst, InTheWay});
      for (const Access &A : C.Accesses)
        Refused.insert(A.Inst);
      Run.again();
    }
  }
}
