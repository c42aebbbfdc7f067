//===- Plan.h - What analysis hands to rewriting ----------------*- C++ -*-===//
//
// A Plan describes one steady copy of a loop. Its invariant: for as many
// iterations as every Window holds, starting from any state of the loop, the
// copy that the rest of the plan describes does what the original would.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_STEADY_PLAN_PLAN_H
#define FROE_STEADY_PLAN_PLAN_H

#include "Analysis/AccessTree.h"
#include "Steady/Plan/Window.h"
#include "Support/Compat.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Support/Alignment.h"

#include <memory>

namespace llvm {
class BasicBlock;
class PHINode;
class SelectInst;
} // namespace llvm

namespace froe {

/// A load that the entry performs in place of the loop.
struct EntryLoad {
  /// Why it cannot fault.
  enum Reason {
    /// The first iteration performs it, if the windows so far hold.
    Certain,
    Dereferenceable,
    /// The entry tests that the head has just accessed the same address.
    Witnessed
  };
  SymbolId Content;
  llvm::Instruction *Model;
  Reason Safety;
  llvm::Align Alignment;
  /// Accesses of the same size that are witnesses as good as Model.
  llvm::SmallVector<llvm::Instruction *, 1> Alike = {};
};

/// The only store of a cell, if it records a new minimum or maximum.
struct Extremum {
  /// Leads to the store if its value beats Best.
  BrInst *Test;
  /// A load of the cell, or the header phi that GVN has made of such loads.
  llvm::Instruction *Best;
  llvm::Intrinsic::ID Better;
  /// In `if (v < low) ... else if (v > high) ...`: the first test, ahead of
  /// which the second can be made, since the entry has seen that `low <= high`.
  BrInst *Ahead = nullptr;
};

/// Follower is what Source was, so many iterations earlier.
struct Chain {
  llvm::Instruction *Follower;
  llvm::Value *Source;
  unsigned Distance;
  /// How many loads and operations go into the follower.
  unsigned Size;
  bool FromStore;
};

/// A fixed location whose content the steady loop keeps in a register.
struct Cell {
  SymbolId Content;
  bool IsWritten = false;
  /// Whether the entry loads it. If not, no load precedes the first store.
  bool IsLoaded = false;
  std::optional<Extremum> Record = {};
};

/// One assumption, in the program's terms, for remarks.
struct Premise {
  enum Kind { Holds, Fails, Equals, Apart } K;
  llvm::Value *Subject;
  llvm::Value *Other = nullptr;
};

/// Something that the steady loop does not do.
struct Removal {
  enum Kind {
    Branch,
    Call,
    CarriedValue,
    Check,
    Clamp,
    Division,
    Load,
    Recomputation,
    Select,
    SlowPath,
    Store,
    Stride,
    Wraparound
  } K;
  llvm::Instruction *Inst;
  /// Whether it kept the vectorizer out.
  bool WasObstacle;
};

/// What the cost model makes of a plan. Times are in slots: see Throughput.h.
struct Estimate {
  /// One iteration, as stock LLVM would leave it and in the steady loop.
  double Before = 0, After = 0;
  /// The former, on data that skips as much work as it can.
  double LeanBefore = 0;
  unsigned LanesBefore = 1, LanesAfter = 1;
  /// The entry's own tests, and all that one steady run costs besides its
  /// iterations.
  double Tests = 0, Entry = 0;
  double Trips = 0;
  /// The instructions that the copy and its entry add to the function.
  unsigned Size = 0;
  bool Pays = false;
  /// What an iteration can be trusted to gain.
  double Gain = 0;
  /// Shorter runs do not repay the entry, if they would otherwise run as stock
  /// does, or in the head.
  unsigned MinTrips = 1, MinTripsOverHead = 1;
  /// How many steady iterations make up for one that waits in the head.
  unsigned TripsPerWait = 0;
  bool HasCalls = false;
  /// Whether the vectorizer would make it slower, with masked stores.
  bool KeepsScalar = false;
  /// Whether many iterations may miss the plan.
  bool IsGuessed = false;
  /// Whether it guesses only that indices need no clamping, as few do.
  bool GuessesBorders = false;
  /// Whether attempts at entry go on for long after they have begun to fail.
  bool IsPatient = false;
};

struct Plan {
  using Edge = std::pair<llvm::BasicBlock *, llvm::BasicBlock *>;

  /// An inner loop this long is no mere part of the one around it.
  static constexpr int64_t LongExtent = 32;

  explicit Plan(AccessTree Memory) : Memory(std::move(Memory)) {}

  /// What the entry tests.
  std::vector<Window> Windows;
  /// If the latch does not close: a window after which the loop ends.
  std::optional<Window> End;
  /// For the cells that say when the loop ends: values from before the loop
  /// that they probably still hold.
  std::map<SymbolId, llvm::Value *> Forecasts;
  /// The greatest value of each counter but the loop's own.
  std::map<SymbolId, Polynomial> Extents;
  /// In program order.
  std::vector<EntryLoad> Loads;

