//===- MemoPass.cpp - Math calls that repeat their arguments --------------===//
//
//     for (i = 0; i < n; i++)                 x = in[i] / 255.f;
//       out[i] = powf(in[i] / 255.f, g);  =>  e = &table[in[i]];
//                                             if (e->x != x)
//                                               *e = {x, powf(x, g)};
//                                             out[i] = e->result;
//
// An argument that comes from one byte has only 256 values, and one that the
// loop does not change has one. LLVM repeats the call, since it may set
// `errno`.
//
// Invariant: a call is skipped only if it has had the same arguments, bit for
// bit, and then gave a result that goes with no `errno`. No call is added.
//
// Refused: a loop with other calls, which might change the rounding mode; a
// function with a vector form; and tables that would take much of the stack.
//
//===----------------------------------------------------------------------===//

#include "Memo/MemoPass.h"

#include "Analysis/Effects.h"
#include "Analysis/LoopFacts.h"
#include "Memo/Plan.h"
#include "Remarks/Removals.h"
#include "Support/Compat.h"
#include "Support/Options.h"
#include "Utils/Cloning.h"
#include "Utils/Marks.h"
#include "Utils/TripCount.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace froe;

/// Clearing a table takes as long as tens of calls. Nearly every key has come
/// up after four times as many calls as there are keys.
static constexpr unsigned CallsToClear = 2 * memo::Keys,
                          CallsToRead = CallsToClear + 4 * memo::Keys;
static constexpr unsigned ForcedCallsToClear = 2, ForcedCallsToRead = 4;
static constexpr unsigned MaxBytesPerFunction = 16384,
                          MaxTablesPerFunction = 12;
/// A look-up saves about so much of the target's costs. A loop that LLVM would
/// vectorize around its calls must not have more other work than that.
static constexpr unsigned SavedPerCall = 40;
/// How far back an argument is traced.
static constexpr unsigned MaxDepth = 16;

/// Whether \p Call takes tens of cycles, and depends on its arguments alone.
static bool isSlowMath(const CallBase &Call, const TargetLibraryInfo &TLI) {
  static constexpr StringLiteral Slow[] = {
      "acos",  "acosh", "asin", "asinh", "atan",  "atan2", "atanh",
      "cbrt",  "cos",   "cosh", "erf",   "exp",   "exp10", "exp2",
      "expm1", "hypot", "log",  "log10", "log1p", "log2",  "pow",
      "sin",   "sinh",  "tan",  "tanh"};
  Function *Callee = Call.getCalledFunction();
  Type *Ty = Call.getType();
  if (!isa<CallInst>(Call) || !Callee || !Callee->isDeclaration() ||
      (!Ty->isFloatTy() && !Ty->isDoubleTy()) || Call.isStrictFP() ||
      Call.hasOperandBundles() || !touchesOnlyErrno(Call, TLI))
    return false;
  StringRef Name = Callee->getName();
  LibFunc Known;
  if (Name.consume_front("llvm."))
    Name = Name.split('.').first;
  else if (!TLI.getLibFunc(Call, Known) || !TLI.has(Known) ||
           (Ty->isFloatTy() && !Name.consume_back("f")))
    return false;
  return is_contained(Slow, Name);
}

static bool callsOnlyMath(const Loop &L, const TargetLibraryInfo &TLI) {
  auto IsOther = [&](const Instruction &I) {
    auto *Call = dyn_cast<CallBase>(&I);
    return Call && !isAssumeLikeIntrinsic(Call) && !isa<MemIntrinsic>(Call) &&
           (Call->isInlineAsm() || !touchesOnlyErrno(*Call, TLI));
  };
  return none_of(L.blocks(),
                 [&](BasicBlock *BB) { return any_of(*BB, IsOther); });
}

namespace {

/// Guesses what a value depends on, among the things that change in a loop.
class KeyFinder {
public:
  KeyFinder(const Loop &L, const TargetLibraryInfo &TLI) : L(L), TLI(TLI) {}

  /// One small integer; null for nothing at all; or else no answer.
  using Key = std::optional<Value *>;
  Key ofOperands(Instruction &I, unsigned Depth = 0);

private:
  Key of(Value *V, unsigned Depth);
  bool seemsInvariant(const LoadInst &Load) const;

