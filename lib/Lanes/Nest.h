//===- Nest.h - What is true of a nest, seen from one loop ------*- C++ -*-===//
//
// The iterations of that loop are the *lanes*. A value is *uniform* if it is
// the same in all of them, and *varying* otherwise. The invariant: if every
// Bound and Gap holds, the loop runs to the end of its count along the live
// edges, and consecutive iterations may run in lockstep.
//
// The forms here are polynomials over fixed symbols, counters, and Varying
// symbols that stand for an instruction's value. One with none of the latter is
// *closed*: it can be computed anywhere, for any lane.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_LANES_NEST_H
#define FROE_LANES_NEST_H

#include "Analysis/AccessTree.h"
#include "Support/Compat.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

#include <memory>

namespace llvm {
class BasicBlock;
class PHINode;
} // namespace llvm

namespace froe::lanes {

using Edge = std::pair<llvm::BasicBlock *, llvm::BasicBlock *>;

/// Value is in [Least, Most] wherever its counters are within their extents.
struct Bound {
  Polynomial Value;
  int64_t Least, Most;
  /// The instruction that relies on it. Once the tests are placed: where the
  /// scout makes the test, or null if the entry does.
  llvm::Instruction *Site;
};

/// The bytes at Left never meet those at Right, whichever values the counters
/// have on one side and on the other.
struct Gap {
  Polynomial Left, Right;
  uint64_t LeftSize, RightSize;
  /// If not zero, it is enough that they stay in different columns of rows so
  /// many bytes apart.
  Polynomial Pitch = {};
  /// As for a Bound.
  llvm::Instruction *Site = nullptr;
};

/// The body of one loop, as a graph without cycles.
struct Region {
  /// A block, or a whole inner loop with that header.
  struct Node {
    llvm::BasicBlock *Block;
    const llvm::Loop *Inner = nullptr;
    llvm::SmallVector<Edge, 2> In = {}, Out = {};
    /// An earlier node that the same lanes run, or -1.
    int Twin = -1;
    /// Whether some of the lanes that start an iteration may skip it while
    /// others run it.
    bool IsVarying = false;
  };
  /// In topological order.
  std::vector<Node> Nodes;
  llvm::SmallVector<Edge, 2> Exits;
  /// Whether the lanes may leave the loop at different times.
  bool IsDivergent = false;
};

/// Accesses to one location for each lane, kept in a register during a loop.
struct Cell {
  const llvm::Loop *During;
  llvm::SmallVector<const Access *, 2> Members;
};

/// How the iterations of a group run together.
enum class Mode {
  /// Each instruction for all lanes, as a vector.
  Vector,
  /// Each block for one lane after another, as in unroll-and-jam.
  Jam
};

struct Refusal {
  enum Kind {
    Irregular,
    Uncounted,
    Endless,
    Pragma,
    Unsupported,
    DataExit,
    Carried,
    Dependence,
    TooLarge,
    Unprofitable,
    /// It waits for a steady copy.
    NotYet
  } Why;
  llvm::Instruction *At = nullptr, *Other = nullptr;
};

struct Nest {
  Nest(llvm::Loop &L, const llvm::LoopInfo &LI);

  llvm::Loop *L;
  std::unique_ptr<SymbolTable> Symbols;
  /// A counter for how far apart two lanes of a group are, less one; one for
  /// all iterations of L but the last; and the counter of L.
  SymbolId Spacing, Earlier, Lane;

  /// The live blocks, in an order that keeps each loop in one piece.
  llvm::SmallSetVector<llvm::BasicBlock *, 16> Blocks;
  /// The branches that the bounds decide.
  llvm::MapVector<BrInst *, llvm::BasicBlock *> Taken;
  llvm::DenseMap<const llvm::Value *, Form> Closed;
  /// Comparisons of two closed values that move alike from lane to lane.
  llvm::DenseSet<const llvm::Instruction *> UniformTests;
  /// The remainders of a counter by a short period.
  llvm::DenseSet<const llvm::Instruction *> Phases;
  /// The last iteration of each loop that has a count. It is not negative
  /// where the loop is entered, but other exits may end the loop sooner.
  std::map<SymbolId, Polynomial> Extents;
  std::vector<Bound> Bounds;
  AccessTree Memory;

