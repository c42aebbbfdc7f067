//===- NarrowSums.cpp - Small terms in a wide sum -------------------------===//
//
//     size_t lines = 0;
//     for (i = 0; i < n; i++) lines += text[i] == '\n';
//
// The widest value decides how many lanes a vector has, and here that is the
// sum. But 32,768 such terms fit in 16 bits, which gives four times the lanes:
//
//     for (each chunk of up to 32768, in whole blocks of 64) {
//       uint16_t part = 0;
//       for (i in the chunk) part += text[i] == '\n';
//       lines += part;
//     }
//     the original loop, for the rest: one iteration at least;
//
// Invariant: a part never wraps, so the sum gains exactly what it did. All else
// that the loop does stays in its order, and only the original leaves.
// Refused: a sum that the loop looks at or checks, a term with no small bound,
// and a loop that would stay scalar or gain no lanes.
//
//===----------------------------------------------------------------------===//

#include "Analysis/LoopFacts.h"
#include "Assist/Assist.h"
#include "Support/Compat.h"
#include "Support/Options.h"
#include "Utils/Cloning.h"
#include "Utils/Marks.h"
#include "Utils/TripCount.h"

#include "llvm/Analysis/IVDescriptors.h"
#include "llvm/Analysis/LazyValueInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace froe;

/// Each chunk ends by adding up its lanes, which a shorter one would not repay.
static constexpr uint64_t LeastChunk = 4096;
/// The vectorizer may interleave this many vectors. A block holds them all, or
/// the remainder of so wide a loop would be scalar.
static constexpr unsigned VectorsPerBlock = 4;
/// One block alone does not repay adding up the lanes twice.
static constexpr unsigned LeastBlocks = 2;

namespace {

struct Sum {
  /// The phi of the header, and then each value that is it plus some terms.
  SmallVector<Instruction *> Chain;
  /// What an iteration may add.
  ConstantRange Gain;

  PHINode &phi() const { return *cast<PHINode>(Chain.front()); }
  bool isSigned() const { return !Gain.isAllNonNegative(); }
  /// How many iterations' gains are sure to fit in \p Bits.
  uint64_t capacity(unsigned Bits) const {
    uint64_t Most = Gain.abs().getUnsignedMax().getLimitedValue();
    return maxUIntN(Bits - isSigned()) / std::max<uint64_t>(Most, 1);
  }
};

struct NarrowPlan {
  Loop *L;
  SmallVector<Sum, 1> Sums;
  unsigned Bits;
  /// In iterations. Both are powers of two.
  uint64_t Chunk, Block = 2;
  /// The steps of the integer counters.
  SmallMapVector<PHINode *, ConstantInt *, 2> Steps = {};
};

} // namespace

using Gains = SmallMapVector<Value *, ConstantRange, 4>;

static ConstantRange rangeOf(Value *Term, Instruction &User,
                             LazyValueInfo &LVI) {
  // LVI does not see that a square is not negative, where InstCombine has.
  auto *Extended = dyn_cast<ZExtInst>(Term);
  bool IsSigned = Extended && Extended->hasNonNeg();
  ConstantRange Own = LVI.getConstantRange(Term, &User, /*UndefAllowed=*/false);
  return IsSigned
             ? Own.intersectWith(rangeOf(Extended->getOperand(0), User, LVI)
                                     .signExtend(Own.getBitWidth()))
             : Own;
}

/// What \p I, a user of the values in \p Known, may have added to their sum.
/// Ranges wrap as the sum does.
static std::optional<ConstantRange> gainOf(Instruction &I, const Gains &Known,
                                           LazyValueInfo &LVI) {
  auto IsKnown = [&](Value *V) { return Known.contains(V); };
  auto GainOf = [&](Value *V) { return Known.find(V)->second; };
  if (isa<PHINode, SelectInst>(I)) {
    auto Arms = drop_begin(I.operand_values(), isa<SelectInst>(I));
    if (!all_of(Arms, IsKnown))
      return std::nullopt;
    ConstantRange Either = GainOf(*Arms.begin());
    for (Value *Arm : Arms)
      Either = Either.unionWith(GainOf(Arm), ConstantRange::Signed);
    return Either;
  }
  bool Adds = I.getOpcode() == Instruction::Add;
  if (!Adds && I.getOpcode() != Instruction::Sub)
    return std::nullopt;
  Value *Before = I.getOperand(0), *Term = I.getOperand(1);
  if (Adds && IsKnown(Term))
    std::swap(Before, Term);
  if (IsKnown(Term))
    return std::nullopt;
  ConstantRange Own = rangeOf(Term, I, LVI);
  return Adds ? GainOf(Before).add(Own) : GainOf(Before).sub(Own);
}

