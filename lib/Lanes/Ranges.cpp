//===- Ranges.cpp - Code that tests a bound or a gap ----------------------===//

#include "Lanes/Ranges.h"

#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace froe;
using namespace froe::lanes;

static constexpr unsigned SmallBits = 30;
/// A step of up to so many rows counts as one that stays in its column.
static constexpr int64_t MaxRowsPerStep = 16;

void Ranges::require(Value *Condition) {
  AllHold = AllHold ? B.CreateAnd(AllHold, Condition) : Condition;
}

Value *Ranges::small(Value *V) {
  Value *Biased = B.CreateAdd(V, B.getInt64(1 << (SmallBits - 1)));
  Magnitudes = Magnitudes ? B.CreateOr(Magnitudes, Biased) : Biased;
  return V;
}

Value *Ranges::holds() {
  require(Magnitudes ? B.CreateICmpULT(Magnitudes, B.getInt64(1 << SmallBits))
                     : B.getTrue());
  return AllHold;
}

Value *Ranges::larger(Value *A, Value *Other) {
  return B.CreateSelect(B.CreateICmpSGT(A, Other), A, Other);
}

/// The greatest value of \p Counter anywhere in the nest.
Value *Ranges::lastOf(SymbolId Counter) {
  if (Value *Known = Lasts.lookup(Counter))
    return Known;
  Value *Last;
  if (Counter == N.Spacing) {
    Value *Lanes = lastOf(N.Lane), *Most = B.getInt64(Width - 1);
    Last =
        B.CreateSub(B.CreateSelect(B.CreateICmpSLT(Lanes, Most), Lanes, Most),
                    B.getInt64(1));
  } else {
    const Polynomial &Extent = N.Extents.at(Counter);
    Polynomial Start = N.Symbols->start(Extent);
    Last = small(Expand(Start));
    if (Start != Extent)
      Last = small(B.CreateAdd(Last, highest(Extent - Start)));
  }
  return Lasts[Counter] = Last;
}

/// The most that \p Moving can be, each of whose terms has a counter.
Value *Ranges::highest(Polynomial Moving) {
  auto [Known, IsNew] = Highest.try_emplace(Moving);
  if (!IsNew)
    return Known->second;
  Value *Sum = B.getInt64(0);
  while (true) {
    SymbolId Innermost = 0;
    Moving.mentions([&](SymbolId Id) {
      if ((*N.Symbols)[Id].K == Symbol::Counter)
        Innermost = std::max(Innermost, Id);
      return false;
    });
    if (!Innermost)
      return Known->second = B.CreateAdd(Sum, Expand(Moving));
    Polynomial Step = Moving.coefficient(Innermost);
    Moving = Moving.substitute(Innermost, 0);
    Value *Last = lastOf(Innermost);
    if (Innermost == N.Spacing || !Step.isConstant() ||
        !isInt<SmallBits>(Step.offset()))
      Sum = B.CreateAdd(
          Sum, B.CreateMul(larger(small(Expand(Step)), B.getInt64(0)), Last));
    else if (Step.offset() > 0) // In a triangle, the outer counters may cancel.
      Moving = Moving + N.Extents.at(Innermost) * Step.offset();
  }
}

/// How far below and above its start \p Sum can be.
Ranges::Interval Ranges::travelOf(const Polynomial &Sum) {
  Polynomial Moving = Sum - N.Symbols->start(Sum);
  Value *Low = B.CreateNeg(highest(Moving * -1));
  return {Low, highest(Moving)};
}

void Ranges::add(const Bound &Wanted) {
  auto [Low, High] = travelOf(Wanted.Value);
  Value *Least = B.CreateAdd(Expand(N.Symbols->start(Wanted.Value)), Low);
  require(B.CreateICmpSGE(Least, B.getInt64(Wanted.Least)));
  Value *Span = B.CreateSub(High, Low);
  require(B.CreateICmpSLE(Least, B.CreateSub(B.getInt64(Wanted.Most), Span)));
}

