//===- Body.cpp - The instructions of a steady loop -----------------------===//

#include "Steady/Emit/Body.h"

#include "Support/Compat.h"
#include "Support/Options.h"
#include "Utils/Dereferenceable.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace froe;

Body::Body(const LoopPlan &Plans, const Plan &P, const BlockCopy &Copy,
           Expander &Code, Builder &Before, BasicBlock *Step,
           std::vector<AllocaInst *> &Temporaries)
    : Plans(Plans), P(P), Symbols(*Plans.Symbols), Copy(Copy), Code(Code),
      Before(Before), PreheaderEnd(&*Before.GetInsertPoint()), Step(Step) {
  BasicBlock *Header = Copy[Plans.L->getHeader()];
  Iteration = PHINode::Create(Before.getInt64Ty(), 2, "froe.k",
                              Header->getFirstNonPHIIt());
  Iteration->addIncoming(Before.getInt64(0), PreheaderEnd->getParent());
  Counters[Symbols.counterOf(*Plans.L)] = Iteration;

  Function &F = *Header->getParent();
  for (const Cell &C : P.Cells) {
    if (!C.IsWritten)
      continue;
    const Symbol &Content = Symbols[C.Content];
    Value *Initial = PoisonValue::get(Content.Ty);
    if (C.IsLoaded)
      Initial = Code.expand(Symbols.formOf(C.Content));
    else if (C.Record)
      Initial = Code.expand(
          Symbols.make({Symbol::State, Content.Ty, C.Record->Best}));
    Register &R = Registers.emplace_back(
        Register{C, Code.expand(Content.Operands[0]),
                 createTemporary(F, Content.Ty, Temporaries),
                 createTemporary(F, Before.getInt1Ty(), Temporaries), Initial});
    Before.CreateStore(Initial, R.Content);
    Before.CreateStore(Before.getFalse(), R.Dirty);
  }
}

Instruction *Body::copyOf(Value *Original) const {
  return cast<Instruction>(Copy[Original]);
}

Value *Body::advance(Builder &B) {
  Value *Next = B.Insert(BinaryOperator::CreateNUWAdd(Iteration, B.getInt64(1)),
                         "froe.k.next");
  cast<Instruction>(Next)->setHasNoSignedWrap();
  Iteration->addIncoming(Next, Step);
  return Next;
}

/// A cell that the iterations so far have not written must not be written now.
void Body::writeBack(Builder &B) const {
  if (options().Verify)
    return;
  for (const Register &R : Registers) {
    BasicBlock *From = B.GetInsertBlock();
    auto NewBlock = [&](StringRef Name) {
      return BasicBlock::Create(B.getContext(), Name, From->getParent(),
                                From->getNextNode());
    };
    BasicBlock *After = NewBlock("froe.written"),
               *Write = NewBlock("froe.write");
    Value *Last = B.CreateLoad(R.Content->getAllocatedType(), R.Content);
    B.CreateCondBr(R.C.Record ? B.CreateICmpNE(Last, R.Initial)
                              : B.CreateLoad(B.getInt1Ty(), R.Dirty),
                   Write, After);
    B.SetInsertPoint(Write);
    Align Weakest = Align(Value::MaximumAlignment);
    for (const Access &A : P.Memory.inCell(R.C.Content))
      Weakest = std::min(Weakest, getLoadStoreAlignment(A.Inst));
    B.CreateAlignedStore(Last, R.Address, Weakest);
    B.CreateBr(After);
    B.SetInsertPoint(After);
  }
}

void Body::noteDecision(Instruction &Branch, BasicBlock &Only) {
  if (!options().Verify || !P.Taken.contains(&Branch))
    return;
  IRBuilder<NoFolder> B(copyOf(&Branch));
  Value *Selector = Copy[Branch.getOperand(0)];
  Value *Agrees = B.getTrue();
  if (auto *Switch = dyn_cast<SwitchInst>(&Branch)) {
    bool IsDefault = Switch->getDefaultDest() == &Only;
    Agrees = B.getInt1(IsDefault);
    for (auto Case : Switch->cases())
      Agrees =
          B.CreateSelect(B.CreateICmpEQ(Selector, Case.getCaseValue()),
                         B.getInt1(Case.getCaseSuccessor() == &Only), Agrees);
  } else {
    Agrees =
        B.CreateSelect(Selector, B.getInt1(Branch.getSuccessor(0) == &Only),
                       B.getInt1(Branch.getSuccessor(1) == &Only));
  }
  Assertions.push_back(cast<Instruction>(B.CreateFreeze(Agrees)));
}

void Body::addInnerCounters() {
  for (Loop *Inner : Plans.L->getLoopsInPreorder()) {
    if (Inner == Plans.L || !Copy.has(Inner->getHeader()))
      continue;
    BasicBlock *Header = Copy[Inner->getHeader()];
    BasicBlock *Latch = Copy[Inner->getLoopLatch()];
    IRBuilder<> B(Header, Header->getFirstNonPHIIt());
    PHINode *Counter = B.CreatePHI(B.getInt64Ty(), 2, "froe.j");
    B.SetInsertPoint(Latch->getTerminator());
    Value *Next = B.CreateAdd(Counter, B.getInt64(1), "", true, true);
    for (BasicBlock *From : predecessors(Header))
      Counter->addIncoming(From == Latch ? Next : B.getInt64(0), From);
    Counters[Symbols.counterOf(*Inner)] = Counter;
  }
}

