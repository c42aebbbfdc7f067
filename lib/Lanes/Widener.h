//===- Widener.h - One instruction for several iterations -------*- C++ -*-===//
//
// Emits `<Width x T>` code that does in each lane what a scalar instruction
// does in one iteration, with the same bits. The back end splits such vectors
// into registers. A *mask* says which lanes are active; null means all. An idle
// lane neither traps nor touches memory, and its results may be poison.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_LANES_WIDENER_H
#define FROE_LANES_WIDENER_H

#include "llvm/IR/IRBuilder.h"

namespace froe {

class Widener {
public:
  Widener(llvm::IRBuilderBase &B, unsigned Width) : B(B), Width(Width) {}

  /// Whether a vector of \p Ty is laid out as an array, and computes alike.
  static bool isLaneType(const llvm::Type *Ty);
  /// Whether widen() takes \p I: arithmetic, comparisons, casts, selects, GEPs
  /// and the intrinsics whose vector forms are exact.
  static bool canWiden(const llvm::Instruction &I);
  /// Whether accesses like \p Model, so many bytes apart, make a wide access.
  static bool isWide(const llvm::Instruction &Model, int64_t Stride,
                     bool IsMasked);

  unsigned width() const { return Width; }
  llvm::FixedVectorType *typeOf(llvm::Type *Lane) const {
    return llvm::FixedVectorType::get(Lane, Width);
  }
  /// \p V in every lane, unless it is a vector already.
  llvm::Value *splat(llvm::Value *V);
  /// `First + lane * Step`, wrapping. For a pointer, Step is in bytes.
  llvm::Value *ramp(llvm::Value *First, llvm::Value *Step);
  /// Whether some lane of \p Mask is set, or all are. Never poison.
  llvm::Value *any(llvm::Value *Mask);
  llvm::Value *all(llvm::Value *Mask);

  /// \p Operands stand for those of \p I, or for a call's arguments. A scalar
  /// among them is the same in every lane, and one at least is a vector.
  llvm::Value *widen(llvm::Instruction &I,
                     llvm::ArrayRef<llvm::Value *> Operands,
                     llvm::Value *Mask = nullptr);

  /// Where the lanes of an access are.
  struct Place {
    /// The address of a lane. A wide access asks for lane zero alone, even if
    /// that lane is idle.
    llvm::function_ref<llvm::Value *(unsigned Lane)> AddressOf;
    /// The bytes from one lane to the next, if that is a constant.
    std::optional<int64_t> Stride;
    /// All that the access keeps of its model's metadata.
    llvm::AAMDNodes Tags = llvm::AAMDNodes();
    /// Whether the model need never run, and so vouches for no alignment.
    bool IsSpeculative = false;
  };
  /// May also read the bytes between two lanes.
  llvm::Value *load(llvm::Instruction &Model, const Place &From,
                    llvm::Value *Mask = nullptr);
  void store(llvm::StoreInst &Model, llvm::Value *Stored, const Place &To,
             llvm::Value *Mask = nullptr);

private:
  llvm::Value *loadSpaced(llvm::Instruction &Model, const Place &From);
  llvm::Value *lowestAddress(const Place &At);
  llvm::Value *addresses(const Place &At);
  llvm::Value *inMemoryOrder(llvm::Value *Lanes, const Place &At);

  llvm::IRBuilderBase &B;
  unsigned Width;
};

} // namespace froe

#endif // FROE_LANES_WIDENER_H