/// Low is how far the lowest byte on the left starts beyond the end of the
/// highest on the right. High is how long the stretch is from there on that has
/// to miss every multiple of the period: the pitch, or else 2^64.
Ranges::Interval Ranges::distanceOf(const Gap &Wanted, const Polynomial &Left,
                                    const Polynomial &Right) {
  Interval OnLeft = travelOf(Left), OnRight = travelOf(Right);
  Value *Low = B.CreateSub(OnLeft.Low, OnRight.High);
  Value *High = B.CreateSub(OnLeft.High, OnRight.Low);
  Value *Start = Expand(N.Symbols->start(Left - Right) - Wanted.RightSize);
  Value *Span = B.CreateSub(High, Low);
  return {B.CreateAdd(Start, Low),
          B.CreateAdd(Span, B.getInt64(Wanted.LeftSize + Wanted.RightSize))};
}

Value *Ranges::areColumnsApart(const Gap &Wanted) {
  auto WithinRow = [&](const Polynomial &Sum) {
    return Sum.without([&](SymbolId Id) {
      Polynomial Step = Sum.coefficient(Id);
      return (*N.Symbols)[Id].K == Symbol::Counter &&
             any_of(seq_inclusive(-MaxRowsPerStep, MaxRowsPerStep),
                    [&](int64_t Rows) { return Step == Wanted.Pitch * Rows; });
    });
  };
  auto [Ahead, Length] =
      distanceOf(Wanted, WithinRow(Wanted.Left), WithinRow(Wanted.Right));
  Value *Pitch = small(Expand(Wanted.Pitch));
  Pitch = larger(larger(Pitch, B.CreateNeg(Pitch)), B.getInt64(1));
  Value *Column = B.CreateSRem(Ahead, Pitch);
  Column =
      B.CreateSelect(B.CreateIsNeg(Column), B.CreateAdd(Column, Pitch), Column);
  // Columns mean nothing if the distance wraps around the address space.
  Value *IsNear = B.CreateICmpULT(B.CreateAdd(Ahead, B.getInt64(1ULL << 60)),
                                  B.getInt64(1ULL << 61));
  return B.CreateAnd(IsNear,
                     B.CreateICmpSLE(B.CreateAdd(Column, Length), Pitch));
}

void Ranges::add(const Gap &Wanted) {
  auto [Ahead, Length] = distanceOf(Wanted, Wanted.Left, Wanted.Right);
  Value *Apart = B.CreateICmpULE(Ahead, B.CreateNeg(Length));
  require(Wanted.Pitch.isZero() ? Apart
                                : B.CreateOr(Apart, areColumnsApart(Wanted)));
}

/// Whether \p Wanted holds if sizes are about \p Size, and rise or fall from
/// one symbol to the next by \p Slope. None if the loops would then hardly run.
static std::optional<bool> holdsFor(const Gap &Wanted, const Nest &N,
                                    int64_t Size, int64_t Slope) {
  auto Sample = [&](SymbolId Id) -> uint64_t {
    const Symbol &S = (*N.Symbols)[Id];
    if (S.Ty->isPointerTy())
      return uint64_t(Id) << 32;
    // A phi is likely to be an index, and so less than the sizes.
    return isa_and_nonnull<PHINode>(S.Origin) ? Size / 3 : Size + Slope * Id;
  };
  IRBuilder<> Folder(N.L->getHeader()->getContext());
  auto Expand = [&](const Polynomial &Sum) {
    uint64_t Total = Sum.offset();
    for (const Polynomial::Term &T : Sum.terms()) {
      uint64_t Product = T.Scale;
      for (SymbolId Id : T.Factors)
        Product *= Id ? Sample(Id) : 1;
      Total += Product;
    }
    return Folder.getInt64(Total);
  };
  if (Expand(N.Extents.at(N.Lane))->getSExtValue() < 1)
    return std::nullopt;
  Ranges Test(N, /*Width=*/4, Folder, Expand);
  Test.add(Wanted);
  return cast<Constant>(Test.holds())->isOneValue();
}

bool lanes::mayHold(const Gap &Wanted, const Nest &N) {
  for (int64_t Slope : {0, 4, -4}) {
    std::optional<bool> Small = holdsFor(Wanted, N, 12, Slope),
                        Large = holdsFor(Wanted, N, 1000, Slope);
    if (Small || Large)
      return Small == true || Large == true;
  }
  return N.Symbols->start(Wanted.Left) != N.Symbols->start(Wanted.Right);
}
