//===- Aggregates.cpp - Parts a tagged union's tag from its payload -------===//
//
//     v   = phi({sum, 0}, slow())          tag = phi(0, slow().tag)
//     tag = v.tag                    =>
//
// A small std::variant is returned as a struct, and where an inlined fast path
// meets a call, the phi is of that struct. Nothing sees a tag inside one.
//
// Refused: a struct that no path builds in place, one that is used whole, and
// one that comes straight from an invoke, whose edge has no room for code.
//
//===----------------------------------------------------------------------===//

#include "Remarks/Removals.h"
#include "Support/Compat.h"
#include "Support/Options.h"
#include "Unbox/Unbox.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace froe;

static constexpr unsigned MaxFields = 4;

static bool readsOnlyFields(User *U) {
  if (isa<FreezeInst>(U))
    return all_of(U->users(), readsOnlyFields);
  auto *Field = dyn_cast<ExtractValueInst>(U);
  return Field && Field->getNumIndices() == 1;
}

static bool isWorthSplitting(PHINode &Phi) {
  auto *Struct = dyn_cast<StructType>(Phi.getType());
  auto HasRoom = [&](Use &Incoming) {
    return Incoming != &Phi &&
           isa<BrInst, SwitchInst>(
               Phi.getIncomingBlock(Incoming)->getTerminator());
  };
  return Struct && Struct->getNumElements() <= MaxFields &&
         any_of(Phi.incoming_values(), IsaPred<InsertValueInst, Constant>) &&
         all_of(Phi.users(), readsOnlyFields) &&
         all_of(Phi.incoming_values(), HasRoom);
}

static void replaceWithFields(Instruction &Whole, ArrayRef<Value *> Fields) {
  for (User *U : make_early_inc_range(Whole.users())) {
    if (auto *Read = dyn_cast<ExtractValueInst>(U)) {
      Read->replaceAllUsesWith(Fields[Read->getIndices().front()]);
      Read->eraseFromParent();
      continue;
    }
    IRBuilder<> B(cast<FreezeInst>(U));
    SmallVector<Value *, MaxFields> Frozen;
    for (Value *Field : Fields)
      Frozen.push_back(B.CreateFreeze(Field));
    replaceWithFields(*cast<FreezeInst>(U), Frozen);
  }
  Whole.eraseFromParent();
}

static void split(PHINode &Phi) {
  SmallVector<Value *, MaxFields> Fields;
  for (auto [N, Ty] : enumerate(Phi.getType()->subtypes())) {
    PHINode *Field = PHINode::Create(Ty, Phi.getNumIncomingValues(),
                                     Phi.getName(), Phi.getIterator());
    Fields.push_back(Field);
    for (BasicBlock *From : Phi.blocks()) {
      IRBuilder<> B(From->getTerminator());
      Field->addIncoming(
          is_contained(Field->blocks(), From)
              ? Field->getIncomingValueForBlock(From)
              : B.CreateExtractValue(Phi.getIncomingValueForBlock(From), N),
          From);
    }
  }
  replaceWithFields(Phi, Fields);
}

bool froe::splitAggregates(Function &F, FunctionAnalysisManager &AM) {
  if (!options().Carried)
    return false;
  bool Changed = false;
  // Backwards, since splitting one phi leaves only field reads of its inputs.
  for (Loop *L : AM.getResult<LoopAnalysis>(F))
    for (BasicBlock *BB : reverse(L->blocks()))
      for (PHINode &Phi : make_early_inc_range(BB->phis()))
        if (isWorthSplitting(Phi) && shouldTransform()) {
          remarkOnRemoval(AM, "Unboxed", "a struct's fields are kept apart",
                          "struct", &Phi);
          split(Phi);
          Changed = true;
        }
  return Changed;
}
