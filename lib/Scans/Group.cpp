//===- Group.cpp - The vector code of one group ---------------------------===//
//
// Lanes after an event compute with whatever memory holds, so no instruction
// keeps a flag or a tag, and what might still be poison is frozen.
//
//===----------------------------------------------------------------------===//

#include "Scans/Group.h"

#include "Scans/SumBound.h"
#include "Support/Compat.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace froe;
using namespace froe::scans;

Group::Group(const Plan &P, Builder &B, Scalars &Code)
    : P(P), B(B), Code(Code), Lanes(B, P.Width), Live(P.liveNodes()),
      Values(P.Parts) {
  for (const Stream &S : P.Streams) {
    Value *Start = Code.first(S.Bytes.Address);
    if (!S.Object)
      Start = hidden(B, Start);
    for (LoadInst *Load : S.Loads)
      Starts[Load] = B.CreatePtrAdd(
          Start, B.getInt64(P.formOf(Load->getPointerOperand()).Offset -
                            P.formOf(S.Bytes.Address).Offset));
  }
  for (const Node *N : Live)
    if (N->K == Node::Scalar)
      Code.first(N->V);
    else if (N->K == Node::Load && !Starts.contains(N->V))
      Starts[N->V] = Code.first(getLoadStorePointerOperand(N->V));
  for (StoreInst *Store : make_first_range(P.Stores))
    Starts[Store] = Code.first(Store->getPointerOperand());
}

int64_t Group::strideOf(Instruction &Access) const {
  return P.formOf(getLoadStorePointerOperand(&Access)).Step /
         int64_t(P.LanesPerIteration);
}

Value *Group::addressOf(Instruction &Access, unsigned Part) {
  int64_t Stride = strideOf(Access);
  return B.CreatePtrAdd(
      Code.advance(Starts.at(&Access), Stride * P.LanesPerIteration, Iteration),
      B.getInt64(Stride * Part * P.Width));
}

Value *Group::load(LoadInst &Load, unsigned Part) {
  Value *Address = addressOf(Load, Part);
  int64_t Stride = strideOf(Load);
  unsigned Depth = overlapOf(Load, Stride);
  if (!Depth)
    return Lanes.load(Load, {[&](unsigned) { return Address; }, Stride,
                             AAMDNodes(), /*IsSpeculative=*/true});
  // Lanes that are Depth apart are consecutive in memory.
  SmallVector<Value *> Layers;
  for (unsigned Layer : seq(Depth))
    Layers.push_back(B.CreateAlignedLoad(
        FixedVectorType::get(Load.getType(), P.Width / Depth),
        B.CreatePtrAdd(Address, B.getInt64(Layer * Stride)), Align()));
  return B.CreateShuffleVector(concatenateVectors(B, Layers),
                               createInterleaveMask(P.Width / Depth, Depth));
}

Value *Group::widen(const Node &N, ArrayRef<Value *> Operands) {
  SmallVector<Value *, 3> Own(Operands);
  if (none_of(Own, [](Value *V) { return V->getType()->isVectorTy(); }))
    Own.front() = Lanes.splat(Own.front());
  Value *Wide = Lanes.widen(cast<Instruction>(*N.V), Own);
  auto *I = dyn_cast<Instruction>(Wide);
  if (!I || is_contained(Own, Wide))
    return frozen(B, Wide);
  I->dropPoisonGeneratingAnnotations();
  return canCreateUndefOrPoison(cast<Operator>(I)) ? B.CreateFreeze(I) : I;
}

Value *Group::emit(const Node &N, unsigned Part) {
  auto Operand = [&](unsigned Index) {
    return valueOf(N.Operands[Index], Part);
  };
  switch (N.K) {
  case Node::Scalar: {
    int64_t Step = P.formOf(N.V).Step;
    if (!Step)
      return Code.first(N.V);
    Type *Ty = N.V->getType()->isPointerTy() ? B.getInt64Ty() : N.V->getType();
    Value *First =
        Code.at(N.V, B.CreateAdd(Iteration, B.getInt64(Part * P.Width)));
    return Lanes.ramp(First, ConstantInt::getSigned(Ty, Step));
  }
  case Node::Load:
    return B.CreateFreeze(load(cast<LoadInst>(*N.V), Part));
  case Node::Carried: {
    Value *Earlier = Part ? valueOf(N.Operands[0], Part - 1)
                          : Lanes.splat(Before[cast<PHINode>(N.V)]);
    return B.CreateShuffleVector(Earlier, Operand(0),
                                 createSequentialMask(P.Width - 1, P.Width, 0));
  }
  case Node::Widened:
    return widen(N, to_vector<3>(map_range(N.Operands, [&](const Node *Own) {
                   return Values[Part].at(Own);
                 })));
  case Node::Checked: {
    auto &Taken = cast<ExtractValueInst>(*N.V);
    auto &Operation = cast<WithOverflowInst>(*Taken.getAggregateOperand());
    Value *Left = Operand(0), *Right = Operand(1);
    if (Taken.getIndices().front() == 0)
      return B.CreateBinOp(Operation.getBinaryOp(), Left, Right);
    return B.CreateExtractValue(
        B.CreateBinaryIntrinsic(Operation.getIntrinsicID(), Left, Right), 1);
  }
  case Node::Root:
    return B.CreateUnaryIntrinsic(Intrinsic::sqrt, Operand(0));
  case Node::Negative: {
    Value *X = Operand(0);
    return B.CreateFCmpULT(X, Constant::getNullValue(X->getType()));
  }
  case Node::Narrowed:
    return B.CreateTrunc(Values[Part].at(N.Operands[0]),
                         cast<CastInst>(N.V)->getSrcTy());
  case Node::Not:
    return B.CreateNot(Operand(0));
  default:
    break;
  }
  Value *First = Operand(0), *Second = Operand(1);
  return N.K == Node::Compare  ? B.CreateCmp(N.Predicate, First, Second)
         : N.K == Node::Select ? B.CreateSelect(First, Second, Operand(2))
         : N.K == Node::And    ? B.CreateAnd(First, Second)
                               : B.CreateOr(First, Second);
}