Value *Body::compute(const Form &F, Instruction *At, bool InBounds) {
  Form Start = F;
  Start.Sum = Symbols.start(F.Sum);
  Value *First = Code.expand(Start);
  if (Start.Sum == F.Sum)
    return First;
  Type *Ty = F.Ty->isPointerTy() ? Symbols.layout().getIndexType(F.Ty) : F.Ty;
  Builder B(At->getContext(), InstSimplifyFolder(Symbols.layout()));
  B.SetInsertPoint(isa<PHINode>(At) ? At->getParent()->getFirstInsertionPt()
                                    : At->getIterator());
  B.SetCurrentDebugLocation(At->getDebugLoc());
  Value *Gain = Constant::getNullValue(Ty);
  for (auto [Id, Counter] : Counters)
    if (F.Sum.mentions(Id))
      Gain = B.CreateAdd(
          Gain,
          B.CreateMul(B.CreateTrunc(Counter, Ty),
                      Code.expand(Symbols.integer(Ty, F.Sum.coefficient(Id))),
                      "", false, /*HasNSW=*/InBounds && Counters.size() == 1));
  if (!F.Ty->isPointerTy())
    return B.CreateAdd(First, Gain);
  return B.CreatePtrAdd(First, Gain, "",
                        InBounds ? GEPNoWrapFlags::inBounds()
                                 : GEPNoWrapFlags::none());
}

/// Emits in the preheader what part of a chain is on an early iteration.
Value *Body::valueAt(Value *Original, unsigned K) {
  auto *I = dyn_cast<Instruction>(Original);
  if (!I || !Plans.L->contains(I))
    return Original;
  if (auto At = P.ChainInvariants.find(I); At != P.ChainInvariants.end())
    return Code.expand(At->second);

  if (auto At = P.ChainLoads.find(I); At != P.ChainLoads.end()) {
    Form Address = At->second.Address;
    Address.Sum = Address.Sum.substitute(Counters.front().first, K);
    // A phi stands for loads at two places, which may be aligned differently.
    return Before.CreateAlignedLoad(I->getType(), Code.expand(Address),
                                    isa<PHINode>(I) ? Align(1)
                                                    : getLoadStoreAlignment(I));
  }
  if (Value *Known = EarlyValues.lookup({I, K}))
    return Known;
  Instruction *Early = I->clone();
  for (Use &Operand : Early->operands())
    Operand = valueAt(Operand, K);
  return EarlyValues[{I, K}] = Before.Insert(Early);
}

void Body::replace(Instruction *Own, Value *With) {
  if (!options().Verify) {
    Own->replaceAllUsesWith(With);
    Own->eraseFromParent();
    return;
  }
  Type *Ty = Own->getType();
  if (!Ty->isIntOrPtrTy() && !Ty->isFloatingPointTy())
    return;
  IRBuilder<NoFolder> B(Own->getParent(), *Own->getInsertionPointAfterDef());
  if (auto *Late = dyn_cast<Instruction>(With);
      Late && !isa<PHINode>(Late) && Late->getParent() == Own->getParent() &&
      Own->comesBefore(Late))
    B.SetInsertPoint(Late->getNextNode());
  Value *Same = Ty->isIntOrPtrTy() ? B.CreateICmpEQ(Own, With)
                                   : B.CreateFCmpUEQ(Own, With);
  Assertions.push_back(cast<Instruction>(B.CreateFreeze(Same)));
}

/// Adds a carried integer last, so that the next iteration waits for one
/// addition only: `(carried + a) - b` becomes `(a - b) + carried`.
static void shortenRecurrence(PHINode *Carried, Value *Source) {
  SmallVector<BinaryOperator *, 4> Path;
  for (Value *V = Carried; V != Source; V = Path.back()) {
    auto *Next =
        V->hasOneUse() ? dyn_cast<BinaryOperator>(V->user_back()) : nullptr;
    if (!Next ||
        (Next->getOpcode() != Instruction::Add &&
         (Next->getOpcode() != Instruction::Sub || Next->getOperand(0) != V)))
      return;
    Path.push_back(Next);
  }
  if (Path.size() < 2)
    return;
  for (BinaryOperator *Op : Path)
    Op->dropPoisonGeneratingFlags();
  Path.front()->replaceUsesOfWith(Carried,
                                  Constant::getNullValue(Carried->getType()));
  auto *Sum = BinaryOperator::CreateAdd(Source, Carried, "",
                                        std::next(Path.back()->getIterator()));
  Source->replaceAllUsesWith(Sum);
  Sum->setOperand(0, Source);
}

