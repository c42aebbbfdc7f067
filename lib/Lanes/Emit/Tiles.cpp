//===- Tiles.cpp - Rows that are read or written across the lanes ---------===//
//
// Where each lane walks along a row of its own, one iteration needs a column.
// Four iterations need a tile, which takes one load for each lane instead of
// four, and is transposed by shuffles that stay within 16 bytes:
//
//     a0 a1 a2 a3 | e0 e1 e2 e3          a0 b0 c0 d0 | e0 f0 g0 h0
//     b0 b1 b2 b3 | f0 f1 f2 f3    to    a1 b1 c1 d1 | e1 f1 g1 h1
//     c0 c1 c2 c3 | g0 g1 g2 g3          a2 b2 c2 d2 | e2 f2 g2 h2
//     d0 d1 d2 d3 | h0 h1 h2 h3          a3 b3 c3 d3 | e3 f3 g3 h3
//
//===----------------------------------------------------------------------===//

#include "Lanes/Emit/Group.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;
using namespace froe;
using namespace froe::lanes;

/// Transposes each square of \p Lines, of which there are two or four.
static Group::Parts transpose(IRBuilderBase &B, Group::Parts Lines) {
  unsigned Side = Lines.size(),
           Width = cast<FixedVectorType>(Lines[0]->getType())->getNumElements();
  // Takes runs of Run elements from A and Other in turn, from one half of each
  // square.
  auto Interleave = [&](Value *A, Value *Other, unsigned Run, bool Upper) {
    SmallVector<int> Picked;
    for (unsigned At : seq(Width)) {
      unsigned Within = At % Side;
      Picked.push_back(At - Within + Upper * Side / 2 +
                       Within / (2 * Run) * Run + Within % Run +
                       Within / Run % 2 * Width);
    }
    return B.CreateShuffleVector(A, Other, Picked);
  };
  Group::Parts Pairs;
  for (unsigned At : seq(Side))
    Pairs.push_back(Interleave(Lines[At & ~1], Lines[At | 1], 1, At % 2));
  if (Side == 2)
    return Pairs;
  for (unsigned At : seq(Side))
    Lines[At] = Interleave(Pairs[At / 2], Pairs[At / 2 + 2], 2, At % 2);
  return Lines;
}

unsigned Group::tileLengthOf(const Loop &Inner) const {
  unsigned Length = 1;
  for (const Access *A : N.Tiled)
    if (!isJam() && Inner.isInnermost() && Inner.contains(A->Inst))
      Length = std::max<unsigned>(Length, TileBytes / A->Size);
  return Length <= Wide.width() ? Length : 1;
}

void Group::loadTiles(const Loop &Inner, unsigned Length) {
  for (const Access *A : N.Tiled) {
    // Lanes that have run before need each of their stores undone.
    if (!Inner.contains(A->Inst) || (A->IsStore && Fresh))
      continue;
    Tile &Own = Tiles[A];
    Own.IsReversed =
        A->Address.Sum.coefficient(N.counterOf(Inner)).offset() < 0;
    Form Lowest = A->Address;
    if (Own.IsReversed)
      Lowest.Sum = Lowest.Sum - (Length - 1) * A->Size;
    for (unsigned Lane : seq(Wide.width()))
      Own.Rows.push_back(inLane(Lowest, Lane));
    if (A->IsStore) {
      Own.Columns.resize(Length);
      continue;
    }
    unsigned Side = TileBytes / A->Size;
    Type *Ty = FixedVectorType::get(A->Inst->getType(), Side);
    for (unsigned Start = 0; Start < Length; Start += Side) {
      Parts Lines;
      for (unsigned Line : seq(Side)) {
        Parts Pieces;
        for (unsigned Lane = Line; Lane < Wide.width(); Lane += Side) {
          LoadInst *Piece = B.CreateAlignedLoad(
              Ty, B.CreatePtrAdd(Own.Rows[Lane], B.getInt64(Start * A->Size)),
              getLoadStoreAlignment(A->Inst));
          Piece->setAAMetadata(tagsOf(*A, 0));
          Pieces.push_back(Piece);
        }
        Lines.push_back(Pieces.size() > 1 ? concatenateVectors(B, Pieces)
                                          : Pieces[0]);
      }
      append_range(Own.Columns, transpose(B, Lines));
    }
    if (Own.IsReversed)
      std::ranges::reverse(Own.Columns);
  }
}

void Group::storeTiles() {
  for (auto &[A, Own] : Tiles.takeVector()) {
    if (Own.IsReversed)
      std::ranges::reverse(Own.Columns);
    unsigned Side = TileBytes / A->Size;
    for (unsigned Start = 0; A->IsStore && Start < Own.Columns.size();
         Start += Side) {
      Parts Lines =
          transpose(B, Parts(ArrayRef(Own.Columns).slice(Start, Side)));
      for (auto [Lane, Row] : enumerate(Own.Rows)) {
        Value *Piece = B.CreateShuffleVector(
            Lines[Lane % Side],
            createSequentialMask(Lane / Side * Side, Side, 0));
        B.CreateAlignedStore(Piece,
                             B.CreatePtrAdd(Row, B.getInt64(Start * A->Size)),
                             getLoadStoreAlignment(A->Inst))
            ->setAAMetadata(tagsOf(*A, 0));
      }
    }
  }
}
