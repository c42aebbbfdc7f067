//===- Nest.cpp - What is true of a nest, seen from one loop --------------===//

#include "Lanes/Nest.h"
#include "Support/Compat.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace froe;
using namespace froe::lanes;

Nest::Nest(Loop &L, const LoopInfo &LI)
    : L(&L),
      Symbols(std::make_unique<SymbolTable>(L.getHeader()->getDataLayout())),
      Spacing(Symbols->intern(
          {Symbol::Counter, Type::getInt64Ty(L.getHeader()->getContext())})),
      Earlier(Symbols->intern(
          {Symbol::Counter, (*Symbols)[Spacing].Ty, nullptr, 0, /*Detail=*/1})),
      Lane(counterOf(L)), Memory(*Symbols, L, LI) {
  // So an extent mentions only counters with smaller numbers than its own.
  for (Loop *Inner : L.getLoopsInPreorder())
    counterOf(*Inner);
}

const Access &Nest::accessOf(const Instruction &I) const {
  return *find_if(Memory.accesses(),
                  [&](const Access &A) { return A.Inst == &I; });
}

const Cell *Nest::cellOf(const Access &A) const {
  auto At = find_if(Cells,
                    [&](const Cell &C) { return is_contained(C.Members, &A); });
  return At == Cells.end() ? nullptr : &*At;
}

bool Nest::isLive(Edge E) const {
  if (!Blocks.contains(E.first))
    return false;
  BasicBlock *Only = Taken.lookup(cast<BrInst>(E.first->getTerminator()));
  return !Only || Only == E.second;
}

Value *Nest::conditionOf(BasicBlock *BB) const {
  auto *Branch = cast<BrInst>(BB->getTerminator());
  return Branch->isConditional() && !Taken.contains(Branch) &&
                 BB != L->getLoopLatch()
             ? Branch->getCondition()
             : nullptr;
}

bool Nest::isVarying(const Value *V) const {
  if (auto At = Closed.find(V); At != Closed.end())
    return At->second.Sum.mentions(Lane);
  return Varying.contains(dyn_cast<Instruction>(V));
}

bool Nest::isVarying(const Polynomial &Sum) const {
  return Sum.mentions(Lane) ||
         any_of(inputsOf(Sum), [&](Value *V) { return isVarying(V); });
}

bool Nest::isVarying(const Region::Node &From, Edge E) const {
  if (From.IsVarying)
    return true;
  if (From.Inner)
    return Regions.find(From.Inner)->second.IsDivergent;
  Value *Condition = conditionOf(E.first);
  return Condition && isVarying(Condition);
}

bool Nest::hasVaryingBranches() const {
  return any_of(Blocks, [&](BasicBlock *BB) {
    return conditionOf(BB) && isVarying(conditionOf(BB));
  });
}

bool Nest::followsDivergentLoop(const Region::Node &Node) const {
  return !Node.In.empty() &&
         any_of(make_second_range(Regions), [&](const Region &Body) {
           return Body.IsDivergent && is_contained(Body.Exits, Node.In.front());
         });
}

bool Nest::isStraight(const Loop &Inner) const {
  return all_of(
      Regions.find(&Inner)->second.Nodes, [&](const Region::Node &Node) {
        return !Node.Inner &&
               (Node.Block == Inner.getLoopLatch() || !conditionOf(Node.Block));
      });
}

std::optional<Polynomial> Nest::strideOf(const Polynomial &Sum) const {
  Polynomial Stride = Sum.coefficient(Lane);
  if (isVarying(Stride) ||
      isVarying(Sum.without([&](SymbolId Id) { return Id == Lane; })))
    return std::nullopt;
  return Stride;
}

std::optional<int64_t> Nest::constantStrideOf(const Polynomial &Sum) const {
  std::optional<Polynomial> Stride = strideOf(Sum);
  if (!Stride || !Stride->isConstant() || !isInt<24>(Stride->offset()))
    return std::nullopt;
  return Stride->offset();
}

bool Nest::movesIn(const Polynomial &Sum, const Loop &Inner) const {
  return Sum.mentions([&](SymbolId Id) {
    const Symbol &S = (*Symbols)[Id];
    if (S.K == Symbol::Counter)
      return S.Origin && Inner.contains(cast<BasicBlock>(S.Origin));
    return S.K == Symbol::Varying &&
           Inner.contains(cast<Instruction>(S.Origin));
  });
}

bool Nest::isBounded(const Polynomial &Sum) const {
  return !Sum.mentions([&](SymbolId Id) {
    return (*Symbols)[Id].K == Symbol::Counter &&
           ((Id != Spacing && !Extents.contains(Id)) ||
            Symbols->has(Sum.coefficient(Id), Symbol::Counter));
  });
}

SmallSetVector<Instruction *, 4> Nest::inputsOf(const Polynomial &Sum,
                                                bool AndExtents) const {
  SmallSetVector<Instruction *, 4> Inputs;
  Sum.mentions([&](SymbolId Id) {
    if ((*Symbols)[Id].K == Symbol::Varying)
      Inputs.insert(cast<Instruction>((*Symbols)[Id].Origin));
    else if (AndExtents && Extents.contains(Id))
      insertRange(Inputs, inputsOf(Extents.at(Id), AndExtents));
    return false;
  });
  return Inputs;
}

const Polynomial *Nest::slantedExtentOf(const Loop &Inner) const {
  auto At = Extents.find(counterOf(Inner));
  const Region &Body = Regions.find(&Inner)->second;
  return At != Extents.end() && Body.IsDivergent && Body.Exits.size() == 1 &&
                 strideOf(At->second)
             ? &At->second
             : nullptr;
}

bool lanes::isSquareRootCall(const Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && Callee->isDeclaration() && !Call->isNoBuiltin() &&
         Call->arg_size() == 1 &&
         Call->getArgOperand(0)->getType() == I.getType() &&
         (I.getType()->isFloatTy()
              ? Callee->getName() == "sqrtf"
              : I.getType()->isDoubleTy() && Callee->getName() == "sqrt");
}
