//===- Dataflow.cpp - Facts, carried forward through a function -----------===//

#include "Guards/Dataflow.h"

#include "Analysis/Effects.h"
#include "Guards/FactSet.h"
#include "Support/Compat.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

static constexpr unsigned MaxVisitsPerBlock = 8, VisitsBeforeWidening = 5;

namespace {

class Dataflow {
public:
  Dataflow(Function &F, FunctionAnalysisManager &AM) : F(F), AM(AM) {}
  SmallVector<KnownGuard> run();

private:
  struct Block {
    BasicBlock *BB;
    /// Empty until an edge to the block has been followed.
    std::optional<FactSet> AtTop = std::nullopt;
    unsigned Visits = 0;
    SmallVector<KnownGuard, 0> Known = {};
  };

  void findWanted();
  bool isWanted(const Place &Where) const {
    return WantedCells.contains({Where.Base, Where.Offset});
  }
  bool isNewer(Value *Box, Value *Other) const;
  bool mayChange(Instruction &I, const FactSet::Content &Cell);
  void step(Instruction &I, FactSet &Now);
  void follow(BasicBlock *From, BasicBlock *To, FactSet Now);
  void leave(Block &B, BrInst &Branch, FactSet &Now);
  void leave(Block &B, SwitchInst &Switch, FactSet &Now);
  void visit(Block &B);

  Function &F;
  FunctionAnalysisManager &AM;
  std::optional<BatchAAResults> AA;
  /// What some guard depends on.
  SmallPtrSet<Value *, 32> Wanted;
  DenseSet<std::pair<Value *, int64_t>> WantedCells;
  /// In reverse post-order.
  std::vector<Block> Blocks;
  DenseMap<BasicBlock *, unsigned> Numbers;
  BitVector Pending;
};

} // namespace

static Value *conditionOf(Instruction &Terminator) {
  if (auto *Branch = dyn_cast<BrInst>(&Terminator))
    return Branch->isConditional() ? Branch->getCondition() : nullptr;
  return isa<SwitchInst>(Terminator) ? Terminator.getOperand(0) : nullptr;
}

static bool isPlainAccess(Instruction &I) {
  return isa<LoadInst, StoreInst>(I) && !I.isVolatile() && !I.isAtomic() &&
         hasFacts(getLoadStoreType(&I));
}

void Dataflow::findWanted() {
  SmallVector<Value *> Work;
  SmallVector<std::pair<Value *, int64_t>> Cells;
  for (BasicBlock &BB : F)
    if (Value *Condition = conditionOf(*BB.getTerminator()))
      Work.push_back(Condition);
  while (!Work.empty()) {
    Value *V = Work.pop_back_val();
    auto *I = dyn_cast<Instruction>(V);
    // A compare of two variables is about their order, not about a tag.
    bool IsOrder = isa<ICmpInst>(V) && !isa<Constant>(I->getOperand(1));
    if (isa<Constant>(V) || !hasFacts(V->getType()) || IsOrder ||
        !Wanted.insert(V).second || !I)
      continue;
    if (isa<BinaryOperator, CastInst, ICmpInst, SelectInst, PHINode>(I)) {
      append_range(Work, I->operand_values());
    } else if (isPlainAccess(*I)) {
      Place Where = Place::of(*I);
      Cells.emplace_back(Where.Base, Where.Offset);
    }
  }
  while (!Cells.empty()) {
    auto [Base, Offset] = Cells.pop_back_val();
    if (WantedCells.insert({Base, Offset}).second && isa<PHINode>(Base))
      for (Value *Incoming : cast<PHINode>(Base)->incoming_values())
        Cells.emplace_back(Incoming, Offset);
  }
}

/// This iteration's box is not the last one's, though one call made both.
bool Dataflow::isNewer(Value *Box, Value *Other) const {
  return isNoAliasCall(Box) && isa<PHINode>(Other) &&
         Other->getType()->isPointerTy() &&
         AM.getResult<DominatorTreeAnalysis>(F).dominates(
             Other, cast<Instruction>(Box));
}