  const Loop &L;
  const TargetLibraryInfo &TLI;
  DenseMap<Value *, Key> Known;
};

} // namespace

/// A parameter in a struct is loaded again after each store of a byte.
bool KeyFinder::seemsInvariant(const LoadInst &Load) const {
  const Value *Address = Load.getPointerOperand();
  auto IsWrite = [&](const Instruction &I) {
    return isa<StoreInst>(I) &&
           getUnderlyingObject(getLoadStorePointerOperand(&I)) ==
               getUnderlyingObject(Address);
  };
  return Load.isSimple() && L.isLoopInvariant(Address) &&
         none_of(L.blocks(),
                 [&](BasicBlock *BB) { return any_of(*BB, IsWrite); });
}

KeyFinder::Key KeyFinder::ofOperands(Instruction &I, unsigned Depth) {
  Value *Only = nullptr;
  for (Value *Operand : I.operand_values()) {
    Key Own = of(Operand, Depth + 1);
    if (!Own || (*Own && Only && *Own != Only))
      return std::nullopt;
    Only = Only ? Only : *Own;
  }
  return Only;
}

KeyFinder::Key KeyFinder::of(Value *V, unsigned Depth) {
  auto *Load = dyn_cast<LoadInst>(V);
  if (L.isLoopInvariant(V) || (Load && seemsInvariant(*Load)))
    return nullptr;
  if (auto At = Known.find(V); At != Known.end())
    return At->second;
  auto *I = cast<Instruction>(V);
  auto *Call = dyn_cast<CallInst>(I);
  Key Found;
  if (Depth < MaxDepth && (Call ? touchesOnlyErrno(*Call, TLI)
                                : isa<BinaryOperator, UnaryOperator, CastInst,
                                      CmpInst, SelectInst, FreezeInst>(I)))
    Found = ofOperands(*I, Depth);
  if (!Found && V->getType()->isIntegerTy() &&
      computeKnownBits(V, I->getDataLayout()).getMaxValue().ult(memo::Keys))
    Found = V;
  return Known[V] = Found;
}

/// Whether \p Scope may make as many calls as repay a table.
static bool mayRepay(const Loop &Scope, const Loop *Inner, const Analyses &A) {
  uint64_t Most = 1;
  for (; Scope.contains(Inner); Inner = Inner->getParentLoop()) {
    unsigned Trips = A.SE.getSmallConstantMaxTripCount(Inner);
    Most *= Trips ? Trips : UINT_MAX;
    if (Most >= CallsToRead)
      return true;
  }
  return false;
}

static bool losesByStayingScalar(Loop &L, const Analyses &A) {
  InstructionCost Balance = 0;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (auto *Call = dyn_cast<CallInst>(&I); Call && isSlowMath(*Call, A.TLI))
        Balance += SavedPerCall;
      else
        Balance -= A.TTI.getInstructionCost(
            &I, TargetTransformInfo::TCK_RecipThroughput);
  return Balance < 0 && isVectorizable(L, A);
}

static std::optional<memo::Plan> planMemo(CallInst &Call, const Analyses &A) {
  Loop *Inner = A.LI.getLoopFor(Call.getParent()), *Scope = nullptr;
  if (!Inner || !isSlowMath(Call, A.TLI) || !mayRunLong(*Inner) ||
      A.TLI.isFunctionVectorizable(Call.getCalledFunction()->getName()))
    return std::nullopt;
  // One entry serves for an inner loop, whatever changes around it.
  KeyFinder::Key Key = KeyFinder(*Inner, A.TLI).ofOperands(Call);
  for (Loop *L = Inner; Key && L && callsOnlyMath(*L, A.TLI) &&
                        KeyFinder(*L, A.TLI).ofOperands(Call) == Key;
       L = L->getParentLoop())
    if (L->getLoopPreheader())
      Scope = L;
  if (!Scope || (!options().Force && ((*Key && !mayRepay(*Scope, Inner, A)) ||
                                      losesByStayingScalar(*Inner, A))))
    return std::nullopt;
  memo::Plan P{&Call, Scope->getLoopPreheader()};
  for (auto [Index, Argument] : enumerate(Call.args()))
    if (!Scope->isLoopInvariant(Argument))
      P.Compared.push_back(Index);
  P.Key = *Key;
  P.CallsToClear = options().Force ? ForcedCallsToClear : CallsToClear;
  P.CallsToRead = options().Force ? ForcedCallsToRead : CallsToRead;
  return P;
}

