//===- SteadyModel.cpp - The loop that a plan will leave ------------------===//
//
// The steady copy does not exist yet, so whether it can be vectorized is read
// from the plan's forms and its access tree.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Overlap.h"
#include "Steady/Predict/LoopModel.h"
#include "Support/Compat.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace froe;

namespace {

class SteadyModeler {
public:
  SteadyModeler(const LoopFacts &Facts, const Plan &P)
      : Facts(Facts), P(P), Symbols(P.Memory.symbols()) {}
  LoopModel run();

private:
  std::optional<OperandList> operandsOf(Instruction &I);
  bool isRemoved(Instruction &I) const;
  Value *conditionOf(BasicBlock &Arm) const;
  bool spills() const;
  Instruction *earlierLoad(Instruction &I) const;
  bool staysLoop(const Loop &L) const;
  const Loop &loopAround(const Access &A) const;
  void findRecurrences();
  bool isReduction(const LoopModel::Recurrence &R, const Loop &L) const;
  bool isVectorizable(const Loop &L) const;

  const LoopFacts &Facts;
  const Plan &P;
  const SymbolTable &Symbols;
  LoopModel Model;
  SmallPtrSet<const Instruction *, 8> Promoted;
};

} // namespace

bool SteadyModeler::isRemoved(Instruction &I) const {
  auto IsTest = [&](const Cell &C) { return C.Record && C.Record->Test == &I; };
  // With the slow paths gone, a box need not be on the heap at all.
  return P.Taken.contains(&I) ||
         (Facts.isHeapTraffic(I) && !P.SideExits.empty()) ||
         (P.Closes && &I == Facts.L.getLoopLatch()->getTerminator()) ||
         any_of(P.Cells, IsTest);
}

/// The condition on data that alone leads to \p Arm, if there is one.
Value *SteadyModeler::conditionOf(BasicBlock &Arm) const {
  BasicBlock *From = Arm.getSinglePredecessor();
  auto *Branch = From ? dyn_cast<BrInst>(From->getTerminator()) : nullptr;
  if (!Branch || !Branch->isConditional() || P.Taken.contains(Branch) ||
      Facts.L.isLoopExiting(From) || !P.SideExits.empty())
    return nullptr;
  return Branch->getCondition();
}

/// Whether more cells are promoted than registers can hold, so that they are
/// loaded and stored as before.
bool SteadyModeler::spills() const {
  const TargetTransformInfo &TTI = Facts.A.TTI;
  return size_t(count_if(P.Cells, std::mem_fn(&Cell::IsWritten))) >
         TTI.getNumberOfRegisters(
             TTI.getRegisterClassForType(/*Vector=*/false));
}

/// The load that \p I repeats, now that the stores between them are gone.
Instruction *SteadyModeler::earlierLoad(Instruction &I) const {
  if (!isa<LoadInst>(I) || P.Cells.empty() ||
      any_of(P.Memory.inMemory(), std::mem_fn(&Access::IsStore)))
    return nullptr;
  for (const Access &A : P.Memory.inMemory())
    if (A.Pointer == I.getOperand(0) && Facts.A.DT.dominates(A.Inst, &I))
      return A.Inst;
  return nullptr;
}

std::optional<OperandList> SteadyModeler::operandsOf(Instruction &I) {
  if (auto At = P.Replaced.find(&I); At != P.Replaced.end()) {
    if (Symbols.isFixed(At->second.Sum) || I.getType()->isPointerTy())
      return std::nullopt;
    Model.Counters.insert(&I);
    return OperandList();
  }
  if (isRemoved(I))
    return std::nullopt;
  auto Copies = [&](OperandList Sources) {
    Model.Copies.insert(&I);
    return Sources;
  };
  if (auto At = P.Picks.find(dyn_cast<SelectInst>(&I)); At != P.Picks.end())
    return Copies({I.getOperand(At->second ? 1 : 2)});
  // Once the slow paths have left the loop, the float stays unboxed.
  if (!P.SideExits.empty() && Facts.boxesFloat(I))
    return Copies({I.getOperand(0)});
  if (Promoted.contains(&I) && isa<LoadInst>(I))
    return Copies({});
  if (Promoted.contains(&I)) {
    Value *Condition = conditionOf(*I.getParent());
    if (!Condition)
      return Copies({I.getOperand(0)});
    Model.Blends.insert(&I);
    return OperandList{I.getOperand(0), Condition};
  }
  for (const Chain &C : P.Chains)
    if (C.Follower == &I)
      return Copies({C.Source});
  if (Instruction *First = earlierLoad(I))
    return Copies({First});
  auto *Phi = dyn_cast<PHINode>(&I);
  OperandList Operands;
  for (Use &U : I.operands()) {
    Plan::Edge Edge{Phi ? Phi->getIncomingBlock(U) : nullptr, I.getParent()};
    if (!Phi || (P.Edges.contains(Edge) && !P.SideExits.contains(Edge)))
      Operands.push_back(U);
    if (Phi && any_of(*Edge.first, [&](Instruction &Arm) {
          return isa<StoreInst>(Arm) && Promoted.contains(&Arm);
        }))
      if (Value *Condition = conditionOf(*Edge.first)) {
        Model.Blends.insert(&I);
        Operands.push_back(Condition);
      }
  }
  return Operands;
}

/// An inner loop whose count is constant will be unrolled.
bool SteadyModeler::staysLoop(const Loop &L) const {
  return is_contained(P.Blocks, L.getHeader()) &&
         (&L == &Facts.L || !P.extentOf(L).isConstant());
}

