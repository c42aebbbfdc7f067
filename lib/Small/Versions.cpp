//===- Versions.cpp - A copy of a nest for each likely value --------------===//
//
//     for (p = 0; p < n; p++)
//       for (c = 0; c < channels; c++) out[p*channels + c] *= gain[p];
//
// becomes a `switch (channels)` between the original and copies in which it is
// 1, 2, 3 and 4. There the inner loop unrolls, and the loop around it is one
// that the other transforms and LLVM's vectorizer can take.
//
// The invariant: a copy differs from the original only in that the subject, and
// what was computed from it before the nest, have the values that they do have.
//
// Refused are nests with calls, and those whose unrolled copies would exceed
// the growth budget.
//
//===----------------------------------------------------------------------===//

#include "Remarks/SourceTerms.h"
#include "Small/Guesses.h"
#include "Small/Small.h"
#include "Support/Compat.h"
#include "Support/Options.h"
#include "Utils/Cloning.h"
#include "Utils/Marks.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace froe;

/// On a loop that has versions, and on all the loops of those.
static constexpr StringLiteral VersionedMark = "froe.versioned";
/// A larger loop has little overhead to lose, and LLVM would not unroll it.
static constexpr unsigned MaxLoopSize = 200;
static constexpr unsigned MaxDerivationDepth = 8;

namespace {

struct VersionPlan {
  /// The loop that the guess is about, and the nest that is copied for it.
  Loop *L, *Nest;
  SmallGuess Guess;
  /// The arrays that live only inside the nest. A copy gets its own, so that it
  /// can keep them in registers.
  SmallVector<AllocaInst *, 1> Locals = {};
  unsigned SizeAdded = 0;
};

/// Computes values from before the nest again, for one value of the subject.
class Deriver {
public:
  Deriver(Value *Subject, Constant *Known, Instruction *Before)
      : Before(Before), Derived{{Subject, Known}} {}
  void replace(Value *Old, Value *New) { Derived[Old] = New; }
  Value *derive(Value *V, unsigned Depth = 0);

private:
  Instruction *Before;
  DenseMap<Value *, Value *> Derived;
};

} // namespace

Value *Deriver::derive(Value *V, unsigned Depth) {
  if (Value *Known = Derived.lookup(V))
    return Known;
  auto *I = dyn_cast<Instruction>(V);
  // The original has run already, with the same operands, so this cannot trap.
  if (!I || Depth > MaxDerivationDepth || !I->getType()->isIntOrPtrTy() ||
      !isa<BinaryOperator, CastInst, ICmpInst, SelectInst, GetElementPtrInst,
           MinMaxIntrinsic>(I))
    return V;
  SmallVector<Value *, 4> Operands;
  for (Value *Operand : I->operand_values())
    Operands.push_back(derive(Operand, Depth + 1));
  if (equal(Operands, I->operand_values()))
    return Derived[V] = V;
  Instruction *Own = I->clone();
  for (auto [Index, Operand] : enumerate(Operands))
    Own->setOperand(Index, Operand);
  Own->insertBefore(Before->getIterator());
  return Derived[V] = Own;
}

static SmallVector<AllocaInst *, 1> findLocals(const Loop &Nest,
                                               const DominatorTree &DT) {
  SmallVector<AllocaInst *, 1> Locals;
  for (BasicBlock *BB : Nest.blocks())
    for (Instruction &Start : *BB) {
      auto *Marker = dyn_cast<IntrinsicInst>(&Start);
      if (!Marker || Marker->getIntrinsicID() != Intrinsic::lifetime_start)
        continue;
      auto *Local = dyn_cast<AllocaInst>(markedObject(*Marker));
      auto Follows = [&](User *U) {
        return U == Marker || (Nest.contains(cast<Instruction>(U)) &&
                               DT.dominates(Marker, cast<Instruction>(U)));
      };
      if (Local && Local->isStaticAlloca() && all_of(Local->users(), Follows) &&
          !mayBeCaptured(Local, /*ReturnCaptures=*/true))
        Locals.push_back(Local);
    }
  return Locals;
}

/// How many instructions \p L has once the loops that run \p Count times, which
/// are \p Counted and perhaps those inside it, are unrolled.
static uint64_t unrolledSize(const Loop &L, const Loop *Counted,
                             uint64_t Count) {
  uint64_t Size = sizeOf(L);
  for (const Loop *Inner : L)
    Size += unrolledSize(*Inner, Counted, Count) - sizeOf(*Inner);
  return Counted && Counted->contains(&L) && Size * Count <= 2 * MaxLoopSize
             ? Size * Count
             : Size;
}

