//===- Pixels.cpp - Three channels in one integer -------------------------===//
//
// Rust passes a `[u8; 3]` around as an `i24`, and so may clang a small struct.
// No target has vectors of those. Accessed channel by channel, the shifts and
// masks around them fold away, and the vectorizer sees interleaved bytes.
//
// Only accesses that step through memory in an innermost loop are split.
//
//===----------------------------------------------------------------------===//

#include "Analysis/LoopFacts.h"
#include "Small/Small.h"
#include "Support/Options.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace froe;

static constexpr unsigned Channels = 3;

static bool isPixelAccess(Instruction &I, const Loop &L, ScalarEvolution &SE) {
  if (!isa<LoadInst, StoreInst>(I) || I.isVolatile() || I.isAtomic())
    return false;
  Type *Ty = getLoadStoreType(&I);
  if (!Ty->isIntegerTy(Channels * 8) && !Ty->isIntegerTy(Channels * 16))
    return false;
  auto *Address =
      dyn_cast<SCEVAddRecExpr>(SE.getSCEV(getLoadStorePointerOperand(&I)));
  return Address && Address->getLoop() == &L &&
         isa<SCEVConstant>(Address->getStepRecurrence(SE));
}

static void split(Instruction &I) {
  IRBuilder<> B(&I);
  Type *Whole = getLoadStoreType(&I);
  unsigned Bits = Whole->getIntegerBitWidth() / Channels;
  AAMDNodes Tags = I.getAAMetadata();
  Tags.TBAA = Tags.TBAAStruct = nullptr;
  Value *Loaded = Constant::getNullValue(Whole);
  for (unsigned Shift = 0; Shift < Channels * Bits; Shift += Bits) {
    Value *Address =
        B.CreatePtrAdd(getLoadStorePointerOperand(&I), B.getInt64(Shift / 8));
    Align Alignment = commonAlignment(getLoadStoreAlignment(&I), Shift / 8);
    Instruction *Own;
    if (isa<StoreInst>(I)) {
      Value *Part = B.CreateTrunc(B.CreateLShr(I.getOperand(0), Shift),
                                  B.getIntNTy(Bits));
      Own = B.CreateAlignedStore(Part, Address, Alignment);
    } else {
      Own = B.CreateAlignedLoad(B.getIntNTy(Bits), Address, Alignment);
      Loaded = B.CreateOr(B.CreateShl(B.CreateZExt(Own, Whole), Shift), Loaded);
    }
    Own->setAAMetadata(Tags);
  }
  if (isa<LoadInst>(I))
    I.replaceAllUsesWith(Loaded);
  I.eraseFromParent();
}

bool froe::unpackPixels(Function &F, FunctionAnalysisManager &AM) {
  if (!options().Small || F.getDataLayout().isBigEndian())
    return false;
  auto &SE = AM.getResult<ScalarEvolutionAnalysis>(F);
  SmallVector<Instruction *> Accesses;
  for (Loop *L : AM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (L->isInnermost() && L->getExitingBlock() &&
        SE.hasLoopInvariantBackedgeTakenCount(L))
      for (BasicBlock *BB : L->blocks())
        for (Instruction &I : *BB)
          if (isPixelAccess(I, *L, SE))
            Accesses.push_back(&I);
  if (Accesses.empty() || !shouldTransform())
    return false;
  for (Instruction *I : Accesses)
    split(*I);
  return true;
}
