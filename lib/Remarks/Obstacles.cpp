//===- Obstacles.cpp - What keeps a loop scalar ---------------------------===//
//
// The vectorizer speaks of IR: "value that could not be identified as reduction
// is used outside the loop". This puts its questions to the same analyses, and
// answers in the source's terms:
//
//     sum += a[i] * b[i]        an ordered sum
//     a[i] = a[i - 3] * k       a dependence
//     out[i] = table[in[i]]     a gather
//
// What forbids vectors comes first. What only makes them costly is said only if
// nothing forbids them, and the report shows none of it for a loop that the
// vectorizer then takes.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Reloads.h"
#include "Remarks/DebugNames.h"
#include "Remarks/Loops.h"
#include "Remarks/SourceTerms.h"
#include "Support/Compat.h"
#include "Support/SymbolNames.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/IVDescriptors.h"
#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LCSSA.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace froe;

static constexpr size_t MaxOfAKind = 2, MaxSlice = 64;
/// The vectorizer leaves a loop that is shorter than this.
static constexpr unsigned FewTrips = 16;

namespace {
struct Obstacle {
  StringRef Kind;
  std::string Message;
  DebugLoc Where;
};

class Finder {
public:
  Finder(Loop &L, FunctionAnalysisManager &AM)
      : L(L), F(*L.getHeader()->getParent()), AM(AM),
        SE(AM.getResult<ScalarEvolutionAnalysis>(F)),
        DT(AM.getResult<DominatorTreeAnalysis>(F)), PSE(SE, L) {}
  std::vector<Obstacle> run();

private:
  void add(StringRef Kind, const std::string &Message, const Instruction &At);
  void checkCall(CallBase &Call);
  void checkCarried(PHINode &Phi);
  void checkExits();
  void checkMemory();
  void checkAddress(Instruction &Access, bool IsForbidden);
  void checkCost(Instruction &I);
  LoadInst *loadBehind(Value *V) const;

  Loop &L;
  Function &F;
  FunctionAnalysisManager &AM;
  ScalarEvolution &SE;
  DominatorTree &DT;
  PredicatedScalarEvolution PSE;
  SmallVector<Instruction *> Body;
  std::vector<Obstacle> Found;
};
} // namespace

static std::string placeOf(const Instruction &Access) {
  const Value *Pointer = getLoadStorePointerOperand(&Access);
  std::string Place = describeLocation(Pointer);
  if (!isVague(describeBuffer(Pointer)))
    return "`" + Place + "`";
  return isa<StoreInst>(Access) ? "a store" : "a load";
}

void Finder::add(StringRef Kind, const std::string &Message,
                 const Instruction &At) {
  if (std::ranges::count(Found, Kind, &Obstacle::Kind) <
          ptrdiff_t(MaxOfAKind) &&
      !std::ranges::count(Found, Message, &Obstacle::Message))
    Found.push_back({Kind, Message, outsideLibrary(At.getDebugLoc())});
}

void Finder::checkCall(CallBase &Call) {
  auto &TLI = AM.getResult<TargetLibraryAnalysis>(F);
  const Function *Callee = Call.getCalledFunction();
  if (isAssumeLikeIntrinsic(&Call) || isa<WithOverflowInst>(Call) ||
      (isa<CallInst>(Call) &&
       (getVectorIntrinsicIDForCall(cast<CallInst>(&Call), &TLI) ||
        (Callee && TLI.isFunctionVectorizable(Callee->getName())))))
    return;
  // A scan hides a pointer from LLVM behind assembly that is empty.
  if (auto *Assembly = dyn_cast<InlineAsm>(Call.getCalledOperand());
      Assembly && Assembly->getAsmString().empty() && !L.isInnermost())
    return;
  if (!Callee)
    return add("call",
               Call.isInlineAsm() ? "the loop holds inline assembly"
                                  : "the loop calls through a pointer",
               Call);
  if (isa<MemIntrinsic>(Call))
    return add("call",
               isa<MemSetInst>(Call) ? "the loop fills a block of memory"
                                     : "the loop copies a block of memory",
               Call);
  StringRef Symbol = Callee->getName();
  bool SetsErrno = is_contained({"sqrt", "sqrtf"}, Symbol);
  add("call",
      "the loop calls `" + plainName(Symbol) + "`" +
          (SetsErrno ? ", which sets `errno` unless -fno-math-errno is given"
                     : ""),
      Call);
}

