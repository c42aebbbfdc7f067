//===- Accessors.cpp - Brings checked accessors into their loops ----------===//

#include "Accessors/Accessors.h"

#include "Analysis/Effects.h"
#include "Pipeline.h"
#include "Support/Compat.h"
#include "Support/LoopLocations.h"
#include "Support/Options.h"
#include "Utils/Dereferenceable.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

#include <map>

using namespace llvm;
using namespace froe;

static constexpr unsigned MaxAccessorSize = 60, MaxNesting = 3;

namespace {

struct Accessor {
  /// The blocks from which it can still return.
  df_iterator_default_set<BasicBlock *> Returning;
  /// Of those blocks, with the accessors that they call.
  unsigned Size = 0;
  /// The copy to inline, made on first use.
  Function *FastPaths = nullptr;
};

class AccessorInliner {
public:
  explicit AccessorInliner(FunctionAnalysisManager &AM) : AM(AM) {}
  bool run(Function &F);
  void eraseCopies();

private:
  Accessor *accessorOf(CallBase &Call, unsigned Nesting = 0);
  std::optional<Accessor> analyze(Function &F, unsigned Nesting);
  SmallVector<CallBase *> plan(Loop &L, unsigned &Budget);
  Function *fastPathsOf(Function &F, Accessor &A);
  void expand(CallBase &Call);

  FunctionAnalysisManager &AM;
  std::map<Function *, std::optional<Accessor>> Known;
};

} // namespace

static bool isRealCall(const Instruction &I) {
  return isa<CallBase>(I) && !isa<IntrinsicInst>(I);
}

/// Whether \p U lets the address of a local matter, which differs between an
/// inlined copy and a call.
static bool observesFrame(const Use &U) {
  const Value *Object = getUnderlyingObject(U, MaxAccessorSize);
  auto *Parameter = dyn_cast<Argument>(Object);
  if (!isa<AllocaInst>(Object) &&
      !(Parameter && Parameter->hasPassPointeeByValueCopyAttr()))
    return false;
  return isa<PHINode, SelectInst>(U.getUser()) ||
         classifyUse(U, Object).Observes;
}

/// Whether \p I gives the same result inlined as in a call of the accessor.
/// Floats may only be moved: inlining can fuse, fold or widen their arithmetic.
static bool isSameWhenInlined(const Instruction &I) {
  auto IsFloat = [](const Value *V) {
    return V->getType()->isFPOrFPVectorTy();
  };
  if (I.isAtomic() || any_of(I.operands(), observesFrame))
    return false;
  if (isRealCall(I) || I.getType()->isVoidTy())
    return true;
  return isRepeatable(I) &&
         (isa<LoadInst, PHINode, SelectInst, InsertValueInst, ExtractValueInst>(
              I) ||
          (!IsFloat(&I) && none_of(I.operand_values(), IsFloat)));
}

std::optional<Accessor> AccessorInliner::analyze(Function &F,
                                                 unsigned Nesting) {
  Accessor A;
  for (BasicBlock &BB : F)
    if (isa<ReturnInst>(BB.getTerminator()))
      for ([[maybe_unused]] BasicBlock *Earlier :
           inverse_depth_first_ext(&BB, A.Returning))
        ;
  bool Fails = A.Returning.size() < F.size();
  if (!A.Returning.contains(&F.getEntryBlock()))
    return std::nullopt;
  for (BasicBlock &BB : F) {
    if (!A.Returning.contains(&BB))
      continue;
    if (!isa<BrInst, ReturnInst>(BB.getTerminator()))
      return std::nullopt;
    for (Instruction &I : BB) {
      auto *Hint = dyn_cast<IntrinsicInst>(&I);
      auto *Store = dyn_cast<StoreInst>(&I);
      if (!isSameWhenInlined(I))
        return std::nullopt;
      if (isa<AllocaInst>(I) || (Hint && Hint->isAssumeLikeIntrinsic()))
        continue;
      if (isRealCall(I)) {
        Accessor *Inner = accessorOf(cast<CallBase>(I), Nesting + 1);
        if (!Inner)
          return std::nullopt;
        A.Size += Inner->Size;
        Fails = true;
      } else if (I.mayHaveSideEffects() &&
                 !(Store && Store->isSimple() &&
                   isa<AllocaInst>(
                       getUnderlyingObject(Store->getPointerOperand())))) {
        return std::nullopt;
      }
      if (++A.Size > MaxAccessorSize)
        return std::nullopt;
    }
  }
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(F, BackEdges);
  auto IsOnFastPath = [&](auto Edge) {
    return A.Returning.contains(const_cast<BasicBlock *>(Edge.first));
  };
  if (!Fails || any_of(BackEdges, IsOnFastPath) ||
      !isInlineViable(F).isSuccess())
    return std::nullopt;
  return A;
}

Accessor *AccessorInliner::accessorOf(CallBase &Call, unsigned Nesting) {
  Function *Callee = Call.getCalledFunction(), &Caller = *Call.getFunction();
  if (!Callee || Callee->isDeclaration() || Callee->isInterposable() ||
      Callee->isVarArg() || Call.isNoInline() || Call.isMustTailCall() ||
      Call.hasOperandBundles() || isOffLimits(*Callee) ||
      Nesting > MaxNesting ||
      Call.getCallingConv() != Callee->getCallingConv() ||
      !AttributeFuncs::areInlineCompatible(Caller, *Callee) ||
      !AM.getResult<TargetIRAnalysis>(Caller).areInlineCompatible(&Caller,
                                                                  Callee))
    return nullptr;
  // The empty entry also ends a recursion.
  auto [At, Added] = Known.try_emplace(Callee);
  if (Added)
    At->second = analyze(*Callee, Nesting);
  return At->second ? &*At->second : nullptr;
}

