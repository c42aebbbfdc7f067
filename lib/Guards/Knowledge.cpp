//===- Knowledge.cpp - What holds at one point of a function --------------===//

#include "Guards/Knowledge.h"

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

static std::optional<bool> compare(CmpInst::Predicate Pred, const Fact &Left,
                                   const Fact &Right) {
  if (ICmpInst::isEquality(Pred) && Left.isNonZero() && Right.Bits.isZero())
    return Pred == CmpInst::ICMP_NE;
  return ICmpInst::compare(Left.Bits, Right.Bits, Pred);
}

Fact Knowledge::derive(Value *V, unsigned Width, unsigned Depth,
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
  case Instruction::And:
    return {Operand(0).Bits & Operand(1).Bits};
  case Instruction::Or:
    return {Operand(0).Bits | Operand(1).Bits};
  case Instruction::Xor:
    return {Operand(0).Bits ^ Operand(1).Bits};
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
  case Instruction::Shl:
  case Instruction::LShr: {
    auto *Amount = dyn_cast<ConstantInt>(I->getOperand(1));
    if (!Amount || Amount->uge(Width))
      return Nothing;
    return {I->getOpcode() == Instruction::Shl
                ? KnownBits::shl(Operand(0).Bits, Operand(1).Bits)
                : KnownBits::lshr(Operand(0).Bits, Operand(1).Bits)};
  }
  case Instruction::ZExt:
  case Instruction::Trunc:
  case Instruction::PtrToInt:
  case Instruction::IntToPtr: {
    Fact Source = Operand(0);
    return {Source.Bits.zextOrTrunc(Width),
            Source.NonZero && Width >= Source.Bits.getBitWidth()};
  }
  case Instruction::Select:
    if (KnownBits Condition = Operand(0).Bits; Condition.isConstant())
      return Operand(Condition.isZero() ? 2 : 1);
    return Operand(1).meet(Operand(2));
  case Instruction::ICmp:
    if (std::optional<bool> Truth =
            compare(cast<ICmpInst>(I)->getPredicate(), Operand(0), Operand(1)))
      return Fact::exactly(APInt(1, *Truth));
    return Nothing;
  default:
    return Nothing;
  }
}

Fact Knowledge::about(Value *V, unsigned Depth) const {
  Memo Seen;
  return about(V, Depth, Seen);
}

Fact Knowledge::about(Value *V, unsigned Depth, Memo &Seen) const {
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

std::optional<bool> Knowledge::truthOf(Value *Condition) const {
  KnownBits Bit = about(Condition).Bits;
  return Bit.isConstant() ? std::optional(Bit.isAllOnes()) : std::nullopt;
}

void Knowledge::record(Value *V, const Fact &New) {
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

void Knowledge::learnFromCompare(ICmpInst &Compare, bool Truth,
                                 unsigned Depth) {
  CmpInst::Predicate Pred =
      Truth ? Compare.getPredicate() : Compare.getInversePredicate();
  Value *Subject = Compare.getOperand(0);
  if (!isa<ConstantInt, ConstantPointerNull>(Compare.getOperand(1)))
    return;
  APInt Limit = about(Compare.getOperand(1)).Bits.getConstant();
  ConstantRange Allowed = ConstantRange::makeExactICmpRegion(Pred, Limit);
  Fact New{Allowed.toKnownBits(),
           !Allowed.contains(APInt::getZero(Limit.getBitWidth()))};
  // `(x & 1) != 0` sets the one bit that could be.
  if (APInt Possible = about(Subject, Depth).Bits.getMaxValue();
      New.NonZero && Possible.isPowerOf2())
    New.add(Fact::exactly(Possible));
  learn(Subject, New, Depth);
}

void Knowledge::learn(Value *V, const Fact &New, unsigned Depth) {
  if (isa<Constant>(V) || New.isEmpty() || Depth == MaxDepth)
    return;
  record(V, New);
  auto *I = dyn_cast<Instruction>(V);
  if (!isa_and_present<BinaryOperator, CastInst, ICmpInst, SelectInst>(I) ||
      !hasFacts(I->getOperand(0)->getType()))
    return;
  ++Depth;
  Value *Left, *Right;
  bool IsAnd = match(I, m_And(m_Value(Left), m_Value(Right))) ||
               match(I, m_LogicalAnd(m_Value(Left), m_Value(Right)));
  if (IsAnd || match(I, m_Or(m_Value(Left), m_Value(Right))) ||
      match(I, m_LogicalOr(m_Value(Left), m_Value(Right)))) {
    // An operand shows in the result wherever the other one lets it through.
    for (auto [One, Other] : {std::pair(Left, Right), {Right, Left}}) {
      if (isa<Constant>(One))
        continue;
      Fact Passed{New.Bits, IsAnd && New.NonZero};
      if (KnownBits Mask = about(Other, Depth).Bits; IsAnd)
        Passed.Bits.Zero &= Mask.One;
      else
        Passed.Bits.One &= Mask.Zero;
      learn(One, Passed, Depth);
    }
  } else if (isa<ZExtInst, TruncInst, PtrToIntInst, IntToPtrInst>(I)) {
    unsigned Width = DL->getTypeSizeInBits(I->getOperand(0)->getType());
    learn(I->getOperand(0), {New.Bits.anyextOrTrunc(Width), New.NonZero},
          Depth);
  } else if (match(I, m_Xor(m_Value(Left), m_Value(Right))) &&
             isa<ConstantInt>(Right)) {
    learn(Left, {New.Bits ^ about(Right).Bits}, Depth);
  } else if (const APInt *Amount;
             match(I, m_Shr(m_Value(Left), m_APInt(Amount))) &&
             Amount->ult(New.Bits.getBitWidth())) {
    Fact Shifted = New;
    Shifted.Bits.Zero <<= *Amount;
    Shifted.Bits.One <<= *Amount;
    learn(Left, Shifted, Depth);
  } else if (isa<ICmpInst>(I) && New.Bits.isConstant()) {
    learnFromCompare(*cast<ICmpInst>(I), New.Bits.isAllOnes(), Depth);
  }
}

const Knowledge::Content *Knowledge::cellAt(const Place &Where) const {
  const Content *Found =
      find_if(Cells, [&](const Content &Cell) { return Cell.Where == Where; });
  return Found == Cells.end() ? nullptr : Found;
}

void Knowledge::remember(const Content &Cell) {
  forgetCells([&](const Content &Old) { return Old.Where == Cell.Where; });
  if (Cells.size() == MaxCells) {
    auto *Idle = find_if(Cells, [](auto &Old) { return Old.Known.isEmpty(); });
    Cells.erase(Idle == Cells.end() ? Cells.begin() : Idle);
  }
  Cells.push_back(Cell);
}

void Knowledge::forgetCells(function_ref<bool(const Content &)> IsLost) {
  erase_if(Cells, IsLost);
}

void Knowledge::forgetPhisOf(const BasicBlock &BB) {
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

bool Knowledge::meet(const Knowledge &Other, bool Widen) {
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
