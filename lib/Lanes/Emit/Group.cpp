//===- Group.cpp - The values and instructions of one group ---------------===//

#include "Lanes/Emit/Group.h"

#include "Utils/Cloning.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;
using namespace froe;
using namespace froe::lanes;

Value *lanes::expandSum(const Polynomial &Sum, const SymbolTable &Symbols,
                        IRBuilderBase &B, Expander &Fixed,
                        function_ref<Value *(SymbolId)> ValueOf) {
  // The innermost symbol goes last, so that the rest can be hoisted.
  SymbolId Last = 0;
  Sum.mentions([&](SymbolId Id) {
    auto Rank = [&](SymbolId Own) {
      return std::pair(Symbols[Own].K == Symbol::Counter, Own);
    };
    if (!Symbols[Id].Fixed && (!Last || Rank(Id) > Rank(Last)))
      Last = Id;
    return false;
  });
  if (!Last)
    return Fixed.expand(Sum);
  Value *Factor = ValueOf(Last);
  Factor = Factor->getType()->isPointerTy()
               ? B.CreatePtrToInt(Factor, B.getInt64Ty())
               : B.CreateSExt(Factor, B.getInt64Ty());
  Value *Term = B.CreateMul(
      Factor, expandSum(Sum.coefficient(Last), Symbols, B, Fixed, ValueOf));
  Polynomial Rest = Sum.without([&](SymbolId Id) { return Id == Last; });
  return B.CreateAdd(expandSum(Rest, Symbols, B, Fixed, ValueOf), Term);
}

Group::Group(const Plan &P, unsigned Width, IRBuilder<> &B, Expander &Fixed,
             Value *First, Value *Fresh, std::vector<AllocaInst *> &Temporaries)
    : P(P), N(P.N), B(B), Wide(B, Width), Fixed(Fixed), Fresh(Fresh),
      Temporaries(Temporaries) {
  define(N.L->getHeader(), {First});
  declareScopes();
}

BasicBlock *Group::newBlock(const Twine &Name) {
  BasicBlock *Here = B.GetInsertBlock();
  return BasicBlock::Create(B.getContext(), Name, Here->getParent(),
                            Here->getNextNode());
}

Value *Group::inLane(const Polynomial &Sum, unsigned Lane) {
  const SymbolTable &Symbols = *N.Symbols;
  auto ValueOf = [&](SymbolId Id) {
    Value *Origin = Symbols[Id].Origin;
    if (Symbols[Id].K == Symbol::Varying)
      return inLane(Origin, Lane);
    Value *Counter = Defined.find({Origin, nullptr})->second.front();
    return Id == N.Lane ? B.CreateAdd(Counter, B.getInt64(Lane)) : Counter;
  };
  return expandSum(Sum, Symbols, B, Fixed, ValueOf);
}

Value *Group::inLane(const Form &F, unsigned Lane) {
  const SymbolTable &Symbols = *N.Symbols;
  if (Symbols.isFixed(F.Sum))
    return Fixed.expand(F);
  if (!F.Ty->isPointerTy())
    return B.CreateTrunc(inLane(F.Sum, Lane), F.Ty);
  Value *Address = !F.Base ? Constant::getNullValue(F.Ty)
                   : Symbols[F.Base].Fixed
                       ? Fixed.expand(Symbols.formOf(F.Base))
                       : inLane(Symbols[F.Base].Origin, Lane);
  Polynomial Offset = F.Base ? F.Sum - Polynomial::symbol(F.Base) : F.Sum;
  // Neighbouring lanes and accesses share all but the constant.
  int64_t Last = Offset.offset();
  if (Polynomial Stride = Offset.coefficient(N.Lane);
      Stride.isConstant() && !N.isVarying(Offset.substitute(N.Lane, 0)))
    Last = (Stride * std::exchange(Lane, 0) + Last).offset();
  Address = B.CreatePtrAdd(Address, inLane(Offset.withoutOffset(), Lane));
  return B.CreatePtrAdd(Address, B.getInt64(Last));
}