  /// The blocks of the copy, in reverse post-order, and the edges it can take.
  llvm::SmallVector<llvm::BasicBlock *> Blocks;
  llvm::DenseSet<Edge> Edges;
  /// Those edges on which the iteration goes on in the head.
  llvm::DenseSet<Edge> SideExits;
  /// The conditional branches and switches that always go one way.
  llvm::MapVector<llvm::Instruction *, llvm::BasicBlock *> Taken;
  llvm::MapVector<llvm::SelectInst *, bool> Picks;
  /// The form of each instruction, and of the length of each bulk access.
  llvm::DenseMap<llvm::Value *, Form> Forms;
  /// The instructions that give way to their affine forms.
  llvm::MapVector<llvm::Instruction *, Form> Replaced;
  std::vector<Cell> Cells;
  AccessTree Memory;
  /// The stores that lose their type tags. In C a store may change the type of
  /// its memory, but LLVM would move it past an access of another type once the
  /// conditions around them are gone.
  llvm::SmallSetVector<llvm::Instruction *, 4> Untyped;
  /// Objects that are marked dereferenceable, but may have been freed.
  llvm::SmallSetVector<llvm::Value *, 2> MayDangle;
  /// Conditional loads that cannot fault, and move to the top of the iteration.
  llvm::SmallPtrSet<const llvm::Instruction *, 2> Unmasked;
  std::vector<Chain> Chains;
  /// The addresses of the loads in those chains, and of the phis that stand for
  /// loads.
  llvm::DenseMap<llvm::Instruction *, Access> ChainLoads;
  /// The fixed values that go into them.
  llvm::DenseMap<llvm::Value *, Form> ChainInvariants;

  /// Whether the last steady iteration may be the last of the loop.
  bool Closes = false;
  /// Whether a window is known to open again once it has run out.
  bool Repeats = false;
  /// Whether an iteration can end early, or fail to end.
  bool MayLeaveEarly = false;
  /// Whether it keeps clear of slow paths by assuming the types of values.
  bool AssumesTags = false;
  /// How many iterations the head runs before the first attempt at entry.
  unsigned Warmup = 0;
  /// Whether it takes run-time strides for the element size.
  bool AssumesStrides = false;
  /// The periods whose laps it follows, and how far each iteration goes.
  std::vector<std::pair<Polynomial, int64_t>> Laps;

  Estimate Cost;
  /// The entry refuses a shorter run.
  unsigned MinTrips = 1;
  /// For a lifted plan, the extent of an inner loop: rows count as so many
  /// trips.
  std::optional<Polynomial> RowExtent;

  std::vector<Premise> Premises;
  std::vector<Removal> Removed;

  /// Whether the entry deserves more than one attempt.
  bool retries() const;
  /// The last iteration of \p Inner, which must be among the blocks.
  Polynomial extentOf(const llvm::Loop &Inner) const {
    return Extents.at(Memory.counterOf(Inner));
  }
  /// Whether the entry loads \p Content.
  bool loads(SymbolId Content) const {
    return std::ranges::count(Loads, Content, &EntryLoad::Content);
  }
};

/// The steady copies of one loop, in the order in which entry is attempted.
struct LoopPlan {
  llvm::Loop *L;
  std::unique_ptr<SymbolTable> Symbols;
  std::vector<Plan> Versions;
  unsigned SizeBefore = 0, SizeAdded = 0;
  /// Whether it stands in for plans of the inner loops.
  bool IsLifted = false;
  bool DeclaresAliasScopes = false;
  /// Entry is not attempted for a loop that is shorter than this.
  unsigned ShortestLoop = 1;
  /// Whether a Bypass has turned such loops away already.
  bool IsBypassed = false;

  bool retries() const;
  unsigned warmup() const {
    return std::ranges::max_element(Versions, {}, &Plan::Warmup)->Warmup;
  }
  bool hasHead() const { return retries() || warmup(); }
};

/// An untouched copy of a nest, which runs if all its planned loops are short.
struct Bypass {
  llvm::Loop *Nest;
  struct Test {
    const LoopPlan *Plans;
    /// What the symbols are likely to be that say how long the loop is.
    std::map<SymbolId, llvm::Value *> Values = {};
  };
  std::vector<Test> Tests = {};
  /// For those values that are defined in the nest: one from before it, or an
  /// instruction in it that can be run before it.
  std::map<llvm::Value *, llvm::Value *> StandIns = {};
};

inline bool Plan::retries() const {
  return Repeats || !SideExits.empty() ||
         llvm::any_of(Windows, [](const Window &W) { return W.Transient; }) ||
         llvm::any_of(Loads, [](const EntryLoad &Load) {
           return Load.Safety == EntryLoad::Witnessed;
         });
}

inline bool LoopPlan::retries() const {
  return Versions.size() > 1 || Versions.front().retries();
}

/// Asserts what the rewrite relies on. Does nothing under NDEBUG.
void checkInvariants(const LoopPlan &Plans);

void print(llvm::raw_ostream &OS, const LoopPlan &Plans);

} // namespace froe

#endif // FROE_STEADY_PLAN_PLAN_H
