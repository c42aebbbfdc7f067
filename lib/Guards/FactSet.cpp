//===- FactSet.cpp - What holds at one point of a function ----------------===//

#include "Guards/FactSet.h"

#include "Analysis/BitRules.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace froe;

static constexpr unsigned MaxDepth = 6, MaxValues = 24, MaxCells = 8;
/// Of a varying sum only the tag is kept, or a counter would settle bit by bit.
static constexpr unsigned TagBits = 3;

bool froe::hasFacts(Type *Ty) {
  return (Ty->isPointerTy() && !Ty->getPointerAddressSpace()) ||
         (Ty->isIntegerTy() && Ty->getIntegerBitWidth() <= 64);
}

void Fact::add(const Fact &Other) {
  // Only poison, or code that never runs, satisfies both sides of a conflict.
  if (KnownBits Both = Bits.unionWith(Other.Bits); !Both.hasConflict())
    Bits = Both;
  NonZero |= Other.NonZero;
}

/// The tag of the scalar that \p Access touches, whichever field holds it.
static MDNode *scalarTagOf(Instruction &Access) {
  MDNode *Tag = Access.getMetadata(LLVMContext::MD_tbaa);
  if (!Tag || Tag->getNumOperands() != 3)
    return nullptr;
  auto *Scalar = cast<MDNode>(Tag->getOperand(1));
  return MDBuilder(Tag->getContext())
      .createTBAAStructTagNode(Scalar, Scalar, 0);
}

Place Place::of(Instruction &Access) {
  const DataLayout &DL = Access.getDataLayout();
  Value *Pointer = getLoadStorePointerOperand(&Access);
  APInt Offset(DL.getIndexTypeSizeInBits(Pointer->getType()), 0);
  Value *Base = Pointer->stripAndAccumulateInBoundsConstantOffsets(DL, Offset);
  if (!Offset.isSignedIntN(32) || Base->getType() != Pointer->getType())
    Base = Pointer, Offset = 0;
  // A tagged word is cast to a pointer anew in each block that needs one.
  if (auto *Cast = dyn_cast<IntToPtrInst>(Base))
    Base = Cast->getOperand(0);
  return {Base, Offset.getSExtValue(), getLoadStoreAddressSpace(&Access),
          getLoadStoreType(&Access), scalarTagOf(Access)};
}

Fact FactSet::derive(Value *V, unsigned Width, unsigned Depth,
                     Memo &Seen) const {
  Fact Nothing{KnownBits(Width)};
  auto *I = dyn_cast<Instruction>(V);
  if (V->getType()->isPointerTy() &&
      !isa<PHINode, SelectInst, IntToPtrInst, UndefValue>(V))
    return {KnownBits(Width), isKnownNonZero(V, SimplifyQuery(*DL),
                                             MaxAnalysisRecursionDepth - 1)};
  if (!isa_and_present<BinaryOperator, CastInst, ICmpInst, SelectInst>(I) ||
      Depth == MaxDepth || !hasFacts(I->getOperand(0)->getType()))
    return Nothing;
  auto Operand = [&](unsigned N) {
    return about(I->getOperand(N), Depth + 1, Seen);
  };
  switch (I->getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul: {
    KnownBits Left = Operand(0).Bits, Right = Operand(1).Bits;
    if (!Left.isConstant() || !Right.isConstant())
      Left = Left.anyextOrTrunc(TagBits), Right = Right.anyextOrTrunc(TagBits);
    KnownBits Tag = I->getOpcode() == Instruction::Mul
                        ? KnownBits::mul(Left, Right)
                        : KnownBits::computeForAddSub(
                              I->getOpcode() == Instruction::Add,
                              /*NSW=*/false, /*NUW=*/false, Left, Right);
    return {Tag.anyextOrTrunc(Width)};
  }
  case Instruction::ICmp:
    if (auto &Compare = cast<ICmpInst>(*I); Compare.isEquality() &&
                                            Operand(0).isNonZero() &&
                                            Operand(1).Bits.isZero())
      return Fact::exactly(
          APInt(1, Compare.getPredicate() == CmpInst::ICMP_NE));
    break;
  case Instruction::Select:
    if (KnownBits Condition = Operand(0).Bits; Condition.isConstant())
      return Operand(Condition.isZero() ? 2 : 1);
    return Operand(1).meet(Operand(2));
  default:
    break;
  }
  auto *Compare = dyn_cast<ICmpInst>(I);
  KnownBits Bits =
      bitsOfResult(I->getOpcode(), Compare ? Compare->getPredicate() : 0, Width,
                   [&](unsigned N) { return Operand(N).Bits; });
  return {Bits, isa<ZExtInst, PtrToIntInst, IntToPtrInst>(I) &&
                    Operand(0).NonZero &&
                    Width >= Operand(0).Bits.getBitWidth()};
}

Fact FactSet::about(Value *V, unsigned Depth) const {
  Memo Seen;
  return about(V, Depth, Seen);
}

Fact FactSet::about(Value *V, unsigned Depth, Memo &Seen) const {
  if (auto *Number = dyn_cast<ConstantInt>(V))
    return Fact::exactly(Number->getValue());
  unsigned Width = DL->getTypeSizeInBits(V->getType());
  if (isa<ConstantPointerNull>(V))
    return Fact::exactly(APInt::getZero(Width));
  if (auto At = Seen.find({V, Depth}); At != Seen.end())
    return At->second;
  Fact Result = derive(V, Width, Depth, Seen);
  for (const auto &[Subject, Known] : Values)
    if (Subject == V)
      Result.add(Known);
  Seen.try_emplace({V, Depth}, Result);
  return Result;
}