Value *Group::inLane(Value *V, unsigned Lane) {
  if (auto At = N.Closed.find(V); At != N.Closed.end())
    return inLane(At->second, Lane);
  Parts Own = get(V);
  if (!N.isVarying(V))
    return Own.front();
  return Own.front()->getType()->isVectorTy()
             ? B.CreateExtractElement(Own.front(), Lane)
             : Own[Lane];
}

Group::Parts Group::pack(ArrayRef<Value *> Lanes) {
  if (isJam())
    return Parts(Lanes);
  Value *All = PoisonValue::get(Wide.typeOf(Lanes.front()->getType()));
  for (auto [Lane, Own] : enumerate(Lanes))
    All = B.CreateInsertElement(All, Own, Lane);
  return {All};
}

Group::Parts Group::get(Value *V) {
  auto At = N.Closed.find(V);
  if (At == N.Closed.end()) {
    auto *I = dyn_cast<Instruction>(V);
    return I && N.L->contains(I) ? Defined.find({V, nullptr})->second
                                 : Parts{V};
  }
  const Form &F = At->second;
  if (!N.isVarying(V))
    return {inLane(F, 0)};
  std::optional<Polynomial> Stride = N.strideOf(F.Sum);
  if (isJam() || !Stride)
    return pack(map_to_vector(seq(Wide.width()),
                              [&](unsigned Lane) { return inLane(F, Lane); }));
  Value *First = inLane(F, 0), *Step = inLane(*Stride, 0);
  return {
      Wide.ramp(First, F.Ty->isPointerTy() ? Step : B.CreateTrunc(Step, F.Ty))};
}

Group::Parts Group::getAs(Value *V, const Value *Like) {
  Parts Own = get(V);
  if (N.isVarying(V) || !N.isVarying(Like))
    return Own;
  return isJam() ? Parts(Wide.width(), Own.front())
                 : Parts{Wide.splat(Own.front())};
}

void Group::branch(Value *Condition, function_ref<void()> Then,
                   function_ref<void()> Else) {
  BasicBlock *Join = newBlock("froe.join");
  BasicBlock *Ends[2];
  Ends[1] = newBlock("froe.else");
  Ends[0] = newBlock("froe.then");
  B.CreateCondBr(Condition, Ends[0], Ends[1]);
  Definitions Before = Defined, After[2];
  for (unsigned Way : {0, 1}) {
    B.SetInsertPoint(Ends[Way]);
    if (function_ref<void()> Arm = Way ? Else : Then)
      Arm();
    Ends[Way] = B.CreateBr(Join)->getParent();
    After[Way] = std::exchange(Defined, Before);
  }
  B.SetInsertPoint(Join);
  for (unsigned Way : {0, 1})
    for (auto &[Name, Own] : After[Way]) {
      Parts Other = After[1 - Way].lookup(Name);
      if (Own == Other || (Way && !Other.empty()))
        continue;
      Parts Joined;
      for (auto [Index, Part] : enumerate(Own)) {
        PHINode *Phi = B.CreatePHI(Part->getType(), 2);
        Phi->addIncoming(Part, Ends[Way]);
        Phi->addIncoming(Other.empty() ? PoisonValue::get(Part->getType())
                                       : Other[Index],
                         Ends[1 - Way]);
        Joined.push_back(Phi);
      }
      Defined[Name] = Joined;
    }
}

/// Passes on to LLVM what the gaps have shown, for the time of one group.
void Group::declareScopes() {
  MDBuilder Metadata(B.getContext());
  MDNode *Domain = Metadata.createAnonymousAliasScopeDomain("froe.lanes");
  for (const Access &A : N.Memory.accesses())
    for (unsigned Lane = 0; A.IsStore && Lane < (isJam() ? Wide.width() : 1);
         ++Lane) {
      MDNode *Scope = Metadata.createAnonymousAliasScope(Domain);
      Scopes[&A].push_back(Scope);
      // What repeats may be hoisted only within the scope.
      (N.Period > 1 ? static_cast<IRBuilderBase &>(Fixed.builder()) : B)
          .CreateNoAliasScopeDeclaration(MDNode::get(B.getContext(), Scope));
    }
}

