//===- Scout.cpp - The dry run that tests what the entry cannot -----------===//

#include "Lanes/Emit/Scout.h"

#include "Lanes/Ranges.h"
#include "Support/Compat.h"
#include "Utils/Cloning.h"
#include "Utils/Marks.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace froe;
using namespace froe::lanes;

Value *lanes::testsAt(const Instruction *Site, const Plan &P, IRBuilderBase &B,
                      function_ref<Value *(const Polynomial &)> Expand) {
  Ranges Tests(P.N, P.Interchanged ? INT32_MAX : P.Widths.front(), B, Expand);
  for (const Bound &Own : P.N.Bounds)
    if (Own.Site == Site)
      Tests.add(Own);
  for (const Gap &Own : P.N.Gaps)
    if (Own.Site == Site)
      Tests.add(Own);
  return Tests.holds();
}

/// Removes from \p Copy all that the scout does not need. Blocks end in the
/// same branches as before.
static void strip(const Nest &N, const BlockCopy &Copy) {
  SmallVector<Instruction *> Unneeded;
  for (BasicBlock *BB : N.Blocks)
    for (Instruction &I : *BB) {
      auto *Own = cast<Instruction>(Copy[&I]);
      Own->dropDbgRecords();
      if (!I.isTerminator() && !N.Scouted.contains(&I))
        Unneeded.push_back(Own);
    }
  for (Instruction *I : Unneeded) {
    if (!I->use_empty())
      I->replaceAllUsesWith(PoisonValue::get(I->getType()));
    I->eraseFromParent();
  }
}

void lanes::buildScout(const Plan &P, IRBuilder<> &B, Expander &Fixed,
                       Value *Count, BasicBlock *Failed) {
  const Nest &N = P.N;
  BasicBlock *Before = B.GetInsertBlock(), *Header = N.L->getHeader();
  BlockCopy Copy(N.Blocks.getArrayRef(), ".scout", Failed);
  auto EndOf = [&](BasicBlock *BB) {
    return cast<BrInst>(Copy[BB->getTerminator()]);
  };
  B.CreateBr(Copy[Header]);
  Copy[Header]->replacePhiUsesWith(N.L->getLoopPreheader(), Before);
  for (BasicBlock *BB : N.Blocks)
    for (BasicBlock *From : predecessors(BB))
      if (N.L->contains(From) && !N.isLive({From, BB}))
        for (PHINode &Phi : Copy[BB]->phis())
          Phi.removeIncomingValue(Copy.has(From) ? Copy[From] : From,
                                  /*DeletePHIIfEmpty=*/false);

  SmallSetVector<Instruction *, 8> Sites;
  insertRange(Sites, map_range(N.Bounds, std::mem_fn(&Bound::Site)));
  insertRange(Sites, map_range(N.Gaps, std::mem_fn(&Gap::Site)));
  Sites.remove(nullptr);
  SmallVector<Instruction *> Verdicts;
  for (Instruction *Site : Sites) {
    B.SetInsertPoint(cast<Instruction>(Copy[Site]));
    DenseMap<SymbolId, Value *> Frozen;
    auto ValueOf = [&](SymbolId Id) {
      Value *&Own = Frozen[Id];
      return Own ? Own : Own = B.CreateFreeze(Copy[(*N.Symbols)[Id].Origin]);
    };
    Value *Holds = testsAt(Site, P, B, [&](const Polynomial &Sum) {
      return expandSum(Sum, *N.Symbols, B, Fixed, ValueOf);
    });
    Verdicts.push_back(B.Insert(new FreezeInst(Holds)));
  }
  strip(N, Copy);

  B.SetInsertPoint(Copy[Header]->begin());
  PHINode *Lane = B.CreatePHI(B.getInt64Ty(), 2);
  BrInst *Again = EndOf(N.L->getLoopLatch());
  B.SetInsertPoint(Again);
  Value *Next = B.CreateNUWAdd(Lane, B.getInt64(1));
  Lane->addIncoming(B.getInt64(0), Before);
  Lane->addIncoming(Next, Again->getParent());
  BasicBlock *Passed = BasicBlock::Create(B.getContext(), "froe.scouted",
                                          Header->getParent(), Failed);
  ReplaceInstWithInst(Again, BrInst::Create(Copy[Header], Passed,
                                            N.ScoutsEveryLane
                                                ? B.CreateICmpULT(Next, Count)
                                                : B.getFalse()));
  for (auto [Branch, Only] : N.Taken)
    ReplaceInstWithInst(EndOf(Branch->getParent()), BrInst::Create(Copy[Only]));
  for (const auto &[Own, Body] : N.Regions) {
    markLoop(*Copy[Own->getLoopLatch()]->getTerminator(), nullptr,
             {PieceMark, NoLanesMark, "llvm.loop.disable_nonforced"});
    bool HasTests =
        any_of(Sites, [&](Instruction *Site) { return Own->contains(Site); });
    if (Own == N.L || Body.Exits.size() != 1)
      continue;
    Instruction *Enter = Copy[Own->getLoopPreheader()]->getTerminator();
    B.SetInsertPoint(Enter);
    ReplaceInstWithInst(
        Enter,
        BrInst::Create(Copy[Own->getHeader()], Copy[Body.Exits[0].second],
                       HasTests ? B.CreateIsNull(Lane) : B.getFalse()));
  }
  for (Instruction *Holds : Verdicts) {
    BasicBlock *Here = Holds->getParent();
    BasicBlock *Rest = Here->splitBasicBlock(Holds->getNextNode());
    ReplaceInstWithInst(Here->getTerminator(),
                        BrInst::Create(Rest, Failed, Holds));
  }
  B.SetInsertPoint(Passed);
}