std::optional<bool> FactSet::truthOf(Value *Condition) const {
  KnownBits Bit = about(Condition).Bits;
  return Bit.isConstant() ? std::optional(Bit.isAllOnes()) : std::nullopt;
}

void FactSet::record(Value *V, const Fact &New) {
  if (New.isEmpty())
    return;
  for (Content &Cell : Cells)
    if (Cell.Holder == V)
      Cell.Known.add(New);
  if (Wanted && !Wanted->contains(V))
    return;
  for (auto &[Subject, Known] : Values)
    if (Subject == V)
      return Known.add(New);
  if (Values.size() == MaxValues)
    Values.erase(Values.begin());
  Values.emplace_back(V, New);
}

void FactSet::learnFromCompare(ICmpInst &Compare, bool Truth, unsigned Depth) {
  CmpInst::Predicate Pred =
      Truth ? Compare.getPredicate() : Compare.getInversePredicate();
  Value *Subject = Compare.getOperand(0);
  if (!isa<ConstantInt, ConstantPointerNull>(Compare.getOperand(1)))
    return;
  APInt Limit = about(Compare.getOperand(1)).Bits.getConstant();
  learn(Subject,
        {bitsOfCompared(Pred, Limit, about(Subject, Depth).Bits).Bits,
         !ICmpInst::compare(APInt::getZero(Limit.getBitWidth()), Limit, Pred)},
        Depth);
}

void FactSet::learn(Value *V, const Fact &New, unsigned Depth) {
  if (isa<Constant>(V) || New.isEmpty() || Depth == MaxDepth)
    return;
  record(V, New);
  auto *I = dyn_cast<Instruction>(V);
  if (!isa_and_present<BinaryOperator, CastInst, ICmpInst, SelectInst>(I) ||
      !hasFacts(I->getOperand(0)->getType()))
    return;
  ++Depth;
  if (auto *Compare = dyn_cast<ICmpInst>(I)) {
    if (New.Bits.isConstant())
      learnFromCompare(*Compare, New.Bits.isAllOnes(), Depth);
    return;
  }
  unsigned Opcode = I->getOpcode();
  Value *Left = I->getOperand(0),
        *Right = I->getOperand(isa<CastInst>(I) ? 0 : 1);
  if (match(I, m_LogicalAnd(m_Value(Left), m_Value(Right))))
    Opcode = Instruction::And;
  else if (match(I, m_LogicalOr(m_Value(Left), m_Value(Right))))
    Opcode = Instruction::Or;
  // These give zero for a zero operand.
  bool IsNonZero =
      New.NonZero && (Opcode == Instruction::And ||
                      isa<LShrOperator, AShrOperator, ZExtInst, TruncInst,
                          PtrToIntInst, IntToPtrInst>(I));
  auto PassTo = [&](Value *Operand, Value *Other) {
    if (!isa<Constant>(Operand))
      learn(Operand,
            {bitsOfOperand(Opcode, New.Bits, about(Other, Depth).Bits,
                           DL->getTypeSizeInBits(Operand->getType())),
             IsNonZero},
            Depth);
  };
  PassTo(Left, Right);
  if (Opcode == Instruction::And || Opcode == Instruction::Or)
    PassTo(Right, Left);
}

const FactSet::Content *FactSet::cellAt(const Place &Where) const {
  const Content *Found =
      find_if(Cells, [&](const Content &Cell) { return Cell.Where == Where; });
  return Found == Cells.end() ? nullptr : Found;
}

void FactSet::remember(const Content &Cell) {
  forgetCells([&](const Content &Old) { return Old.Where == Cell.Where; });
  if (Cells.size() == MaxCells) {
    auto *Idle = find_if(Cells, [](auto &Old) { return Old.Known.isEmpty(); });
    Cells.erase(Idle == Cells.end() ? Cells.begin() : Idle);
  }
  Cells.push_back(Cell);
}

void FactSet::forgetCells(function_ref<bool(const Content &)> IsLost) {
  erase_if(Cells, IsLost);
}

void FactSet::forgetPhisOf(const BasicBlock &BB) {
  auto Changes = [&](const Value *V) {
    auto *Phi = dyn_cast_if_present<PHINode>(V);
    return Phi && Phi->getParent() == &BB;
  };
  erase_if(Values, [&](const auto &Entry) { return Changes(Entry.first); });
  erase_if(Cells, [&](const Content &C) { return Changes(C.Where.Base); });
  for (Content &Cell : Cells)
    if (Changes(Cell.Holder))
      Cell.Holder = nullptr;
}

bool FactSet::meet(const FactSet &Other, bool Widen) {
  bool Lost = false;
  auto Weaken = [&](Fact &Mine, const Fact *Theirs) {
    Fact Nothing{KnownBits(Mine.Bits.getBitWidth())};
    Fact Both = Theirs ? Mine.meet(*Theirs) : Nothing;
    if (Both == Mine)
      return;
    Mine = Widen ? Nothing : Both;
    Lost = true;
  };
  for (auto &[Subject, Known] : Values) {
    const auto *Theirs = find_if(Other.Values, [&](const auto &Entry) {
      return Entry.first == Subject;
    });
    Weaken(Known, Theirs == Other.Values.end() ? nullptr : &Theirs->second);
  }
  for (Content &Cell : Cells) {
    const Content *Theirs = Other.cellAt(Cell.Where);
    Weaken(Cell.Known, Theirs ? &Theirs->Known : nullptr);
    if (Cell.Holder && (!Theirs || Theirs->Holder != Cell.Holder)) {
      Cell.Holder = nullptr;
      Lost = true;
    }
  }
  erase_if(Values, [](const auto &Entry) { return Entry.second.isEmpty(); });
  erase_if(Cells, [](auto &C) { return !C.Holder && C.Known.isEmpty(); });
  return Lost;
}
