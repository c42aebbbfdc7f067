//===- Group.h - The values and instructions of one group -------*- C++ -*-===//
//
// A uniform value is one scalar. A varying one is a vector, or in a jam one
// scalar for each lane. Closed values and all addresses are computed from their
// forms where they are used, so an idle lane cannot make them poison.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_LANES_EMIT_GROUP_H
#define FROE_LANES_EMIT_GROUP_H

#include "Lanes/Plan.h"
#include "Lanes/Widener.h"
#include "Utils/Expander.h"

namespace froe::lanes {

/// \p Sum in 64 bits. \p Fixed computes what it can, ahead of the loop, and
/// \p ValueOf supplies the other symbols.
llvm::Value *expandSum(const Polynomial &Sum, const SymbolTable &Symbols,
                       llvm::IRBuilderBase &B, Expander &Fixed,
                       llvm::function_ref<llvm::Value *(SymbolId)> ValueOf);

class Group {
public:
  using Parts = llvm::SmallVector<llvm::Value *, 1>;
  /// An instruction and null; a loop's header and null, for its counter; or an
  /// edge, for whether it is taken.
  using Key = std::pair<const llvm::Value *, const llvm::Value *>;
  using Definitions = llvm::MapVector<Key, Parts>;

  /// Lane zero runs iteration \p First. The lanes outside \p Fresh, if that is
  /// given, have run before and must leave memory as it is.
  Group(const Plan &P, unsigned Width, llvm::IRBuilder<> &B, Expander &Fixed,
        llvm::Value *First, llvm::Value *Fresh,
        std::vector<llvm::AllocaInst *> &Temporaries);

  const Plan &P;
  const Nest &N;
  llvm::IRBuilder<> &B;
  Widener Wide;
  Definitions Defined;

  void define(const llvm::Value *V, Parts Own) {
    Defined[{V, nullptr}] = std::move(Own);
  }
  Parts get(llvm::Value *V);
  /// \p V, in the form that \p Like has.
  Parts getAs(llvm::Value *V, const llvm::Value *Like);
  llvm::Value *inLane(llvm::Value *V, unsigned Lane);
  llvm::Value *inLane(const Polynomial &Sum, unsigned Lane);
  llvm::Value *inLane(const Form &F, unsigned Lane);

  /// Runs \p Instructions, which are part of a block, in the lanes of \p Mask.
  void run(llvm::ArrayRef<llvm::Instruction *> Instructions, llvm::Value *Mask);
  /// Runs the updates of the carried values, from \p State and into it.
  void runUpdates(llvm::MutableArrayRef<llvm::Value *> State);
  /// How many iterations of \p Inner its tiles serve; one if it has none.
  unsigned tileLengthOf(const llvm::Loop &Inner) const;
  /// Loads the tiles of \p Inner for so many iterations from the present one.
  /// Until they are stored, its tiled accesses use one column after another.
  void loadTiles(const llvm::Loop &Inner, unsigned Length);
  void storeTiles();
  /// Moves the cells of \p Inner to registers, and back.
  void loadCells(const llvm::Loop &Inner, llvm::Value *Mask);
  void storeCells(const llvm::Loop &Inner, llvm::Value *Mask);

  /// Runs \p Then if \p Condition holds, and otherwise \p Else. Afterwards,
  /// what only one of them defines is poison on the other's way.
  void branch(llvm::Value *Condition, llvm::function_ref<void()> Then,
              llvm::function_ref<void()> Else = nullptr);
  llvm::BasicBlock *newBlock(const llvm::Twine &Name);

private:
  bool isJam() const { return P.M == Mode::Jam || Wide.width() == 1; }
  void runInTurn(llvm::ArrayRef<llvm::Instruction *> Instructions);
  Parts pack(llvm::ArrayRef<llvm::Value *> Lanes);
  void declareScopes();
  llvm::AAMDNodes tagsOf(const Access &A, unsigned Lane) const;
  llvm::Value *loadLanes(const Access &A, llvm::Value *Mask);
  void storeLanes(const Access &A, llvm::Value *Stored, llvm::Value *Mask);
  llvm::Value *loadLane(const Access &A, unsigned Lane);
  void storeLane(const Access &A, llvm::Value *Stored, unsigned Lane);
  llvm::Value *runInLane(llvm::Instruction &I, unsigned Lane);
  llvm::Value *runAsVector(llvm::Instruction &I, llvm::Value *Mask);
  llvm::Value *compareCounters(llvm::Instruction &I);
  llvm::Value *squareRoot(llvm::Instruction &Call, llvm::Value *Mask);

  Expander &Fixed;
  llvm::Value *Fresh;
  std::vector<llvm::AllocaInst *> &Temporaries;
  /// For each store, and in a jam for each of its lanes.
  llvm::MapVector<const Access *, llvm::SmallVector<llvm::MDNode *, 1>> Scopes;
  struct Tile {
    /// The lowest address of each lane.
    Parts Rows;
    /// In the order of the iterations, and how many of them have run.
    Parts Columns;
    unsigned Used = 0;
    bool IsReversed = false;
  };
  llvm::MapVector<const Access *, Tile> Tiles;
  llvm::DenseMap<const Cell *, llvm::SmallVector<llvm::AllocaInst *, 1>>
      Registers;
};

} // namespace froe::lanes

#endif // FROE_LANES_EMIT_GROUP_H
