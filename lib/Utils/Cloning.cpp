//===- Cloning.cpp - Copying blocks ---------------------------------------===//

#include "Utils/Cloning.h"

#include "Analysis/Effects.h"
#include "Support/Compat.h"
#include "Utils/Marks.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace froe;

void froe::restoreLCSSA(const Loop &L) {
  auto Escapes = [&](const Use &U) {
    auto *User = cast<Instruction>(U.getUser());
    auto *Phi = dyn_cast<PHINode>(User);
    return !L.contains(Phi ? Phi->getIncomingBlock(U) : User->getParent());
  };
  SmallVector<Instruction *> Escaping;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (any_of(I.uses(), Escapes))
        Escaping.push_back(&I);
  if (Escaping.empty())
    return;
  // The caller's analyses are stale by now.
  DominatorTree DT(*L.getHeader()->getParent());
  formLCSSAForInstructions(Escaping, DT, LoopInfo(DT), /*SE=*/nullptr);
}

AllocaInst *froe::createTemporary(Function &F, Type *Ty,
                                  std::vector<AllocaInst *> &Temporaries) {
  return Temporaries.emplace_back(
      new AllocaInst(Ty, F.getDataLayout().getAllocaAddrSpace(), "froe",
                     F.getEntryBlock().begin()));
}

bool froe::mayClone(const Instruction &I) {
  // Where the paths meet, a phi stands for both copies. A token cannot pass
  // through one, and a lifetime marker must name its alloca itself.
  if (isTokenLike(*I.getType()) ||
      isa<AllocaInst, IndirectBrInst, CallBrInst>(I) ||
      (I.isEHPad() && !isa<LandingPadInst>(I)) ||
      any_of(I.operand_values(), std::mem_fn(&Value::isSwiftError)))
    return false;
  auto *Call = dyn_cast<CallBase>(&I);
  return !Call || (!Call->isConvergent() && !Call->cannotDuplicate() &&
                   !mayReturnTwice(I));
}

bool froe::mayClone(const Loop &L) {
  return all_of(L.blocks(), [](const BasicBlock *BB) {
    return !BB->hasAddressTaken() &&
           all_of(*BB, [](const Instruction &I) { return mayClone(I); });
  });
}

unsigned froe::sizeOf(const Loop &L) {
  unsigned Size = 0;
  for (const BasicBlock *BB : L.blocks())
    Size += BB->size();
  return Size;
}

BlockCopy::BlockCopy(ArrayRef<BasicBlock *> Originals, StringRef Suffix,
                     BasicBlock *Before) {
  for (BasicBlock *BB : Originals) {
    BasicBlock *New = CloneBasicBlock(BB, Map, Suffix, BB->getParent());
    if (Before)
      New->moveBefore(Before);
    Map[BB] = New;
    Blocks.push_back(New);
  }
  remapInstructionsInBlocks(Blocks, Map);
  SmallVector<MDNode *> Scopes;
  identifyNoAliasScopesToClone(Originals, Scopes);
  cloneAndAdaptNoAliasScopes(Scopes, Blocks, Blocks.front()->getContext(),
                             Suffix);
}

Value *BlockCopy::operator[](Value *V) const {
  Value *Own = Map.lookup(V);
  return Own ? Own : V;
}

BasicBlock *BlockCopy::operator[](BasicBlock *BB) const {
  return cast<BasicBlock>(Map.lookup(BB));
}

void BlockCopy::addEdge(BasicBlock *From, BasicBlock *To, BasicBlock *Source,
                        BasicBlock *Target) const {
  for (auto [Model, Phi] : zip(To->phis(), Target->phis()))
    Phi.addIncoming((*this)[Model.getIncomingValueForBlock(From)], Source);
}

void froe::joinWithTwins(Instruction &I, StringRef Name,
                         ArrayRef<Definition> Twins,
                         function_ref<bool(const Use &)> NeedsJoin) {
  SmallVector<Use *> Uses;
  for (Use &U : I.uses())
    if (NeedsJoin(U))
      Uses.push_back(&U);
  if (Uses.empty() && !I.isUsedByMetadata())
    return;
  SSAUpdater Updater;
  Updater.Initialize(I.getType(), Name);
  Updater.AddAvailableValue(I.getParent(), &I);
  for (auto [BB, Twin] : Twins)
    Updater.AddAvailableValue(BB, Twin);
  for (Use *U : Uses)
    Updater.RewriteUse(*U);
  Updater.UpdateDebugValues(&I);
}

void froe::bypassIfShort(Loop &Nest, Value *IsShort) {
  BasicBlock *Before = Nest.getLoopPreheader(), *Header = Nest.getHeader();
  restoreLCSSA(Nest);
  BlockCopy Copy(Nest.getBlocks(), ".short", Header);
  for (BasicBlock *BB : Nest.blocks())
    for (BasicBlock *Exit : successors(BB))
      if (!Nest.contains(Exit))
        Copy.addEdge(BB, Exit, Copy[BB], Exit);
  for (Loop *Own : Nest.getLoopsInPreorder())
    if (BasicBlock *Latch = Own->getLoopLatch())
      markLoop(*Copy[Latch]->getTerminator(), Own->getLoopID(),
               {PieceMark, NoLanesMark, ShortMark});
  IRBuilder<>(Before->getTerminator())
      .CreateCondBr(IsShort, Copy[Header], Header);
  Before->getTerminator()->eraseFromParent();
}
