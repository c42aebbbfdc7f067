//===- Cloning.h - Copying blocks -------------------------------*- C++ -*-===//

#ifndef FROE_UTILS_CLONING_H
#define FROE_UTILS_CLONING_H

#include "llvm/Transforms/Utils/ValueMapper.h"

namespace llvm {
class AllocaInst;
class Loop;
} // namespace llvm

namespace froe {

/// Whether \p I may exist twice, on different paths that later meet.
bool mayClone(const llvm::Instruction &I);
bool mayClone(const llvm::Loop &L);

/// How many instructions a copy of \p L has.
unsigned sizeOf(const llvm::Loop &L);

/// Makes values leave \p L through phis only, as they must before it is copied.
/// Folding code for another loop may have looked through such a phi.
void restoreLCSSA(const llvm::Loop &L);

llvm::AllocaInst *createTemporary(llvm::Function &F, llvm::Type *Ty,
                                  std::vector<llvm::AllocaInst *> &Temporaries);

/// A copy of some blocks, with alias scopes of its own. Edges that leave those
/// blocks lead where they did, but no phi there knows of them yet.
class BlockCopy {
public:
  /// Places the blocks before \p Before, or at the end of the function.
  BlockCopy(llvm::ArrayRef<llvm::BasicBlock *> Originals,
            llvm::StringRef Suffix, llvm::BasicBlock *Before = nullptr);

  llvm::ArrayRef<llvm::BasicBlock *> blocks() const { return Blocks; }
  bool has(const llvm::Value *Original) const { return Map.count(Original); }
  /// The copy of \p V, or \p V itself if it is defined elsewhere.
  llvm::Value *operator[](llvm::Value *V) const;
  llvm::BasicBlock *operator[](llvm::BasicBlock *BB) const;

  /// Tells the phis of \p Target about an edge from \p Source, which stands for
  /// the original edge from \p From to \p To.
  void addEdge(llvm::BasicBlock *From, llvm::BasicBlock *To,
               llvm::BasicBlock *Source, llvm::BasicBlock *Target) const;

private:
  llvm::ValueToValueMapTy Map;
  llvm::SmallVector<llvm::BasicBlock *> Blocks;
};

/// A value, and the block at whose end it is available.
using Definition = std::pair<llvm::BasicBlock *, llvm::Value *>;

/// Gives each use of \p I for which \p NeedsJoin holds whichever of \p I and
/// \p Twins was computed on the path that leads to it. New phis get \p Name.
void joinWithTwins(llvm::Instruction &I, llvm::StringRef Name,
                   llvm::ArrayRef<Definition> Twins,
                   llvm::function_ref<bool(const llvm::Use &)> NeedsJoin);

/// Has the preheader of \p Nest run an unchanged copy instead, if \p IsShort.
void bypassIfShort(llvm::Loop &Nest, llvm::Value *IsShort);

} // namespace froe

#endif // FROE_UTILS_CLONING_H