Function *AccessorInliner::fastPathsOf(Function &F, Accessor &A) {
  if (A.FastPaths)
    return A.FastPaths;
  auto PrivateCopy = [&](ValueToValueMapTy &Map) {
    Function *Copy = CloneFunction(&F, Map);
    Copy->setLinkage(GlobalValue::InternalLinkage);
    return Copy;
  };
  // The linker may pick an inline function that was built without its checks.
  ValueToValueMapTy Unused, Map;
  Function *Whole = F.hasExactDefinition() ? &F : PrivateCopy(Unused);
  A.FastPaths = PrivateCopy(Map);

  IRBuilder<> B(BasicBlock::Create(F.getContext(), "failing", A.FastPaths));
  CallInst *Again = B.CreateCall(
      Whole, SmallVector<Value *>(make_pointer_range(A.FastPaths->args())));
  Again->setCallingConv(F.getCallingConv());
  Again->setAttributes(F.getAttributes().removeFnAttributes(F.getContext()));
  Again->addFnAttr(Attribute::Cold);
  Again->setIsNoInline();
  if (DISubprogram *Scope = A.FastPaths->getSubprogram())
    Again->setDebugLoc(
        DILocation::get(F.getContext(), Scope->getLine(), 0, Scope));
  B.CreateUnreachable();

  for (BasicBlock &BB : F)
    for (BasicBlock *Next : successors(&BB))
      if (A.Returning.contains(&BB) && !A.Returning.contains(Next)) {
        auto *From = cast<BasicBlock>(Map[&BB]),
             *To = cast<BasicBlock>(Map[Next]);
        To->removePredecessor(From);
        From->getTerminator()->replaceSuccessorWith(To, B.GetInsertBlock());
      }
  removeUnreachableBlocks(*A.FastPaths);
  return A.FastPaths;
}

void AccessorInliner::expand(CallBase &Call) {
  Function &Callee = *Call.getCalledFunction();
  Call.setCalledFunction(fastPathsOf(Callee, *Known.at(&Callee)));
  InlineFunctionInfo Info;
  if (!InlineFunction(Call, Info, /*MergeAttributes=*/true).isSuccess())
    return Call.setCalledFunction(&Callee);
  for (CallBase *Inner : Info.InlinedCallSites)
    if (accessorOf(*Inner))
      expand(*Inner);
}

SmallVector<CallBase *> AccessorInliner::plan(Loop &L, unsigned &Budget) {
  SmallVector<CallBase *> Calls;
  unsigned Size = 0;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : make_filter_range(*BB, isRealCall)) {
      Accessor *A = accessorOf(cast<CallBase>(I));
      if (!A)
        return {};
      Size += A->Size;
      Calls.push_back(cast<CallBase>(&I));
    }
  if (Calls.empty() || Size > Budget || !shouldTransform())
    return {};
  Budget -= Size;
  return Calls;
}

bool AccessorInliner::run(Function &F) {
  SmallVector<CallBase *> Calls;
  SmallSetVector<std::pair<Value *, BasicBlock *>, 8> Objects;
  unsigned Budget = options().Growth;
  for (Loop *L : AM.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    if (!L->isInnermost())
      continue;
    SmallVector<CallBase *> Own = plan(*L, Budget);
    if (Own.empty())
      continue;
    AM.getResult<OptimizationRemarkEmitterAnalysis>(F).emit([&] {
      return OptimizationRemark("froe", "Accessors", DebugLoc(positionOf(*L)),
                                L->getHeader())
             << "the checks of " << std::to_string(Own.size())
             << (Own.size() == 1 ? " call were" : " calls were")
             << " brought into the loop";
    });
    append_range(Calls, Own);
    for (CallBase *Call : Own)
      for (Value *Argument : Call->args())
        if (Argument->getType()->isPointerTy())
          Objects.insert({Argument, L->getHeader()});
  }
  // Inlining replaces the calls, some of which are arguments of others.
  SmallVector<std::pair<WeakTrackingVH, BasicBlock *>> Tracked(Objects.begin(),
                                                               Objects.end());
  for (CallBase *Call : Calls)
    expand(*Call);
  // The accessors' loads can now be hoisted out of the conditions around them.
  for (auto &[Pointer, Header] : Tracked)
    if (Pointer)
      for_each(danglingObjects(Pointer, *Header), forgetDereferenceability);
  return !Calls.empty();
}

void AccessorInliner::eraseCopies() {
  for (auto &[Callee, A] : Known)
    if (A && A->FastPaths) {
      AM.clear(*A->FastPaths, A->FastPaths->getName());
      A->FastPaths->eraseFromParent();
    }
}

PreservedAnalyses AccessorsPass::run(Module &M, ModuleAnalysisManager &MAM) {
  if (!options().Guards)
    return PreservedAnalyses::all();
  auto &AM = MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  AccessorInliner Inliner(AM);
  SmallVector<Function *> Changed;
  for (Function *F : SmallVector<Function *>(make_pointer_range(M)))
    if (!F->isDeclaration() && !isOffLimits(*F) && Inliner.run(*F))
      Changed.push_back(F);
  Inliner.eraseCopies();
  for (Function *F : Changed)
    cleanUpAfterInlining(*F, AM);
  return Changed.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}