static std::optional<VersionPlan> planVersions(Loop &L, const Analyses &A,
                                               unsigned Budget) {
  if (sizeOf(L) > MaxLoopSize || findOptionMDForLoop(&L, VersionedMark) ||
      findOptionMDForLoop(&L, NoLanesMark) ||
      (hasPieces(L) && !findOptionMDForLoop(&L, SteadyLoopMark)) ||
      any_of(L.getLoopsInPreorder(), [](const Loop *Own) {
        return hasDisableAllTransformsHint(Own) ||
               hasVectorizeTransformation(Own) & TM_Force;
      }))
    return std::nullopt;
  std::optional<SmallGuess> Guess = guessSmallValue(L, A);
  auto *Defined = Guess ? dyn_cast<Instruction>(Guess->Subject) : nullptr;
  const Loop *Own = Defined ? A.LI.getLoopFor(Defined->getParent()) : nullptr;
  // What another loop computes is known here only through its phis.
  if (!Guess || (Own && !Own->contains(&L)))
    return std::nullopt;
  VersionPlan P{&L, &L, std::move(*Guess)};
  // The original stays one nest, for the sake of the transforms that follow.
  for (Loop *Around = L.getParentLoop();
       Around && Around->getSubLoops().size() == 1 &&
       !findOptionMDForLoop(P.Nest, PieceMark) &&
       Around->isLoopInvariant(P.Guess.Subject) &&
       Around->isLoopSimplifyForm() && sizeOf(*Around) <= MaxLoopSize &&
       mayClone(*Around) && !Around->getHeader()->isEHPad();
       Around = Around->getParentLoop())
    P.Nest = Around;
  std::erase_if(P.Guess.Values, [&](uint64_t Count) {
    uint64_t Size = unrolledSize(*P.Nest, P.Guess.Counted, Count);
    if (P.SizeAdded + Size > Budget)
      return true;
    P.SizeAdded += Size;
    return false;
  });
  P.Locals = findLocals(*P.Nest, A.DT);
  return P.Guess.Values.empty() ? std::nullopt : std::optional(std::move(P));
}

static void remarkOn(const VersionPlan &P, OptimizationRemarkEmitter &ORE) {
  ORE.emit([&] {
    std::string List;
    for (auto [Index, Value] : enumerate(P.Guess.Values))
      List += (!Index                              ? ""
               : Index + 1 < P.Guess.Values.size() ? ", "
                                                   : " or ") +
              utostr(Value);
    return OptimizationRemark("froe", "Small", P.L->getStartLoc(),
                              P.L->getHeader())
           << "has a copy for when `" << describe(P.Guess.Subject) << "` is "
           << List << ore::setExtraArgs()
           << ore::NV("SizeBefore", sizeOf(*P.Nest))
           << ore::NV("SizeAdded", P.SizeAdded);
  });
}

static void buildVersions(const VersionPlan &P) {
  const Loop &Nest = *P.Nest;
  BasicBlock *Header = Nest.getHeader(), *Before = Nest.getLoopPreheader();
  auto EnterFrom = [&](BasicBlock *Top, const Twine &Name) {
    BasicBlock *Entry =
        BasicBlock::Create(Top->getContext(), Name, Top->getParent(), Top);
    BrInst::Create(Top, Entry)->setDebugLoc(Nest.getStartLoc());
    Top->replacePhiUsesWith(Before, Entry);
    return Entry;
  };
  SmallVector<std::pair<ConstantInt *, BasicBlock *>> Cases;
  markLoop(*P.L->getLoopLatch()->getTerminator(), P.L->getLoopID(),
           {VersionedMark});
  for (uint64_t Count : P.Guess.Values) {
    BlockCopy Copy(Nest.getBlocks(), ".is" + utostr(Count), Header);
    for (BasicBlock *BB : Nest.blocks())
      for (BasicBlock *Exit : successors(BB))
        if (!Nest.contains(Exit))
          Copy.addEdge(BB, Exit, Copy[BB], Exit);
    auto *Known =
        ConstantInt::get(cast<IntegerType>(P.Guess.Subject->getType()), Count);
    Cases.emplace_back(Known, EnterFrom(Copy[Header], "froe.small"));
    Deriver Values(P.Guess.Subject, Known,
                   Cases.back().second->getTerminator());
    for (AllocaInst *Local : P.Locals) {
      Instruction *Own = Local->clone();
      Own->insertBefore(Local->getIterator());
      Values.replace(Local, Own);
    }
    for (BasicBlock *BB : Nest.blocks())
      for (Instruction &I : *BB)
        for (Use &U : I.operands())
          if (isa<Instruction, Argument>(U) && Nest.isLoopInvariant(U))
            cast<User>(Copy[&I])->setOperand(U.getOperandNo(),
                                             Values.derive(U));
    // Its body has just been unrolled.
    for (const Loop *Own : Nest.getLoopsInPreorder())
      markLoop(*Copy[Own->getLoopLatch()]->getTerminator(), Own->getLoopID(),
               {VersionedMark, "llvm.loop.unroll.runtime.disable"});
  }
  IRBuilder<> B(Before->getTerminator());
  SwitchInst *Choice = B.CreateSwitch(B.CreateFreeze(P.Guess.Subject),
                                      EnterFrom(Header, "froe.general"));
  for (auto [Known, Entry] : Cases)
    Choice->addCase(Known, Entry);
  Before->getTerminator()->eraseFromParent();
}

bool froe::addSmallVersions(Function &F, FunctionAnalysisManager &AM,
                            unsigned &Budget) {
  if (!options().Small)
    return false;
  Analyses A = analysesOf(F, AM);
  std::vector<VersionPlan> Plans;
  for (Loop *L : A.LI.getLoopsInPreorder()) {
    if (any_of(Plans,
               [&](const VersionPlan &P) { return P.Nest->contains(L); }))
      continue;
    std::optional<VersionPlan> P =
        planVersions(*L, A, std::min(Budget, options().Growth));
    if (!P || isCold(*L, AM) || !shouldTransform())
      continue;
    Budget -= P->SizeAdded;
    remarkOn(*P, AM.getResult<OptimizationRemarkEmitterAnalysis>(F));
    Plans.push_back(std::move(*P));
  }
  for (const VersionPlan &P : Plans)
    buildVersions(P);
  return !Plans.empty();
}