  llvm::MapVector<const llvm::Loop *, Region> Regions;
  /// The instructions that a group runs, apart from closed ones and branches.
  llvm::DenseSet<const llvm::Instruction *> Work;
  /// Those without a closed form that are not uniform.
  llvm::DenseSet<const llvm::Instruction *> Varying;
  /// What L carries besides inductions, and the instructions that update it.
  /// They run lane by lane: right after CarriedInput, or else first of all.
  llvm::SmallVector<llvm::PHINode *, 2> Carried;
  llvm::SmallSetVector<llvm::Instruction *, 4> Updates;
  llvm::Instruction *CarriedInput = nullptr;

  /// The varying values that are the same again after so many iterations.
  llvm::DenseSet<const llvm::Instruction *> Repeating;
  unsigned Period = 1;

  std::vector<Gap> Gaps;
  std::vector<Cell> Cells;
  /// The pairs that the gaps keep apart altogether, or between any two lanes.
  llvm::DenseSet<std::pair<const Access *, const Access *>> Apart, LanesApart;
  /// For some blocks of L itself: where they start to run lane by lane.
  llvm::DenseMap<const llvm::BasicBlock *, llvm::Instruction *> InTurn;
  /// The accesses that can serve several iterations of their loop at once, by
  /// way of a tile that is transposed in registers.
  llvm::SmallSetVector<const Access *, 4> Tiled;
  /// What the scout computes. Empty if the entry can make every test.
  llvm::DenseSet<const llvm::Instruction *> Scouted;
  bool ScoutsEveryLane = false;
  /// Whether a lane may read what it has stored, or will.
  bool UpdatesInPlace = false;
  /// Whether an iteration may run again, if its stores then change nothing.
  bool MayRerun = false;
  /// Whether only Mode::Jam keeps its stores in order.
  bool NeedsJam = false;
  bool DeclaresAliasScopes = false;

  SymbolId counterOf(const llvm::Loop &Own) const {
    return Symbols->counterOf(Own);
  }
  llvm::BasicBlock *exit() const {
    return Regions.find(L)->second.Exits.front().second;
  }
  const Access &accessOf(const llvm::Instruction &I) const;
  const Cell *cellOf(const Access &A) const;
  bool isLive(Edge E) const;
  /// The condition of a branch at the end of \p BB that stays, or null.
  llvm::Value *conditionOf(llvm::BasicBlock *BB) const;
  bool isVarying(const llvm::Value *V) const;
  bool isVarying(const Polynomial &Sum) const;
  /// Whether some lanes may take \p E, which leaves \p From, and others not.
  bool isVarying(const Region::Node &From, Edge E) const;
  bool hasVaryingBranches() const;
  bool followsDivergentLoop(const Region::Node &Node) const;
  /// Whether \p Inner has no loop and no branch but the one in its latch.
  bool isStraight(const llvm::Loop &Inner) const;
  /// How far \p Sum moves from one lane to the next, if that is uniform.
  std::optional<Polynomial> strideOf(const Polynomial &Sum) const;
  std::optional<int64_t> constantStrideOf(const Polynomial &Sum) const;
  /// Whether \p Sum may change while \p Inner runs.
  bool movesIn(const Polynomial &Sum, const llvm::Loop &Inner) const;
  /// Whether the counters in \p Sum have extents and stand in separate terms.
  bool isBounded(const Polynomial &Sum) const;
  /// The instructions whose values \p Sum is made of; with \p AndExtents, also
  /// those that the extents of its counters are.
  llvm::SmallSetVector<llvm::Instruction *, 4>
  inputsOf(const Polynomial &Sum, bool AndExtents = false) const;
  /// If the count of \p Inner is affine in the lane, its extent. All lanes run
  /// it together for as long as the first and the last do.
  const Polynomial *slantedExtentOf(const llvm::Loop &Inner) const;
};

/// How much of one lane's row a tile holds.
constexpr unsigned TileBytes = 16;

/// Whether \p I is a call to `sqrt` that is needed only to set `errno`.
bool isSquareRootCall(const llvm::Instruction &I);

} // namespace froe::lanes

#endif // FROE_LANES_NEST_H