bool Dataflow::mayChange(Instruction &I, const FactSet::Content &Cell) {
  if (auto *Store = dyn_cast<StoreInst>(&I); Store && Store->isSimple()) {
    Place Target = Place::of(I);
    const Place &Where = Cell.Where;
    // Two address spaces may reach one byte at different offsets.
    if (Target.AddressSpace != Where.AddressSpace)
      return true;
    TypeSize Size = F.getDataLayout().getTypeStoreSize(Target.Ty);
    int64_t CellSize = F.getDataLayout().getTypeStoreSize(Where.Ty);
    if (Target.Base == Where.Base && !Size.isScalable())
      return Target.Offset < Where.Offset + CellSize &&
             Where.Offset < Target.Offset + int64_t(Size);
    if (isNewer(Where.Base, Target.Base) || isNewer(Target.Base, Where.Base))
      return false;
  }
  // A cell that has been freed is never read again, unless an integer names it:
  // that may be the address of the next allocation too.
  auto &TLI = AM.getResult<TargetLibraryAnalysis>(F);
  if (auto *Call = dyn_cast<CallBase>(&I);
      Call && Call->arg_size() && Call->onlyAccessesInaccessibleMemOrArgMem() &&
      getFreedOperand(Call, &TLI) && count_if(Call->args(), [](Value *V) {
                                       return V->getType()->isPointerTy();
                                     }) == 1)
    return !Cell.Where.Base->getType()->isPointerTy();
  if (!AA)
    AA.emplace(AM.getResult<AAManager>(F));
  return I.isAtomic() || isModSet(AA->getModRefInfo(&I, Cell.Location)) ||
         mayShare(I, Cell.Location, AM.getResult<AAManager>(F), TLI);
}

void Dataflow::step(Instruction &I, FactSet &Now) {
  if (I.mayWriteToMemory() || isa<CallBase>(I))
    Now.forgetCells([&](auto &Cell) { return mayChange(I, Cell); });
  if (!isPlainAccess(I))
    return;
  Place Where = Place::of(I);
  if (!isWanted(Where))
    return;
  // A noalias scope speaks of one iteration, and a cell outlives that.
  MemoryLocation Location = MemoryLocation::get(&I).getWithoutAATags();
  Location.AATags.TBAA = Where.TypeTag;
  if (auto *Store = dyn_cast<StoreInst>(&I)) {
    Value *Stored = Store->getValueOperand();
    return Now.remember({Where, Location, Stored, Now.about(Stored)});
  }
  // What the load's metadata promises is no fact about the cell.
  const FactSet::Content *Cell = Now.cellAt(Where);
  Fact Known =
      Cell ? Cell->Known
           : Fact{KnownBits(F.getDataLayout().getTypeSizeInBits(Where.Ty))};
  Now.record(&I, Known);
  Now.remember({Where, Location, &I, Known});
}

void Dataflow::follow(BasicBlock *From, BasicBlock *To, FactSet Now) {
  // Phis change all at once, so every one is read before any is written.
  SmallVector<std::pair<PHINode *, Fact>, 4> Values;
  SmallVector<FactSet::Content, 2> Cells;
  for (PHINode &Phi : To->phis()) {
    if (!Wanted.contains(&Phi) && !Phi.getType()->isPointerTy())
      continue;
    Value *Incoming = Phi.getIncomingValueForBlock(From);
    if (Wanted.contains(&Phi))
      Values.emplace_back(&Phi, Now.about(Incoming));
    for (const FactSet::Content &Cell : Now.cells()) {
      Place Where = Cell.Where;
      if (std::exchange(Where.Base, &Phi) != Incoming || Where.Offset < 0 ||
          !Phi.getType()->isPointerTy() || !isWanted(Where))
        continue;
      uint64_t End =
          Where.Offset + F.getDataLayout().getTypeStoreSize(Where.Ty);
      Cells.push_back({Where,
                       MemoryLocation(&Phi, LocationSize::upperBound(End),
                                      Cell.Location.AATags),
                       nullptr, Cell.Known});
    }
  }
  Now.forgetPhisOf(*To);
  for (const auto &[Phi, Known] : Values)
    Now.record(Phi, Known);
  for (const FactSet::Content &Cell : Cells)
    Now.remember(Cell);

  unsigned Number = Numbers.at(To);
  Block &Next = Blocks[Number];
  if (!Next.AtTop)
    Next.AtTop = std::move(Now);
  else if (!Next.AtTop->meet(Now, Next.Visits >= VisitsBeforeWidening))
    return;
  Pending.set(Number);
}