AAMDNodes Group::tagsOf(const Access &A, unsigned Lane) const {
  AAMDNodes Tags = A.Inst->getAAMetadata();
  // A scope that the nest declares says nothing about other lanes.
  if (N.DeclaresAliasScopes)
    Tags.Scope = Tags.NoAlias = nullptr;
  SmallVector<Metadata *> Missed;
  for (const auto &[Store, Own] : Scopes)
    for (auto [Other, Scope] : enumerate(Own))
      if (N.Apart.contains({&A, Store}) ||
          (isJam() && Other != Lane && N.LanesApart.contains({&A, Store})))
        Missed.push_back(Scope);
  if (!Missed.empty())
    Tags.NoAlias =
        MDNode::concatenate(Tags.NoAlias, MDNode::get(B.getContext(), Missed));
  if (A.IsStore)
    Tags.Scope = MDNode::concatenate(
        Tags.Scope, MDNode::get(B.getContext(),
                                Scopes.find(&A)->second[isJam() ? Lane : 0]));
  return Tags;
}

Value *Group::loadLanes(const Access &A, Value *Mask) {
  auto AddressOf = [&](unsigned Lane) { return inLane(A.Address, Lane); };
  if (N.Repeating.contains(A.Inst) && !Mask) {
    Value *Once = Widener(B, N.Period)
                      .load(*A.Inst, {AddressOf, std::nullopt, tagsOf(A, 0)});
    return B.CreateShuffleVector(
        Once, map_to_vector(seq<int>(Wide.width()),
                            [&](int Lane) { return int(Lane % N.Period); }));
  }
  return Wide.load(*A.Inst,
                   {AddressOf, N.constantStrideOf(A.Address.Sum), tagsOf(A, 0)},
                   Mask);
}

void Group::storeLanes(const Access &A, Value *Stored, Value *Mask) {
  // A lane that has run before has made this very store, so no other thread
  // can be using those bytes. The freeze keeps the blend from becoming a masked
  // store, for which the next load would have to wait.
  if (Fresh && Mask)
    Mask = B.CreateLogicalAnd(Fresh, Mask);
  else if (Fresh)
    Stored = B.CreateSelect(Fresh, Wide.splat(Stored),
                            B.CreateFreeze(loadLanes(A, nullptr)));
  auto AddressOf = [&](unsigned Lane) { return inLane(A.Address, Lane); };
  Wide.store(cast<StoreInst>(*A.Inst), Stored,
             {AddressOf, N.constantStrideOf(A.Address.Sum), tagsOf(A, 0)},
             Mask);
}

Value *Group::loadLane(const Access &A, unsigned Lane) {
  LoadInst *Load =
      B.CreateAlignedLoad(getLoadStoreType(A.Inst), inLane(A.Address, Lane),
                          getLoadStoreAlignment(A.Inst), A.Inst->getName());
  Load->setAAMetadata(tagsOf(A, Lane));
  return Load;
}

void Group::storeLane(const Access &A, Value *Stored, unsigned Lane) {
  B.CreateAlignedStore(Stored, inLane(A.Address, Lane),
                       getLoadStoreAlignment(A.Inst))
      ->setAAMetadata(tagsOf(A, Lane));
}

void Group::loadCells(const Loop &Inner, Value *Mask) {
  for (const Cell &C : N.Cells) {
    if (C.During != &Inner)
      continue;
    const Access &Store = *C.Members.front();
    Registers[&C].clear();
    for (unsigned Lane : seq(isJam() ? Wide.width() : 1)) {
      Value *Initial = isJam() ? loadLane(Store, Lane) : loadLanes(Store, Mask);
      Registers[&C].push_back(createTemporary(*N.L->getHeader()->getParent(),
                                              Initial->getType(), Temporaries));
      B.CreateStore(Initial, Registers[&C].back());
    }
  }
}

