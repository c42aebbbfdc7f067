//===- Plan.h - How one loop runs in groups ---------------------*- C++ -*-===//
//
// An iteration is *ordinary* if it follows the loop's usual path back to the
// header, and no *event* happens in it. A plan says how to find out, without
// any effect, whether several iterations in a row are ordinary, and what they
// then do. Iterations are numbered from the one at which groups are entered.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_SCANS_PLAN_H
#define FROE_SCANS_PLAN_H

#include "Support/Compat.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Instructions.h"

#include <deque>
#include <map>

namespace llvm {
class Loop;
} // namespace llvm

namespace froe::scans {

/// A value that grows by the same constant in each ordinary iteration.
struct Form {
  int64_t Step = 0;
  /// The value is the sum of these multiples and of Offset, modulo 2^64.
  std::map<const llvm::Value *, uint64_t> Terms;
  uint64_t Offset = 0;
  /// It takes that step in every iteration, ordinary or not, and reads nothing.
  bool IsRegular = true;
  /// Even in iteration zero, it is right only if no event happens.
  bool IsAssumed = false;
};

/// What the lanes of a group compute. None is ever poison.
struct Node {
  enum Kind {
    /// V has a form.
    Scalar,
    /// V is a load whose address has a form.
    Load,
    /// V is a phi of the header: the operand, one iteration earlier.
    Carried,
    /// The instruction V, applied to the operands.
    Widened,
    /// V takes a part of an operation `with.overflow` on the operands.
    Checked,
    /// V calls `sqrt` on an operand that is not negative.
    Root,
    /// The operand is NaN or below zero.
    Negative,
    /// The operand, an invariant, in the type that V extends. The entry tests
    /// that V would restore it.
    Narrowed,
    /// The operands are related by Predicate.
    Compare,
    Not,
    And,
    Or,
    Select
  } K;
  llvm::SmallVector<const Node *, 3> Operands = {};
  llvm::Value *V = nullptr;
  llvm::CmpInst::Predicate Predicate = llvm::CmpInst::BAD_ICMP_PREDICATE;
};

/// A comparison of two forms that must hold. The entry counts for how long it
/// does. The predicate is an equality, "less" or "at most".
struct Limit {
  llvm::CmpInst::Predicate Predicate;
  llvm::Value *Left, *Right;
  int64_t LeftStep, RightStep;
  bool IsRegular;
};

/// A phi that only adds up terms, or their bits, which a group may do in any
/// order.
struct Sum {
  llvm::PHINode *Phi;
  const Node *Term;
  /// Add, Sub, And, Or or Xor.
  llvm::Instruction::BinaryOps Operation;
  enum Check { Wraps, Signed, Unsigned } Overflow;
};

/// How many iterations' loads hold each byte, if several do: a search for two
/// or four bytes loads them as one word. Otherwise zero.
inline unsigned overlapOf(const llvm::LoadInst &Load, int64_t Stride) {
  bool IsWord =
      Load.getType()->isIntegerTy(16) || Load.getType()->isIntegerTy(32);
  return IsWord && Stride == 1 ? Load.getType()->getIntegerBitWidth() / 8 : 0;
}

/// The bytes from Low up to High, counted from an address that has a form.
struct Span {
  llvm::Value *Address;
  int64_t Step, Low, High;
};

/// Loads that may reach further than the original loop does.
struct Stream {
  /// What one iteration reads.
  Span Bytes;
  llvm::SmallVector<llvm::LoadInst *, 2> Loads;
  /// A variable that holds them, if one is known. Groups stay within it.
  llvm::Value *Object = nullptr;
  uint64_t ObjectSize = 0;
  /// Otherwise they stay in the granule of the byte at this offset, which the
  /// original loop reads whenever it starts an iteration within the limits.
  int64_t Anchor = 0;
};

/// The distance from Early's address to Late's must not lie strictly between
/// Above and Below at the start of a group.
struct Hazard {
  llvm::Value *Early, *Late;
  int64_t Drift, Above, Below;
};

struct Plan {
  Plan() = default;
  Plan(Plan &&) = default;
  Plan &operator=(Plan &&) = default;

  llvm::Loop *L = nullptr;
  /// The edges that an ordinary iteration may take.
  llvm::DenseSet<std::pair<llvm::BasicBlock *, llvm::BasicBlock *>> Edges;
  /// Values that equal another in an ordinary iteration.
  llvm::DenseMap<llvm::Value *, llvm::Value *> Same;
  llvm::MapVector<llvm::Value *, Form> Forms;
  /// Phis whose form is that of their next value, one step back. The entry
  /// tests that they start so.
  llvm::SmallVector<llvm::PHINode *> Followers;
  /// Those of exits come first, in program order. A load that has a form may
  /// be performed once the limits before its first use are known to hold.
  llvm::SmallVector<Limit> Limits;
  /// Exits that regular limits decide, each with the value that stays.
  llvm::SmallVector<std::pair<BrInst *, bool>> CountedExits;

  std::deque<Node> Nodes;
  llvm::SmallVector<const Node *> Events, Carried;
  llvm::SmallVector<Sum> Sums;
  llvm::SmallVector<std::pair<llvm::StoreInst *, const Node *>> Stores;
  /// Whether the loop ends at its first event.
  bool EventsLeave = true;

  llvm::SmallVector<Stream> Streams;
  llvm::SmallVector<Hazard> Hazards;
  /// Memory is readable in aligned pieces of this many bytes.
  unsigned Granule = 0;
  /// Whether each group reads just one granule, once the first does.
  bool FillsGranule = false;

  /// A group is Parts vectors of Width lanes. A loop that was unrolled by hand
  /// has several lanes for each iteration.
  unsigned Width = 0, Parts = 0, LanesPerIteration = 1;
  /// Whether the first iterations get a copy of their own, for LLVM to unroll.
  bool UnrollsWarmup = false;

  unsigned lanes() const { return Width * Parts; }
  unsigned iterations() const { return lanes() / LanesPerIteration; }
  const Form &formOf(llvm::Value *V) const { return Forms.find(V)->second; }
  /// Whether the lanes before an event can be passed without committing any.
  bool isPure() const { return Stores.empty() && Sums.empty(); }
  bool readsAhead() const {
    return any_of(Streams, [](const Stream &S) { return !S.Object; });
  }
  /// The nodes that a group needs, each after its operands.
  llvm::SmallVector<const Node *> liveNodes() const;
};

/// Why a loop gets no groups.
struct Refusal {
  enum Reason {
    /// It is no scan, or one that LLVM vectorizes. This gets no remark.
    NotAScan,
    Operation,
    Recurrence,
    Unreadable,
    ReadAheadOff,
    Overlap,
    Unprofitable,
    Minor,
    TooLarge,
    Cold
  } Why;
  const llvm::Instruction *At = nullptr;
};

} // namespace froe::scans

#endif // FROE_SCANS_PLAN_H