/// Where a table lasts for one loop with a count, a short run takes an
/// unchanged copy. One that is certain to be long starts the table at once.
static void bypassShortLoops(MutableArrayRef<memo::Plan> Plans,
                             const Analyses &A) {
  MapVector<Loop *, Value *> Tests;
  for (memo::Plan &P : Plans) {
    Loop &L = *A.LI.getLoopFor(P.Call->getParent());
    const SCEV *Last = A.SE.getSymbolicMaxBackedgeTakenCount(&L);
    if (!P.Key || P.Start != L.getLoopPreheader() || !L.isInnermost() ||
        !L.isLoopSimplifyForm() || !isa<BrInst>(P.Start->getTerminator()) ||
        sizeOf(L) > options().Growth || !mayClone(L) ||
        !canExpandLast(L, Last, A.SE))
      continue;
    if (IRBuilder<> B(P.Start->getTerminator()); !Tests.contains(&L))
      Tests[&L] =
          B.CreateICmpULT(expandLast(L, Last, A.SE), B.getInt64(P.CallsToRead));
    if (Last == A.SE.getBackedgeTakenCount(&L))
      P.CallsToRead -= std::exchange(P.CallsToClear, 1) - 1;
  }
  // SCEV is right only until the first copy is made.
  for (auto [L, IsShort] : Tests)
    bypassIfShort(*L, IsShort);
}

/// Whether the stack may hold many frames of \p F, each with its tables.
static bool mayRecurse(const Function &F, const TargetLibraryInfo &TLI) {
  auto MayCallBack = [&](const Instruction &I) {
    auto *Call = dyn_cast<CallBase>(&I);
    LibFunc Known;
    return Call && !isa<IntrinsicInst>(Call) && !Call->doesNotReturn() &&
           (!Call->doesNotAccessMemory() || F.doesNotAccessMemory()) &&
           !Call->hasFnAttr(Attribute::NoCallback) &&
           !Call->hasFnAttr(Attribute::NoRecurse) &&
           !Call->hasFnAttr(Attribute::AllocKind) &&
           (!TLI.getLibFunc(*Call, Known) || Known == LibFunc_qsort ||
            !Call->getCalledFunction()->isDeclaration());
  };
  return !F.doesNotRecurse() && any_of(instructions(F), MayCallBack);
}

bool froe::memoizeCalls(Function &F, FunctionAnalysisManager &AM) {
  if (!options().Reuse || F.hasFnAttribute(Attribute::StrictFP) ||
      F.getDataLayout().getPointerSizeInBits() != 64 ||
      F.getDataLayout().getAllocaAddrSpace())
    return false;
  Analyses A = analysesOf(F, AM);
  if (usesX87(F, A.TTI) || A.TTI.hasBranchDivergence(&F))
    return false;
  SmallVector<memo::Plan, 2> Plans;
  unsigned Bytes = 0;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    std::optional<memo::Plan> P = Call ? planMemo(*Call, A) : std::nullopt;
    if (!P || Bytes + P->bytes() > MaxBytesPerFunction ||
        (P->Key && mayRecurse(F, A.TLI)) ||
        isCold(*A.LI.getLoopFor(I.getParent()), AM) || !shouldTransform())
      continue;
    Bytes += P->bytes();
    remarkOnRemoval(AM, "Memo",
                    P->Key ? "a call's result is kept for each value of a byte"
                           : "a call's result is kept for later iterations",
                    "call", &I);
    Plans.push_back(std::move(*P));
    if (Plans.size() == MaxTablesPerFunction)
      break;
  }
  bypassShortLoops(Plans, A);
  for (const memo::Plan &P : Plans)
    memo::apply(P);
  return !Plans.empty();
}