void Group::storeCells(const Loop &Inner, Value *Mask) {
  for (const Cell &C : N.Cells) {
    if (C.During != &Inner)
      continue;
    for (auto [Lane, Slot] : enumerate(Registers[&C])) {
      Value *Last = B.CreateLoad(Slot->getAllocatedType(), Slot);
      if (isJam())
        storeLane(*C.Members.front(), Last, Lane);
      else
        storeLanes(*C.Members.front(), Last, Mask);
    }
  }
}

Value *Group::runInLane(Instruction &I, unsigned Lane) {
  if (isa<LoadInst, StoreInst>(I)) {
    const Access &A = N.accessOf(I);
    const Cell *C = N.cellOf(A);
    if (!A.IsStore)
      return C ? B.CreateLoad(I.getType(), Registers[C][Lane])
               : loadLane(A, Lane);
    Value *Stored = inLane(I.getOperand(0), Lane);
    if (C)
      B.CreateStore(Stored, Registers[C][Lane]);
    else
      storeLane(A, Stored, Lane);
    return nullptr;
  }
  Instruction *Own = I.clone();
  for (Use &U : Own->operands())
    U.set(inLane(U.get(), Lane));
  // A uniform instruction may run although no lane would have run it.
  Own->dropUBImplyingAttrsAndMetadata();
  // Lane zero stands for the others, even while it is idle.
  if (N.UniformTests.contains(&I))
    Own->dropPoisonGeneratingFlags();
  return B.Insert(Own, I.getName());
}

/// Compares two counters for equality in lanes of 32 bits rather than 64.
Value *Group::compareCounters(Instruction &I) {
  auto *Compare = dyn_cast<ICmpInst>(&I);
  if (!Compare || !Compare->isEquality() ||
      N.Symbols->widthOf(I.getOperand(0)->getType()) != 64)
    return nullptr;
  Polynomial Difference;
  Value *Rest = B.getInt64(0);
  for (auto [Operand, Sign] :
       {std::pair(I.getOperand(0), 1), std::pair(I.getOperand(1), -1)})
    if (auto At = N.Closed.find(Operand); At != N.Closed.end())
      Difference = Difference + At->second.Sum * Sign;
    else if (N.isVarying(Operand) || Operand->getType()->isPointerTy())
      return nullptr;
    else
      Rest = B.CreateMul(inLane(Operand, 0), B.getInt64(Sign));
  std::optional<int64_t> Stride = N.constantStrideOf(Difference);
  if (!Stride)
    return nullptr;
  // Beyond this, no lane is near zero.
  constexpr int64_t Far = 1 << 30;
  Value *First = B.CreateAdd(inLane(Difference, 0), Rest);
  First = B.CreateBinaryIntrinsic(Intrinsic::smax, First, B.getInt64(-Far));
  First = B.CreateBinaryIntrinsic(Intrinsic::smin, First, B.getInt64(Far));
  return B.CreateICmp(Compare->getPredicate(),
                      Wide.splat(B.CreateTrunc(First, B.getInt32Ty())),
                      Wide.ramp(B.getInt32(0), B.getInt32(-*Stride)));
}

Value *Group::squareRoot(Instruction &Call, Value *Mask) {
  Value *Operand = Wide.splat(get(Call.getOperand(0)).front());
  Value *Fails =
      B.CreateFCmpOLT(Operand, Constant::getNullValue(Operand->getType()));
  branch(Wide.any(Mask ? B.CreateLogicalAnd(Mask, Fails) : Fails), [&] {
    Instruction *SetsErrno = B.Insert(Call.clone());
    SetsErrno->copyFastMathFlags(FastMathFlags());
    SetsErrno->setOperand(0, ConstantFP::get(Call.getType(), -1));
  });
  return B.CreateUnaryIntrinsic(Intrinsic::sqrt, Operand, &Call);
}

