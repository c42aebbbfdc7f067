//===- Marks.cpp - What one transform tells the next ----------------------===//

#include "Utils/Marks.h"

#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;

bool froe::hasPieces(const Loop &L) {
  return any_of(L.getLoopsInPreorder(), [](const Loop *Own) {
    return findOptionMDForLoop(Own, PieceMark);
  });
}

void froe::markLoop(Instruction &Latch, MDNode *Original,
                    ArrayRef<StringRef> Marks) {
  LLVMContext &Context = Latch.getContext();
  SmallVector<MDNode *> Added;
  for (StringRef Name : Marks)
    Added.push_back(MDNode::get(Context, MDString::get(Context, Name)));
  Latch.setMetadata(LLVMContext::MD_loop, makePostTransformationMetadata(
                                              Context, Original, Marks, Added));
}

bool froe::mayRunLong(const Loop &L) {
  return !findOptionMDForLoop(&L, ShortMark) &&
         (!findOptionMDForLoop(&L, PieceMark) ||
          findOptionMDForLoop(&L, SteadyLoopMark));
}