/// Joins \p Values in a tree, which takes less time than a chain.
static Value *combine(Builder &B, Instruction::BinaryOps Operation,
                      ArrayRef<Value *> Values) {
  if (Values.size() == 1)
    return Values.front();
  Value *Left = combine(B, Operation, Values.take_front(Values.size() / 2));
  return B.CreateBinOp(
      Operation, Left,
      combine(B, Operation, Values.drop_front(Values.size() / 2)));
}

Value *Group::mayOverflow(const Sum &S) {
  Type *Ty = S.Phi->getType(), *Wide = Lanes.typeOf(Ty);
  SumBound Bound(Ty->getIntegerBitWidth(), P.lanes(), S.Overflow == Sum::Signed,
                 S.Operation == Instruction::Sub);
  SmallVector<Value *> Biased;
  for (unsigned Part : seq(P.Parts))
    Biased.push_back(B.CreateAdd(valueOf(S.Term, Part),
                                 ConstantInt::get(Wide, Bound.TermBias)));
  Value *IsLarge = B.CreateOrReduce(B.CreateIsNotNull(
      B.CreateAnd(combine(B, Instruction::Or, Biased), Bound.TermMask)));
  return B.CreateOr(
      IsLarge,
      B.CreateICmpUGE(B.CreateAdd(Before[S.Phi], B.getInt(Bound.SumBias)),
                      B.getInt(Bound.SumLimit)));
}

Value *Group::test(Value *At, const State &Current) {
  Iteration = At;
  Before = Current;
  for (unsigned Part : seq(P.Parts)) {
    for (const Node *N : Live) {
      Value *Own = emit(*N, Part);
      Values[Part][N] = Own;
    }
    Value *Happens = Lanes.splat(B.getFalse());
    for (const Node *Event : P.Events)
      Happens = B.CreateOr(Happens, valueOf(Event, Part));
    Events.push_back(Happens);
  }
  Value *Fails = B.getFalse();
  if (!P.Events.empty())
    Fails = B.CreateOrReduce(combine(B, Instruction::Or, Events));
  for (const Sum &S : P.Sums)
    if (S.Overflow != Sum::Wraps)
      Fails = B.CreateOr(Fails, mayOverflow(S));
  return Fails;
}

State Group::commit() {
  for (auto [Store, Stored] : P.Stores)
    for (unsigned Part : seq(P.Parts)) {
      Value *Address = addressOf(*Store, Part);
      Lanes.store(*Store, valueOf(Stored, Part),
                  {[&](unsigned) { return Address; }, strideOf(*Store)});
    }
  State After;
  for (const Sum &S : P.Sums) {
    SmallVector<Value *> Terms(map_range(
        seq(P.Parts), [&](unsigned Part) { return valueOf(S.Term, Part); }));
    auto Join =
        S.Operation == Instruction::Sub ? Instruction::Add : S.Operation;
    Value *Total = B.CreateIntrinsic(S.Phi->getType(), reductionFor(Join),
                                     combine(B, Join, Terms));
    After[S.Phi] = B.CreateBinOp(S.Operation, Before[S.Phi], Total);
  }
  for (const Node *N : P.Carried)
    After[cast<PHINode>(N->V)] = B.CreateExtractElement(
        valueOf(N->Operands[0], P.Parts - 1), P.Width - 1);
  return After;
}

static Value *concatenate(Builder &B, ArrayRef<Value *> Parts) {
  return Parts.size() == 1 ? Parts.front() : concatenateVectors(B, Parts);
}

Value *Group::eventBits() {
  return B.CreateBitCast(concatenate(B, Events), B.getIntNTy(P.lanes()));
}

Value *Group::carriedInto(const Node &Carried, Value *Lane) {
  SmallVector<Value *> Parts(map_range(
      seq(P.Parts), [&](unsigned Part) { return valueOf(&Carried, Part); }));
  return B.CreateExtractElement(concatenate(B, Parts), Lane);
}