static std::optional<Sum> findSum(PHINode &Phi, Loop &L, const LoopInfo &LI,
                                  LazyValueInfo &LVI) {
  unsigned Bits = Phi.getType()->getScalarSizeInBits();
  if (!Phi.getType()->isIntegerTy() || Bits > 64)
    return std::nullopt;
  Gains Known;
  Known.insert({&Phi, ConstantRange(APInt::getZero(Bits))});
  SmallVector<Instruction *> Chain = {&Phi};
  LoopBlocksRPO Order(&L);
  Order.perform(&LI);
  for (BasicBlock *BB : Order)
    for (Instruction &I : *BB) {
      if (none_of(I.operands(), [&](Value *V) { return Known.contains(V); }))
        continue;
      std::optional<ConstantRange> Gain = gainOf(I, Known, LVI);
      if (!Gain)
        return std::nullopt;
      Known.insert({&I, *Gain});
      Chain.push_back(&I);
    }
  auto *Next = Known.find(Phi.getIncomingValueForBlock(L.getLoopLatch()));
  if (Next == Known.end())
    return std::nullopt;
  return Sum{std::move(Chain), Next->second};
}

/// The narrowest parts that hold enough terms, where \p Widest is the size of
/// what else the vectors must hold.
static std::optional<NarrowPlan> chooseParts(Loop &L, ArrayRef<Sum> Sums,
                                             unsigned Widest, uint64_t Least) {
  for (unsigned Bits : {8, 16, 32}) {
    NarrowPlan P{&L, {}, Bits, UINT64_MAX};
    for (const Sum &S : Sums)
      if (S.Gain.getBitWidth() > Bits) {
        P.Sums.push_back(S);
        P.Chunk = std::min(P.Chunk, bit_floor(S.capacity(Bits)));
      }
    if (Bits >= Widest && !P.Sums.empty() && P.Chunk >= Least)
      return P;
  }
  return std::nullopt;
}

/// Whether more lanes would only mean more shuffles, or more single elements.
static bool isScalarized(Instruction &Access, const Loop &L,
                         const Analyses &A) {
  constexpr unsigned Lanes = 8;
  if (!isConsecutive(A.SE.getSCEV(getLoadStorePointerOperand(&Access)),
                     getLoadStoreType(&Access), L, A.SE))
    return !L.isLoopInvariant(getLoadStorePointerOperand(&Access));
  return !A.DT.dominates(Access.getParent(), L.getLoopLatch()) &&
         !hasMaskedAccess(
             A.TTI, isa<StoreInst>(Access),
             FixedVectorType::get(getLoadStoreType(&Access), Lanes),
             getLoadStoreAlignment(&Access), getLoadStoreAddressSpace(&Access));
}

static bool pays(const NarrowPlan &P, const Analyses &A) {
  Loop &L = *P.L;
  unsigned Most = A.SE.getSmallConstantMaxTripCount(&L);
  auto HasScalarized = [&](BasicBlock *BB) {
    return any_of(*BB, [&](Instruction &I) {
      return isa<LoadInst, StoreInst>(I) && isScalarized(I, L, A);
    });
  };
  // A pragma's vectors need not fit a block.
  bool HasPragma = findOptionMDForLoop(&L, "llvm.loop.vectorize.width") ||
                   findOptionMDForLoop(&L, "llvm.loop.interleave.count");
  return !HasPragma && P.Block && P.Block <= P.Chunk &&
         (!Most || Most > LeastBlocks * P.Block) && isVectorizable(L, A) &&
         none_of(L.blocks(), HasScalarized);
}

static unsigned bitsOf(Type *Ty, const Loop &L) {
  return Ty->isSized() ? L.getHeader()
                             ->getDataLayout()
                             .getTypeSizeInBits(Ty)
                             .getKnownMinValue()
                       : UINT_MAX;
}

/// The widest element that \p L loads or stores, or counter that it compares.
static unsigned widestDataOf(const Loop &L, ScalarEvolution &SE) {
  auto Counts = [&](Value *V) {
    return SE.isSCEVable(V->getType()) &&
           SE.hasComputableLoopEvolution(SE.getSCEV(V), &L);
  };
  unsigned Widest = 0;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (isa<LoadInst, StoreInst>(I))
        Widest = std::max(Widest, bitsOf(getLoadStoreType(&I), L));
      else if (isa<ICmpInst>(I) && &I != L.getLatchCmpInst() &&
               any_of(I.operand_values(), Counts))
        Widest = std::max(Widest, bitsOf(I.getOperand(0)->getType(), L));
  return Widest;
}

