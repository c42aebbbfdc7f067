//===- Rewrite.cpp - Puts a table in front of a call ----------------------===//
//
//     if (calls < 512) { r = f(x); if (++calls == 512) clear the table; }
//     else if (calls >= 1536 && the entry is of x) r = its result;
//     else { calls++; r = f(x); if (that has set no errno) fill the entry; }
//
// An empty entry is all ones. That is a NaN, so a result that looks like it is
// merely computed again. Without a key, the one entry is in use from the start.
//
//===----------------------------------------------------------------------===//

#include "Memo/Plan.h"
#include "Support/Compat.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;
using namespace froe;

namespace {

class MemoBuilder {
public:
  explicit MemoBuilder(const memo::Plan &P)
      : P(P), Call(*P.Call), B(P.Call),
        Word(B.getIntNTy(Call.getType()->getScalarSizeInBits())) {}
  void run();

private:
  BasicBlock *newBlock(StringRef Name) {
    return BasicBlock::Create(B.getContext(), Name, Done->getParent(), Done);
  }
  AllocaInst *createLocal(Type *Ty, StringRef Name);
  void clearTable();
  void finishWith(Value *Own);
  Value *setsNoErrno(Value *Own);
  Value *countCall();
  void warmUp();
  void lookUp();

  const memo::Plan &P;
  CallInst &Call;
  IRBuilder<> B;
  IntegerType *Word;
  AllocaInst *Table = nullptr, *Counter = nullptr;
  /// What the counter holds ahead of the call.
  Value *Calls = nullptr;
  BasicBlock *Done = nullptr;
  PHINode *Result = nullptr;
};

} // namespace

AllocaInst *MemoBuilder::createLocal(Type *Ty, StringRef Name) {
  BasicBlock &Entry = P.Start->getParent()->getEntryBlock();
  return IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Ty, nullptr, Name);
}

void MemoBuilder::clearTable() {
  B.CreateMemSet(Table, B.getInt8(-1), P.bytes(), Table->getAlign());
}

void MemoBuilder::finishWith(Value *Own) {
  Result->addIncoming(Own, B.GetInsertBlock());
  B.CreateBr(Done);
}

/// An error gives a NaN, something tiny, an infinity or, when rounding toward
/// zero, the largest number. But a zero from a first argument of 0 or 1, as in
/// `pow(0, g)` and `log(1)`, is exact.
Value *MemoBuilder::setsNoErrno(Value *Own) {
  if (Call.doesNotAccessMemory())
    return B.getTrue();
  Value *First = B.CreateFreeze(Call.getArgOperand(0));
  Value *IsExact =
      B.CreateOr(B.createIsFPClass(First, fcZero),
                 B.CreateFCmpOEQ(First, ConstantFP::get(Call.getType(), 1)));
  Type *Ty = Call.getType();
  Value *IsBelowLargest = B.CreateFCmpOLT(
      B.CreateUnaryIntrinsic(Intrinsic::fabs, Own),
      ConstantFP::get(Ty, APFloat::getLargest(Ty->getFltSemantics())));
  return B.CreateOr(
      B.CreateAnd(B.createIsFPClass(Own, fcNormal), IsBelowLargest),
      B.CreateAnd(B.createIsFPClass(Own, fcZero), IsExact));
}

Value *MemoBuilder::countCall() {
  Value *Next = B.CreateAdd(Calls, B.getInt64(1));
  B.CreateStore(Next, Counter);
  return Next;
}

void MemoBuilder::warmUp() {
  BasicBlock *Early = newBlock("froe.memo.early"),
             *Clear = newBlock("froe.memo.clear"),
             *Warm = newBlock("froe.memo");
  Calls = B.CreateLoad(B.getInt64Ty(), Counter);
  B.CreateCondBr(B.CreateICmpSLT(Calls, B.getInt64(P.CallsToClear)), Early,
                 Warm);

  B.SetInsertPoint(Early);
  Value *Own = B.Insert(Call.clone());
  B.CreateCondBr(B.CreateICmpEQ(countCall(), B.getInt64(P.CallsToClear)), Clear,
                 Done, MDBuilder(B.getContext()).createUnlikelyBranchWeights());
  Result->addIncoming(Own, Early);

  B.SetInsertPoint(Clear);
  clearTable();
  finishWith(Own);
  B.SetInsertPoint(Warm);
}

void MemoBuilder::lookUp() {
  // The original may compute with poison, where a branch on it is undefined.
  Instruction *Again = Call.clone();
  Value *Index =
      !P.Key ? B.getInt8(0)
             : B.CreateFreeze(B.CreateZExtOrTrunc(P.Key, B.getInt8Ty()));
  Value *Entry =
      B.CreateInBoundsGEP(ArrayType::get(Word, P.Compared.size() + 1), Table,
                          B.CreateZExt(Index, B.getInt64Ty()));
  auto Field = [&](unsigned N) {
    return B.CreateConstInBoundsGEP1_32(Word, Entry, N);
  };
  Value *Kept = B.CreateLoad(Word, Field(P.Compared.size()));
  Value *Hits = B.CreateICmpNE(Kept, Constant::getAllOnesValue(Word));
  if (P.Key)
    Hits = B.CreateAnd(B.CreateICmpSGE(Calls, B.getInt64(P.CallsToRead)), Hits);
  SmallVector<Value *, 3> Words;
  for (auto [N, Argument] : enumerate(P.Compared)) {
    Again->setOperand(Argument, B.CreateFreeze(Call.getArgOperand(Argument)));
    Words.push_back(B.CreateBitCast(Again->getOperand(Argument), Word));
    Hits = B.CreateAnd(
        Hits, B.CreateICmpEQ(B.CreateLoad(Word, Field(N)), Words.back()));
  }
  BasicBlock *Miss = newBlock("froe.memo.miss"),
             *Fill = newBlock("froe.memo.fill");
  Result->addIncoming(B.CreateBitCast(Kept, Call.getType()),
                      B.GetInsertBlock());
  B.CreateCondBr(Hits, Done, Miss,
                 MDBuilder(B.getContext()).createLikelyBranchWeights());

  B.SetInsertPoint(Miss);
  if (P.Key)
    countCall();
  Value *Own = B.CreateFreeze(B.Insert(Again));
  B.CreateCondBr(setsNoErrno(Own), Fill, Done);
  Result->addIncoming(Own, Miss);

  B.SetInsertPoint(Fill);
  Words.push_back(B.CreateBitCast(Own, Word));
  for (auto [N, Bits] : enumerate(Words))
    B.CreateStore(Bits, Field(N));
  finishWith(Own);
}

void MemoBuilder::run() {
  Table = createLocal(ArrayType::get(Word, P.bytes() * 8 / Word->getBitWidth()),
                      "froe.table");
  B.SetInsertPoint(P.Start->getTerminator());
  if (P.Key) {
    Counter = createLocal(B.getInt64Ty(), "froe.calls");
    B.CreateStore(B.getInt64(0), Counter);
  } else {
    clearTable();
  }
  BasicBlock *Before = Call.getParent();
  Done = Before->splitBasicBlock(&Call, "froe.memo.done");
  Before->getTerminator()->eraseFromParent();
  Result = PHINode::Create(Call.getType(), 0, "", Done->begin());
  B.SetInsertPoint(Before);
  B.SetCurrentDebugLocation(Call.getDebugLoc());
  if (P.Key)
    warmUp();
  lookUp();
  Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
}

void memo::apply(const Plan &P) { MemoBuilder(P).run(); }
