//===- Bypass.cpp - An untouched copy of a nest, for short loops ----------===//

#include "Steady/Emit/Bypass.h"

#include "Steady/Emit/Entry.h"
#include "Steady/Emit/Pieces.h"
#include "Support/Compat.h"
#include "Utils/Cloning.h"
#include "Utils/Marks.h"

#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace froe;

/// The steady side has more loops, nested deeper, so LLVM would take it for the
/// hotter one and make the copy spill for its sake. These odds even that out.
static constexpr uint32_t ShortOdds = 30;

/// Computes before the nest what \p V is likely to be in it.
static Value *foresee(Value *V, const Bypass &Plan, Builder &B,
                      DenseMap<Value *, Value *> &Early) {
  Value *StandIn = Plan.StandIns.contains(V) ? Plan.StandIns.at(V) : V;
  if (Plan.Nest->isLoopInvariant(StandIn))
    return StandIn;
  if (Value *Known = Early.lookup(StandIn))
    return Known;
  Instruction *Copy = cast<Instruction>(StandIn)->clone();
  for (Use &Operand : Copy->operands())
    Operand = foresee(Operand, Plan, B, Early);
  Copy->dropPoisonGeneratingAnnotations();
  Copy->dropUBImplyingAttrsAndUnknownMetadata();
  return Early[StandIn] = B.Insert(Copy);
}

void froe::buildBypass(const Bypass &Plan) {
  Loop &Nest = *Plan.Nest;
  BasicBlock *Before = Nest.getLoopPreheader(), *Header = Nest.getHeader();
  LLVMContext &Context = Header->getContext();
  auto NewBlock = [&](StringRef Name) {
    return BasicBlock::Create(Context, Name, Header->getParent(), Header);
  };
  BlockCopy Copy(Nest.getBlocks(), ".short", Header);
  markAsUntouched(Copy);
  // rustc gives its loops no metadata, by which that would find them.
  for (Loop *Own : Nest.getLoopsInPreorder())
    if (BasicBlock *Latch = Own->getLoopLatch(); Latch && !Own->getLoopID())
      markLoop(*Copy[Latch]->getTerminator(), nullptr,
               {PieceMark, NoLanesMark});
  for (BasicBlock *BB : Nest.blocks())
    for (BasicBlock *Exit : successors(BB))
      if (!Nest.contains(Exit))
        Copy.addEdge(BB, Exit, Copy[BB], Exit);

  Builder B(Context, InstSimplifyFolder(Header->getDataLayout()));
  BasicBlock *Long = NewBlock("froe.long");
  B.SetCurrentDebugLocation(Before->getTerminator()->getDebugLoc());
  Before->getTerminator()->eraseFromParent();
  Header->replacePhiUsesWith(Before, Long);
  BrInst::Create(Header, Long);
  B.SetInsertPoint(Before);

  // Everything is computed before the first branch, so it dominates all tests.
  DenseMap<Value *, Value *> Early;
  std::deque<Expander> Expanders;
  for (const Bypass::Test &Test : Plan.Tests) {
    Expander &Code = Expanders.emplace_back(*Test.Plans->Symbols, B);
    // What is well defined in the loop need not be so ahead of the nest.
    for (auto [Id, Likely] : Test.Values)
      Code.define(Id, B.CreateFreeze(foresee(Likely, Plan, B, Early)));
  }
  for (auto [Test, Code] : zip(Plan.Tests, Expanders)) {
    const LoopPlan &Plans = *Test.Plans;
    BasicBlock *Short = NewBlock("froe.short");
    EntrySite Site{Plans.Versions.front(),
                   *Plans.Symbols,
                   Plans.Symbols->counterOf(*Plans.L),
                   B,
                   Code,
                   Short,
                   Short};
    emitLongTapsTest(Site, Long);
    BasicBlock *First = B.GetInsertBlock();
    emitShortLoopTest(Site, Plans.ShortestLoop);
    B.CreateBr(Long);
    if (auto *IsLong = cast<BrInst>(First->getTerminator());
        IsLong->isConditional() && !Header->getParent()->hasProfileData())
      weigh(*IsLong, 1, ShortOdds);
    B.SetInsertPoint(Short);
  }
  Copy[Header]->replacePhiUsesWith(Before, B.GetInsertBlock());
  B.CreateBr(Copy[Header]);
}