void Finder::checkCarried(PHINode &Phi) {
  auto *Next =
      dyn_cast<Instruction>(Phi.getIncomingValueForBlock(L.getLoopLatch()));
  RecurrenceDescriptor Reduction;
  InductionDescriptor Induction;
  Instruction *Ordered = nullptr;
  if (RecurrenceDescriptor::isReductionPHI(&Phi, &L, Reduction, nullptr,
                                           nullptr, &DT, &SE))
    Ordered = Reduction.getExactFPMathInst();
  else if (InductionDescriptor::isInductionPHI(&Phi, &L, PSE, Induction,
                                               /*Assume=*/true))
    Ordered = Induction.getExactFPMathInst();
  else if (Next && !RecurrenceDescriptor::isFixedOrderRecurrence(&Phi, &L, &DT))
    Ordered = Next;
  if (!Ordered)
    return;

  std::string Name = describe(&Phi);
  Name = isVague(Name) ? "" : "`" + Name + "`";
  bool IsSum = Reduction.hasExactFPMath() || Induction.getExactFPMathInst();
  if (IsSum)
    return add("ordered sum",
               (Name.empty() ? "a total" : Name) +
                   " is built up in floating point, which must keep its order",
               *Ordered);
  if (Name.empty())
    for (User *U : Next->users())
      if (auto *Store = dyn_cast<StoreInst>(U);
          Store && L.contains(Store) && Store->getValueOperand() == Next)
        return add("dependence",
                   "each iteration needs what the one before stored to " +
                       placeOf(*Store),
                   *Store);
  // A phi of loads is only a load, which checkMemory() speaks of.
  if (!findReload(&Phi))
    add("dependence",
        "each iteration needs " +
            (Name.empty() ? "a result of" : Name + " from") + " the one before",
        *Next);
}

/// A load in the loop that \p V is computed from; a moving one, if there is
/// one.
LoadInst *Finder::loadBehind(Value *V) const {
  SmallSetVector<Value *, 16> Slice;
  Slice.insert(V);
  LoadInst *Fixed = nullptr;
  for (size_t N = 0; N < Slice.size() && N < MaxSlice; ++N) {
    auto *I = dyn_cast<Instruction>(Slice[N]);
    if (!I || !L.contains(I) ||
        (isa<PHINode>(I) && I->getParent() == L.getHeader() && !findReload(I)))
      continue;
    auto *Load = dyn_cast<LoadInst>(I);
    if (Load && !L.isLoopInvariant(Load->getPointerOperand()))
      return Load;
    Fixed = Load ? Load : Fixed;
    insertRange(Slice, I->operand_values());
  }
  return Fixed;
}

void Finder::checkExits() {
  SmallVector<BasicBlock *> Exiting;
  L.getExitingBlocks(Exiting);
  for (BasicBlock *BB : Exiting) {
    Instruction &Test = *BB->getTerminator();
    if (!isa<BrInst, SwitchInst>(Test) ||
        !isa<SCEVCouldNotCompute>(vectorizerExitCount(SE, L, BB)))
      continue;
    add("exit",
        describeTest(Test) + " may end the loop, and when it will is not known "
                             "in advance",
        Test);
  }
}

/// Speaks of an address that does not move in even steps.
void Finder::checkAddress(Instruction &Access, bool IsForbidden) {
  Value *Pointer = getLoadStorePointerOperand(&Access);
  if (SE.isLoopInvariant(SE.getSCEV(Pointer), &L))
    return;
  if (const SCEVAddRecExpr *Steps = PSE.getAsAddRec(Pointer)) {
    auto *Step = dyn_cast<SCEVConstant>(Steps->getStepRecurrence(SE));
    if (!IsForbidden &&
        (!Step || Step->getAPInt().abs().ugt(
                      F.getDataLayout()
                          .getTypeAllocSize(getLoadStoreType(&Access))
                          .getKnownMinValue())))
      add("stride",
          placeOf(Access) + " skips memory from one iteration to the next",
          Access);
    return;
  }
  LoadInst *Source = loadBehind(Pointer);
  if (Source && L.isLoopInvariant(Source->getPointerOperand()))
    return add("reload",
               placeOf(*Source) +
                   " is loaded on each iteration, and an address "
                   "depends on it",
               *Source);
  bool IsStore = isa<StoreInst>(Access);
  add(IsStore ? "scatter" : "gather",
      placeOf(Access) + (IsStore ? " goes to" : " comes from") +
          (Source ? " an address that depends on data"
                  : " an address that does not move in even steps"),
      Access);
}

void Finder::checkMemory() {
  const LoopAccessInfo &Info = AM.getResult<LoopAccessAnalysis>(F).getInfo(L);
  auto Accesses = make_filter_range(Body, IsaPred<LoadInst, StoreInst>);
  if (Info.canVectorizeMemory() &&
      !Info.hasLoadStoreDependenceInvolvingLoopInvariantAddress())
    return;
  using Dependence = MemoryDepChecker::Dependence;
  const MemoryDepChecker &Checker = Info.getDepChecker();
  if (auto *All = Checker.getDependences())
    for (const Dependence &D : *All) {
      if (Dependence::isSafeForVectorization(D.Type) ==
              MemoryDepChecker::VectorizationSafetyStatus::Safe ||
          D.Type == Dependence::IndirectUnsafe)
        continue;
      Instruction *Store = D.getDestination(Checker),
                  *Other = D.getSource(Checker);
      if (!isa<StoreInst>(Store))
        std::swap(Store, Other);
      if (placeOf(*Store) != placeOf(*Other))
        add("dependence",
            "what one iteration writes as " + placeOf(*Store) + ", another " +
                (D.Type == Dependence::Unknown ? "may use" : "uses") + " as " +
                placeOf(*Other),
            *Store);
    }
  for (Instruction *I : Accesses)
    if (isa<StoreInst>(I) && L.isLoopInvariant(getPointerOperand(I)) &&
        any_of(Accesses, [&](Instruction *Other) {
          return isa<LoadInst>(Other) &&
                 getPointerOperand(Other) == getPointerOperand(I);
        }))
      add("dependence", placeOf(*I) + " is updated in memory", *I);
  // Without bounds on an address, nothing can be told apart from it.
  for (Instruction *I : Accesses)
    checkAddress(*I, /*IsForbidden=*/true);
}