static std::optional<NarrowPlan> planNarrowing(Loop &L, const Analyses &A,
                                               LazyValueInfo &LVI) {
  if (!L.isInnermost() || !L.isLoopSimplifyForm() || !mayRunLong(L) ||
      L.getExitingBlock() != L.getLoopLatch() ||
      !isa<BrInst>(L.getLoopLatch()->getTerminator()) ||
      !isa<BrInst>(L.getLoopPreheader()->getTerminator()))
    return std::nullopt;
  unsigned Widest = widestDataOf(L, A.SE);
  if (!Widest)
    return std::nullopt;
  SmallVector<Sum> Sums;
  for (PHINode &Phi : L.getHeader()->phis()) {
    if (A.SE.isSCEVable(Phi.getType()) &&
        isa<SCEVAddRecExpr>(A.SE.getSCEV(&Phi)))
      continue;
    if (std::optional<Sum> Own = findSum(Phi, L, A.LI, LVI))
      Sums.push_back(std::move(*Own));
    else
      Widest = std::max(Widest, bitsOf(Phi.getType(), L));
  }

  // Tiny chunks let a test's short loops run several.
  std::optional<NarrowPlan> P = options().Force
                                    ? chooseParts(L, Sums, 0, 2)
                                    : chooseParts(L, Sums, Widest, LeastChunk);
  if (!P || !canExpandLast(L, A.SE.getBackedgeTakenCount(&L), A.SE) ||
      !mayClone(L) || sizeOf(L) > options().Growth)
    return std::nullopt;
  for (PHINode &Phi : L.getHeader()->phis())
    if (InductionDescriptor Counter;
        Phi.getType()->isIntegerTy() &&
        InductionDescriptor::isInductionPHI(&Phi, &L, &A.SE, Counter))
      P->Steps[&Phi] = Counter.getConstIntStepValue();
  if (options().Force)
    return P;
  P->Block = bit_floor(
      VectorsPerBlock *
      A.TTI.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector)
          .getFixedValue() /
      P->Bits);
  return pays(*P, A) ? P : std::nullopt;
}

/// Repeats the chain of \p S in \p Copy, in the type \p Narrow and from zero in
/// \p Start. Returns what it comes to at the copy of \p Latch.
static Value *addPart(const Sum &S, const BlockCopy &Copy, Type *Narrow,
                      BasicBlock *Start, BasicBlock *Latch) {
  DenseMap<Value *, Value *> Parts;
  for (Instruction *I : S.Chain) {
    IRBuilder<> B(cast<Instruction>(Copy[I]));
    auto Part = [&](unsigned N) {
      Value *Own = Parts.lookup(I->getOperand(N));
      return Own ? Own : B.CreateTrunc(Copy[I->getOperand(N)], Narrow);
    };
    Value *Own;
    if (auto *Phi = dyn_cast<PHINode>(I)) {
      auto *Joined = B.CreatePHI(Narrow, Phi->getNumOperands(), "froe.part");
      if (Phi != &S.phi())
        for (auto [N, From] : enumerate(Phi->blocks()))
          Joined->addIncoming(Part(N), Copy[From]);
      Own = Joined;
    } else if (isa<SelectInst>(I)) {
      Own = B.CreateSelect(Copy[I->getOperand(0)], Part(1), Part(2));
    } else {
      Value *Left = Part(0), *Right = Part(1);
      Own = B.CreateBinOp(cast<BinaryOperator>(I)->getOpcode(), Left, Right);
    }
    Parts[I] = Own;
  }
  Value *Next = Parts[S.phi().getIncomingValueForBlock(Latch)];
  auto *First = cast<PHINode>(Parts[&S.phi()]);
  First->addIncoming(ConstantInt::get(Narrow, 0), Start);
  First->addIncoming(Next, Copy[Latch]);
  return Next;
}

/// Makes the loop that \p Again closes run \p Count times from \p Start, and
/// then go to \p End.
static void recount(BrInst &Again, BasicBlock *Header, Value *Count,
                    BasicBlock *Start, BasicBlock *End) {
  IRBuilder<> B(&Again);
  PHINode *Done = PHINode::Create(B.getInt64Ty(), 2, "", Header->begin());
  Value *Next = B.CreateNUWAdd(Done, B.getInt64(1));
  Done->addIncoming(B.getInt64(0), Start);
  Done->addIncoming(Next, Again.getParent());
  if (Again.getSuccessor(0) != Header)
    Again.swapSuccessors();
  Again.setCondition(B.CreateICmpNE(Next, Count));
  Again.setSuccessor(1, End);
}

