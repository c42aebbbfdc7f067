//===- LoopFacts.h - What a loop is like before any assumption --*- C++ -*-===//

#ifndef FROE_ANALYSIS_LOOPFACTS_H
#define FROE_ANALYSIS_LOOPFACTS_H

#include "Analysis/Effects.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class AAResults;
class BasicBlock;
class BranchProbabilityInfo;
class DominatorTree;
class Instruction;
class Loop;
class LoopAccessInfoManager;
class LoopInfo;
class SCEV;
class ScalarEvolution;
class TargetLibraryInfo;
class TargetTransformInfo;
class Type;
class Value;
} // namespace llvm

namespace froe {

struct Analyses {
  llvm::LoopInfo &LI;
  llvm::DominatorTree &DT;
  llvm::ScalarEvolution &SE;
  llvm::AAResults &AA;
  const llvm::TargetLibraryInfo &TLI;
  const llvm::TargetTransformInfo &TTI;
  const llvm::BranchProbabilityInfo &BPI;
  llvm::LoopAccessInfoManager &LAA;
};

Analyses analysesOf(llvm::Function &F, llvm::FunctionAnalysisManager &AM);

/// Whether a profile shows that \p L hardly runs.
bool isCold(const llvm::Loop &L, llvm::FunctionAnalysisManager &AM);
/// Whether nothing but its accesses can keep \p L from LLVM's vectorizer.
bool hasVectorShape(llvm::Loop &L, const Analyses &A);
/// Whether LLVM's vectorizer is allowed to take \p L.
bool isVectorizable(llvm::Loop &L, const Analyses &A);
/// Whether the vectorizer sees \p Address walk an array of \p Ty, up or down.
bool isConsecutive(const llvm::SCEV *Address, llvm::Type *Ty,
                   const llvm::Loop &L, llvm::ScalarEvolution &SE);

/// Whether \p I is a division that becomes a multiplication, in a loop that
/// does not change its divisor.
bool mayDivideByMultiplying(const llvm::Instruction &I);
/// Whether \p F is for a back end that gains by rounding and saturation that
/// are spelled out, and leaves that arithmetic as it is.
bool mayRespellFloats(const llvm::Function &F,
                      const llvm::TargetTransformInfo &TTI);
/// Whether \p I rounds by a call of the library, but in vectors by arithmetic.
bool mayRoundByAdding(const llvm::Instruction &I,
                      const llvm::TargetTransformInfo &TTI);

/// The paths from the top of a block to the end of the iteration.
struct PathCosts {
  unsigned FewestCalls = 0;
  unsigned MostAccesses = 0;
  unsigned FewestInstructions = 0;
  /// The chance of meeting no call, if every branch were a coin toss.
  double CallFree = 1;
};

/// A loop in simplified and LCSSA form, with no irreducible cycle inside.
class LoopFacts {
public:
  LoopFacts(llvm::Loop &L, const Analyses &A);

  llvm::Loop &L;
  const Analyses &A;

  /// In reverse post-order.
  llvm::ArrayRef<llvm::BasicBlock *> blocks() const { return Blocks; }
  PathCosts pathsFrom(llvm::BasicBlock *BB) const { return Paths.lookup(BB); }
  bool isBackEdge(llvm::BasicBlock *From, llvm::BasicBlock *To) const;

  /// Whether \p V helps to compute an address.
  bool addresses(const llvm::Value *V) const { return Addressing.contains(V); }
  /// Whether \p V helps to compute an address or the way of a branch.
  bool directs(const llvm::Value *V) const { return Directing.contains(V); }
  /// Whether \p V helps to compute an address or any condition.
  bool steers(const llvm::Value *V) const { return Steering.contains(V); }

  /// Whether \p Condition is and-ed or or-ed into a flag that steers the loop.
  bool setsCarriedFlag(const llvm::Instruction &Condition) const;

  /// Whether \p I takes a float into or out of a word that the loop carries, or
  /// adds the constant by which such words are offset.
  bool boxesFloat(const llvm::Instruction &I) const;

  /// A real call, which is slow and may do anything.
  bool isCall(const llvm::Instruction &I) const;
  /// An allocation or release that LLVM may remove.
  bool isHeapTraffic(const llvm::Instruction &I) const;
  bool hasCalls() const { return HasCalls; }
  bool declaresAliasScopes() const { return DeclaresAliasScopes; }
  /// Whether the loop says that two pointers of one iteration are apart. Alias
  /// analysis takes that to hold between iterations too.
  bool assumesSeparateStorage() const { return AssumesSeparateStorage; }
  /// Whether a value of type \p Ty is the same in a register as in memory.
  bool keepsBitsOf(llvm::Type *Ty) const;
  /// Whether the object of \p Pointer is alive at the top of each iteration.
  bool staysAllocated(const llvm::Value *Pointer) const;
  unsigned size() const { return Size; }

private:
  void measurePaths();
  void findSlices();

  llvm::SmallVector<llvm::BasicBlock *> Blocks;
  llvm::DenseMap<llvm::BasicBlock *, PathCosts> Paths;
  llvm::SmallPtrSet<const llvm::Value *, 32> Addressing, Directing, Steering;
  mutable llvm::DenseMap<const llvm::Value *, bool> Allocated;
  bool HasCalls = false, DeclaresAliasScopes = false,
       AssumesSeparateStorage = false;
  unsigned Size = 0;
};

} // namespace froe

#endif // FROE_ANALYSIS_LOOPFACTS_H