void Body::carryChains() {
  for (const Chain &C : P.Chains) {
    Value *Earlier = Copy[C.Source];
    for (unsigned K = C.Distance; K--;) {
      PHINode *Phi = PHINode::Create(C.Follower->getType(), 2, "froe.carried",
                                     Iteration->getIterator());
      Phi->addIncoming(valueAt(C.Follower, K), PreheaderEnd->getParent());
      Phi->addIncoming(Earlier, Step);
      Earlier = Phi;
    }
    replace(copyOf(C.Follower), Earlier);
    if (C.FromStore && C.Distance == 1)
      shortenRecurrence(cast<PHINode>(Earlier), Copy[C.Source]);
  }
}

void Body::promoteCells() {
  for (const Register &R : Registers)
    for (const Access &A : P.Memory.inCell(R.C.Content)) {
      Instruction *Own = copyOf(A.Inst);
      IRBuilder<> B(Own);
      Type *Ty = R.Content->getAllocatedType();
      if (A.IsStore) {
        Value *New = B.CreateBitCast(Own->getOperand(0), Ty);
        if (const std::optional<Extremum> &Record = R.C.Record) {
          B.SetInsertPoint(
              copyOf(Record->Ahead ? Record->Ahead : Record->Test));
          New = B.CreateBinaryIntrinsic(Record->Better, New,
                                        B.CreateLoad(Ty, R.Content));
        }
        B.CreateStore(New, R.Content);
        B.CreateStore(B.getTrue(), R.Dirty);
        if (!options().Verify)
          Own->eraseFromParent();
      } else if (!P.Replaced.contains(A.Inst)) {
        // The test must not see the record that it is about to set.
        if (const std::optional<Extremum> &Record = R.C.Record;
            Record && Record->Ahead &&
            A.Inst->getParent() == Record->Test->getParent())
          B.SetInsertPoint(copyOf(Record->Ahead));
        replace(Own,
                B.CreateBitCast(B.CreateLoad(Ty, R.Content), Own->getType()));
      }
    }
}

/// The new load has none of the marks that held only where the old one ran.
void Body::unmaskLoads() {
  Instruction *Top = &*Iteration->getParent()->getFirstInsertionPt();
  for (const Access &A : P.Memory.inMemory())
    if (P.Unmasked.contains(A.Inst))
      replace(copyOf(A.Inst),
              new LoadInst(A.Inst->getType(), compute(A.Address, Top, false),
                           "",
                           /*isVolatile=*/false, Align(1), Top->getIterator()));
  // This costs nothing, and keeps InstCombine from sinking the loads again.
  if (!P.Unmasked.empty())
    callIntrinsic(IRBuilder<>(Top), Intrinsic::sideeffect);
}

void Body::replaceAffineValues() {
  // An address that every iteration uses stays within its object.
  SmallPtrSet<Value *, 16> AlwaysUsed, Used;
  for (const Access &A : P.Memory.inMemory()) {
    Used.insert(A.Pointer);
    if (!A.Conditional)
      AlwaysUsed.insert(A.Pointer);
  }
  // Users go first, so that only the last of a run of affine values is built.
  for (auto &[Original, F] : reverse(P.Replaced)) {
    Instruction *Own = copyOf(Original);
    if (options().Verify) {
      // Other values may be poison where nothing comes to depend on them.
      if (isa<LoadInst>(Own) || AlwaysUsed.contains(Original) ||
          (Used.contains(Original) && Own->hasOneUse() &&
           Own->user_back()->getParent() == Own->getParent()))
        replace(Own, compute(F, Own, false));
    } else if (Own->use_empty()) {
      salvageDebugInfo(*Own);
      Own->eraseFromParent();
    } else {
      replace(Own, compute(F, Own, AlwaysUsed.contains(Original)));
    }
  }
}

void Body::emitAssertions() {
  for (Instruction *Holds : Assertions) {
    IRBuilder<NoFolder> B(Holds->getNextNode());
    Value *Fails = B.CreateNot(Holds);
    B.SetInsertPoint(SplitBlockAndInsertIfThen(Fails, B.GetInsertPoint(),
                                               /*Unreachable=*/true));
    callIntrinsic(B, Intrinsic::trap);
  }
}

void Body::simplify() {
  Before.SetInsertPoint(PreheaderEnd);
  addInnerCounters();
  for (auto [Select, Truth] : P.Picks) {
    auto *Own = cast<SelectInst>(copyOf(Select));
    if (!options().Verify) {
      Own->setCondition(Before.getInt1(Truth));
      continue;
    }
    IRBuilder<NoFolder> B(Own);
    Assertions.push_back(cast<Instruction>(
        B.CreateFreeze(B.CreateICmpEQ(Own->getCondition(), B.getInt1(Truth)))));
  }
  for_each(P.MayDangle, forgetDereferenceability);
  for (Instruction *Store : P.Untyped) {
    copyOf(Store)->setMetadata(LLVMContext::MD_tbaa, nullptr);
    copyOf(Store)->setMetadata(LLVMContext::MD_tbaa_struct, nullptr);
  }
  unmaskLoads();
  carryChains();
  promoteCells();
  replaceAffineValues();
  emitAssertions();
}