const Loop &SteadyModeler::loopAround(const Access &A) const {
  const Loop *L = Facts.A.LI.getLoopFor(A.Inst->getParent());
  while (!staysLoop(*L))
    L = L->getParentLoop();
  return *L;
}

void SteadyModeler::findRecurrences() {
  for (Loop *L : Facts.L.getLoopsInPreorder())
    if (staysLoop(*L))
      for (PHINode &Phi : L->getHeader()->phis())
        if (!P.Replaced.contains(&Phi) && !P.ChainLoads.contains(&Phi))
          Model.Recurrences.push_back(
              {Phi.getIncomingValueForBlock(L->getLoopLatch()), &Phi, 1,
               false});
  for (const Chain &C : P.Chains)
    Model.Recurrences.push_back({C.Source, C.Follower, C.Distance, false});
  for (const Cell &C : P.Cells) {
    auto Own = to_vector<2>(P.Memory.inCell(C.Content));
    if (!Own.front().IsStore && Own.back().IsStore && !C.Record &&
        !P.Replaced.contains(Own.front().Inst))
      Model.Recurrences.push_back(
          {Own.back().Inst, Own.front().Inst, 1, false});
  }
  for (Loop *L : Facts.L.getLoopsInPreorder())
    findMemoryRecurrences(Model, P, *L, [&](const Access &A) {
      return &loopAround(A) == L && !P.ChainLoads.contains(A.Inst);
    });
}

/// Whether the lanes of a vector can each keep their own part of \p R: nothing
/// looks at it before the loop ends, and its operations may be reordered.
bool SteadyModeler::isReduction(const LoopModel::Recurrence &R,
                                const Loop &L) const {
  SmallSetVector<Instruction *, 16> Fed;
  Fed.insert(R.To);
  for (size_t N = 0; N < Fed.size(); ++N)
    for (User *U : Fed[N]->users())
      if (auto At = Model.Work.find(cast<Instruction>(U));
          At != Model.Work.end() && L.contains(At->first) &&
          is_contained(At->second, Fed[N]))
        Fed.insert(cast<Instruction>(U));
  // A value that does not feed itself is only delayed, which takes a shuffle.
  if (!Fed.contains(dyn_cast<Instruction>(R.From)))
    return !R.ThroughMemory;
  SmallDenseSet<unsigned, 2> Operations;
  for (Instruction *I : drop_begin(Fed)) {
    if (Model.Copies.contains(I) || Model.Blends.contains(I) ||
        isa<PHINode, SelectInst, CastInst, ICmpInst>(I))
      continue;
    if (I->isTerminator() || I->mayReadOrWriteMemory() || I->isShift() ||
        I->isIntDivRem() || (isa<FPMathOperator>(I) && !I->hasAllowReassoc()))
      return false;
    Operations.insert(I->getOpcode() == Instruction::Sub ? Instruction::Add
                                                         : I->getOpcode());
  }
  return Operations.size() <= 1 && !R.ThroughMemory;
}

bool SteadyModeler::isVectorizable(const Loop &L) const {
  auto StaysInside = [&](const Loop *Inner) {
    return Inner != &L && staysLoop(*Inner);
  };
  if (!staysLoop(L) || spills() ||
      any_of(L.getLoopsInPreorder(), StaysInside) || P.MayLeaveEarly ||
      hasVectorizeTransformation(&L) & TM_Disable)
    return false;
  for (auto &[I, Operands] : Model.Work) {
    if (!L.contains(I) || Model.Copies.contains(I) ||
        Model.Counters.contains(I))
      continue;
    auto *Call = dyn_cast<CallBase>(I);
    if (I->getType()->isVectorTy() || I->getType()->isAggregateType() ||
        (Call && !isTriviallyVectorizable(Call->getIntrinsicID())))
      return false;
  }
  // The vectorizer's own overlap tests need bounds for each address.
  auto HasBounds = [&](const Access &A) {
    return Symbols.isAffine(P.Forms.lookup(A.Pointer).Sum);
  };
  for (const Access &A : P.Memory.inMemory())
    if (L.contains(A.Inst) && !HasBounds(A) &&
        (A.IsStore || any_of(P.Memory.inMemory(), [&](const Access &Store) {
           return Store.IsStore &&
                  LoopAliases(Facts, Symbols.Steps).mayAlias(Store, A);
         })))
      return false;
  return all_of(Model.Recurrences, [&](const LoopModel::Recurrence &R) {
    return !L.contains(R.To) || !Model.Work.contains(R.To) || isReduction(R, L);
  });
}

LoopModel SteadyModeler::run() {
  Model.Blocks = P.Blocks;
  Model.IsSteady = true;
  for (const Access &A : P.Memory.accesses())
    if (A.Cell && !spills())
      Promoted.insert(A.Inst);
  findWork(
      Model, Facts.L, [&](Instruction &I) { return isRemoved(I); },
      [&](Instruction &I) { return operandsOf(I); });
  findRecurrences();
  for (Loop *L : Facts.L.getLoopsInPreorder())
    if (isVectorizable(*L))
      Model.Vectorizable.insert(L);

  for (const Access &A : P.Memory.inMemory()) {
    Polynomial Address = P.Forms.lookup(A.Pointer).Sum;
    Polynomial Step = Address.coefficient(P.Memory.counterOf(loopAround(A)));
    bool IsKnown = Symbols.isAffine(Address) && Step.isConstant();
    Model.Streams[A.Inst] =
        streamOf(IsKnown ? std::optional(Step.offset()) : std::nullopt, A.Size);
  }
  return std::move(Model);
}

LoopModel froe::modelSteadyLoop(const LoopFacts &Facts, const Plan &P) {
  return SteadyModeler(Facts, P).run();
}