Value *Group::runAsVector(Instruction &I, Value *Mask) {
  if (isa<LoadInst, StoreInst>(I)) {
    const Access &A = N.accessOf(I);
    if (auto *At = Tiles.find(&A); At != Tiles.end()) {
      Value *&Column = At->second.Columns[At->second.Used++];
      if (!A.IsStore)
        return Column;
      Column = Wide.splat(get(I.getOperand(0)).front());
      return nullptr;
    }
    const Cell *C = N.cellOf(A);
    AllocaInst *Slot = C ? Registers[C].front() : nullptr;
    Value *Held = C ? B.CreateLoad(Slot->getAllocatedType(), Slot) : nullptr;
    if (!A.IsStore)
      return C ? Held : loadLanes(A, Mask);
    Value *Stored = Wide.splat(get(I.getOperand(0)).front());
    if (C)
      B.CreateStore(Mask ? B.CreateSelect(Mask, Stored, Held) : Stored, Slot);
    else
      storeLanes(A, Stored, Mask);
    return nullptr;
  }
  if (N.Phases.contains(&I) && N.Repeating.contains(&I)) {
    // Every group starts a period, as the first one does.
    Parts First =
        std::exchange(Defined[{N.L->getHeader(), nullptr}], {B.getInt64(0)});
    Value *Phases = Wide.widen(
        I, {Wide.splat(get(I.getOperand(0)).front()), I.getOperand(1)}, Mask);
    define(N.L->getHeader(), First);
    return Phases;
  }
  if (isSquareRootCall(I))
    return squareRoot(I, Mask);
  if (Value *Narrow = compareCounters(I))
    return Narrow;
  if (!Widener::canWiden(I))
    return pack(
               map_to_vector(seq(Wide.width()),
                             [&](unsigned Lane) { return runInLane(I, Lane); }))
        .front();
  Parts Operands;
  auto *Call = dyn_cast<CallInst>(&I);
  for (Value *Operand : Call ? Call->args() : I.operands())
    Operands.push_back(get(Operand).front());
  return Wide.widen(I, Operands, Mask);
}

void Group::runInTurn(ArrayRef<Instruction *> Instructions) {
  for (unsigned Lane : seq(Wide.width()))
    for (Instruction *I : Instructions) {
      if (Lane && !N.isVarying(I))
        continue;
      B.SetCurrentDebugLocation(I->getDebugLoc());
      Value *Result = runInLane(*I, Lane);
      if (Result && Lane)
        Defined[{I, nullptr}].push_back(Result);
      else if (Result)
        define(I, {Result});
    }
  for (Instruction *I : Instructions)
    if (N.isVarying(I) && !isa<StoreInst>(I))
      define(I, pack(get(I)));
}

void Group::run(ArrayRef<Instruction *> Instructions, Value *Mask) {
  for (auto [Index, I] : enumerate(Instructions)) {
    Instruction *From = N.InTurn.lookup(I->getParent());
    if (isJam() || (From && !I->comesBefore(From)))
      return runInTurn(Instructions.drop_front(Index));
    B.SetCurrentDebugLocation(I->getDebugLoc());
    if (Value *Result =
            N.isVarying(I) ? runAsVector(*I, Mask) : runInLane(*I, 0))
      define(I, {Result});
  }
}

void Group::runUpdates(MutableArrayRef<Value *> State) {
  MapVector<Value *, Parts> Lanes;
  for (unsigned Lane : seq(Wide.width())) {
    auto ValueOf = [&](Value *V) {
      return Lanes.contains(V) ? Lanes[V].back() : inLane(V, Lane);
    };
    for (auto [Phi, Now] : zip(N.Carried, State))
      Lanes[Phi].push_back(Now);
    for (Instruction *I : N.Updates) {
      Instruction *Own = I->clone();
      for (Use &U : Own->operands())
        U.set(ValueOf(U.get()));
      B.SetCurrentDebugLocation(I->getDebugLoc());
      Lanes[I].push_back(B.Insert(Own, I->getName()));
    }
    for (auto [Phi, Next] : zip(N.Carried, State))
      Next = ValueOf(Phi->getIncomingValueForBlock(N.L->getLoopLatch()));
  }
  for (auto &[V, Own] : Lanes)
    define(V, pack(Own));
}