void Finder::checkCost(Instruction &I) {
  if (isa<LoadInst, StoreInst>(I))
    checkAddress(I, /*IsForbidden=*/false);
  if (isa<LoadInst, StoreInst>(I) &&
      !DT.dominates(I.getParent(), L.getLoopLatch()))
    add("branch", placeOf(I) + " is accessed in only some iterations", I);
  if (I.isIntDivRem() && !isa<Constant>(I.getOperand(1)))
    add("division", "integers are divided by a variable", I);
  if (isa<SwitchInst>(I))
    add("branch", describeTest(I) + " has several ways", I);
  if (auto *Call = dyn_cast<IntrinsicInst>(&I);
      Call && is_contained({Intrinsic::sin, Intrinsic::cos, Intrinsic::tan,
                            Intrinsic::exp, Intrinsic::exp2, Intrinsic::log,
                            Intrinsic::log2, Intrinsic::log10, Intrinsic::pow},
                           Call->getIntrinsicID()))
    add("call",
        "the loop calls `" +
            Call->getCalledFunction()
                ->getName()
                .split('.')
                .second.split('.')
                .first.str() +
            "`",
        I);
}

std::vector<Obstacle> Finder::run() {
  for (BasicBlock *BB : L.blocks())
    if (AM.getResult<LoopAnalysis>(F).getLoopFor(BB) == &L)
      append_range(Body, make_pointer_range(*BB));
  if (!L.isInnermost())
    Found.push_back({"nest", "the loop holds another", DebugLoc()});
  for (Instruction *I : Body) {
    if (I->getType()->isVectorTy() && L.isInnermost())
      return {{"vectors", "the loop works on vectors already", DebugLoc()}};
    if (auto *Call = dyn_cast<CallBase>(I))
      checkCall(*Call);
    else if (I->isVolatile() || I->isAtomic())
      add("atomic", "the loop has a volatile or atomic operation", *I);
  }
  bool HasOpaque = !Found.empty();
  for (PHINode &Phi : L.getHeader()->phis())
    checkCarried(Phi);
  size_t Before = Found.size();
  checkExits();
  // LLVM does not look at the memory of a loop with calls or with no count.
  if (!HasOpaque && Found.size() == Before)
    checkMemory();
  else
    for (Instruction *I : make_filter_range(Body, IsaPred<LoadInst, StoreInst>))
      if (LoadInst *Source = loadBehind(getPointerOperand(I));
          Source && !L.isLoopInvariant(Source->getPointerOperand()))
        checkAddress(*I, /*IsForbidden=*/true);
  if (!Found.empty())
    return Found;

  if (unsigned Most = SE.getSmallConstantMaxTripCount(&L);
      Most && Most < FewTrips)
    return {{"short",
             "the loop runs at most " + std::to_string(Most) + " times",
             DebugLoc()}};
  for (Instruction *I : Body)
    checkCost(*I);
  return Found;
}

PreservedAnalyses ObstaclesPass::run(Function &F, FunctionAnalysisManager &AM) {
  if (!OptimizationRemarkEmitter::allowExtraAnalysis(F, "froe"))
    return PreservedAnalyses::all();
  FunctionPassManager Canonical;
  Canonical.addPass(LoopSimplifyPass());
  Canonical.addPass(LCSSAPass());
  PreservedAnalyses Preserved = Canonical.run(F, AM);

  // Of the copies of a loop, the steady one has lost the most obstacles.
  MapVector<std::pair<const DILocation *, unsigned>,
            std::pair<Loop *, std::vector<Obstacle>>>
      Best;
  for (Loop *L : AM.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    if (!L->isLoopSimplifyForm() || !L->getStartLoc())
      continue;
    std::vector<Obstacle> Own = Finder(*L, AM).run();
    auto [Entry, IsNew] =
        Best.try_emplace({L->getStartLoc(), L->isInnermost()}, L, Own);
    if (Own.size() < Entry->second.second.size())
      Entry->second = {L, Own};
  }
  for (const auto &[L, Obstacles] : make_second_range(Best))
    for (const Obstacle &Own : Obstacles) {
      ore::NV Kind("Kind", Own.Kind);
      Kind.Loc = Own.Where;
      AM.getResult<OptimizationRemarkEmitterAnalysis>(F).emit(
          OptimizationRemarkAnalysis(
              "froe", L->isInnermost() ? "Obstacle" : "OuterObstacle",
              L->getStartLoc(), L->getHeader())
          << Own.Message << ore::setExtraArgs() << Kind);
    }
  return Preserved;
}