static void findKnownTerms(Use &Condition, BrInst &Branch, const FactSet &Now,
                           SmallVectorImpl<KnownGuard> &Known) {
  if (isa<Constant>(Condition))
    return;
  if (std::optional<bool> Truth = Now.truthOf(Condition))
    Known.push_back({&Branch, &Condition,
                     ConstantInt::getBool(Branch.getContext(), *Truth)});
  else if (match(Condition.get(), m_OneUse(m_LogicalOp())))
    for (Use &Term : cast<Instruction>(Condition)->operands())
      findKnownTerms(Term, Branch, Now, Known);
}

void Dataflow::leave(Block &B, BrInst &Branch, FactSet &Now) {
  Value *Condition = Branch.getCondition();
  findKnownTerms(Branch.getOperandUse(0), Branch, Now, B.Known);
  std::optional<bool> Truth = Now.truthOf(Condition);
  for (bool Side : {true, false}) {
    if (Truth == !Side)
      continue;
    FactSet Then = Now;
    Then.learn(Condition, Fact::exactly(APInt(1, Side)));
    follow(B.BB, Branch.getSuccessor(!Side), std::move(Then));
  }
}

void Dataflow::leave(Block &B, SwitchInst &Switch, FactSet &Now) {
  Value *Selector = Switch.getCondition();
  KnownBits Bits = Now.about(Selector).Bits;
  if (Bits.isConstant()) {
    auto *Outcome = ConstantInt::get(F.getContext(), Bits.getConstant());
    if (!isa<Constant>(Selector))
      B.Known.push_back({&Switch, &Switch.getOperandUse(0), Outcome});
    return follow(B.BB, Switch.findCaseValue(Outcome)->getCaseSuccessor(), Now);
  }
  for (auto Case : Switch.cases()) {
    Fact Chosen = Fact::exactly(Case.getCaseValue()->getValue());
    if (Bits.unionWith(Chosen.Bits).hasConflict())
      continue;
    FactSet Then = Now;
    Then.learn(Selector, Chosen);
    follow(B.BB, Case.getCaseSuccessor(), std::move(Then));
  }
  follow(B.BB, Switch.getDefaultDest(), Now);
}

void Dataflow::visit(Block &B) {
  ++B.Visits;
  B.Known.clear();
  FactSet Now = *B.AtTop;
  if (!WantedCells.empty())
    for (Instruction &I : *B.BB)
      step(I, Now);
  Instruction *Terminator = B.BB->getTerminator();
  if (!Wanted.contains(conditionOf(*Terminator)))
    for (BasicBlock *Next : successors(B.BB))
      follow(B.BB, Next, Now);
  else if (auto *Branch = dyn_cast<BrInst>(Terminator))
    leave(B, *Branch, Now);
  else
    leave(B, *cast<SwitchInst>(Terminator), Now);
}

SmallVector<KnownGuard> Dataflow::run() {
  findWanted();
  if (Wanted.empty() || mayReturnTwice(F))
    return {};
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F)) {
    Numbers[BB] = Blocks.size();
    Blocks.push_back({BB});
  }
  Blocks.front().AtTop.emplace(F.getDataLayout()).Wanted = &Wanted;
  Pending.resize(Blocks.size());
  Pending.set(0);
  // Whole sweeps, so that a loop with many latches is not walked for each.
  size_t Budget = MaxVisitsPerBlock * Blocks.size();
  while (Pending.any())
    for (int N = Pending.find_first(); N >= 0; N = Pending.find_next(N)) {
      if (!Budget--)
        return {};
      Pending.reset(N);
      visit(Blocks[N]);
    }
  SmallVector<KnownGuard> Known;
  for (const Block &B : Blocks)
    append_range(Known, B.Known);
  return Known;
}

SmallVector<KnownGuard> froe::findKnownGuards(Function &F,
                                              FunctionAnalysisManager &AM) {
  return Dataflow(F, AM).run();
}