/// Puts the chunks ahead of the loop, whose last iteration is \p Last.
static void narrow(const NarrowPlan &P, Value *Last) {
  Loop &L = *P.L;
  BasicBlock *Before = L.getLoopPreheader(), *Header = L.getHeader(),
             *Latch = L.getLoopLatch();
  BlockCopy Copy(L.getBlocks(), ".narrow", Header);
  auto NewBlock = [&](StringRef Name, BasicBlock *Next) {
    return BasicBlock::Create(Header->getContext(), Name, Header->getParent(),
                              Next);
  };
  BasicBlock *Start = NewBlock("froe.chunk", Copy[Header]),
             *End = NewBlock("froe.chunk.end", Header),
             *Rest = NewBlock("froe.rest", Header);
  auto Join = [&](BasicBlock *At, Value *First, Value *AfterChunk) {
    PHINode *Phi = PHINode::Create(First->getType(), 2, "", At->begin());
    Phi->addIncoming(First, Before);
    Phi->addIncoming(AfterChunk, End);
    return Phi;
  };

  IRBuilder<> B(Before->getTerminator());
  Value *Blocks = B.CreateLShr(Last, Log2_64(P.Block));
  Value *Further = B.CreateSub(Blocks, B.getInt64(1));
  B.CreateCondBr(B.CreateICmpULT(Blocks, B.getInt64(LeastBlocks)), Rest, Start);
  Before->getTerminator()->eraseFromParent();

  B.SetInsertPoint(Start);
  // Counting the blocks after the first shows LLVM that no chunk is empty.
  PHINode *Left = Join(Start, Further, Further);
  Value *PerChunk = B.getInt64(P.Chunk / P.Block);
  Value *Taken = B.CreateBinaryIntrinsic(Intrinsic::umin, Left,
                                         B.getInt64(P.Chunk / P.Block - 1));
  Value *Count =
      B.CreateNUWMul(B.CreateNUWAdd(Taken, B.getInt64(1)), B.getInt64(P.Block));
  B.CreateBr(Copy[Header]);
  auto *Again = cast<BrInst>(Copy[Latch]->getTerminator());
  recount(*Again, Copy[Header], Count, Start, End);
  markLoop(*Again, L.getLoopID(), {NoLanesMark});

  B.SetInsertPoint(End);
  for (PHINode &Phi : Header->phis()) {
    Value *First = Phi.getIncomingValueForBlock(Before),
          *After = Copy[Phi.getIncomingValueForBlock(Latch)];
    PHINode *AtStart = Join(Start, First, After);
    const Sum *S =
        find_if(P.Sums, [&](auto &Own) { return &Own.phi() == &Phi; });
    if (S != P.Sums.end()) {
      Value *Part = addPart(*S, Copy, B.getIntNTy(P.Bits), Start, Latch);
      After = B.CreateAdd(AtStart,
                          B.CreateIntCast(Part, Phi.getType(), S->isSigned()));
    } else if (ConstantInt *Step = P.Steps.lookup(&Phi)) {
      // The vectorizer would take a counter that is only passed on for a sum.
      After = B.CreateAdd(
          AtStart,
          B.CreateMul(B.CreateZExtOrTrunc(Count, Phi.getType()), Step));
    }
    AtStart->setIncomingValueForBlock(End, After);
    for (auto [Own, From, Initial] :
         {std::tuple(cast<PHINode>(Copy[&Phi]), Start, AtStart),
          {&Phi, Rest, Join(Rest, First, After)}}) {
      Own->setIncomingValueForBlock(Before, Initial);
      Own->replaceIncomingBlockWith(Before, From);
    }
  }
  Left->setIncomingValueForBlock(End, B.CreateSub(Left, PerChunk));
  markLoop(*B.CreateCondBr(B.CreateICmpULT(Left, PerChunk), Rest, Start),
           nullptr, {PieceMark, NoLanesMark, "llvm.loop.unroll.disable"});

  B.SetInsertPoint(Rest);
  B.CreateBr(Header);
  markLoop(*Latch->getTerminator(), L.getLoopID(),
           {PieceMark, NoLanesMark, ShortMark});
}

bool froe::narrowSums(Function &F, FunctionAnalysisManager &AM) {
  if (!options().Assist)
    return false;
  Analyses A = analysesOf(F, AM);
  LazyValueInfo &LVI = AM.getResult<LazyValueAnalysis>(F);
  SmallVector<NarrowPlan> Plans;
  for (Loop *L : A.LI.getLoopsInPreorder()) {
    std::optional<NarrowPlan> P = planNarrowing(*L, A, LVI);
    if (!P || isCold(*L, AM) || !shouldTransform())
      continue;
    AM.getResult<OptimizationRemarkEmitterAnalysis>(F).emit([&] {
      return OptimizationRemark("froe", "NarrowSums", L->getStartLoc(),
                                L->getHeader())
             << "adds up in " << std::to_string(P->Bits) << " bits, "
             << std::to_string(P->Chunk) << " iterations at a time";
    });
    Plans.push_back(std::move(*P));
  }
  // Narrowing spoils the analyses.
  SmallVector<Value *> Lasts;
  for (const NarrowPlan &P : Plans)
    Lasts.push_back(expandLast(*P.L, A.SE.getBackedgeTakenCount(P.L), A.SE));
  for (auto [P, Last] : zip(Plans, Lasts))
    narrow(P, Last);
  return !Plans.empty();
}
