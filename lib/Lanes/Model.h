//===- Model.h - How long a nest takes, in groups ----------------*- C++
//-*-===//

#ifndef FROE_LANES_MODEL_H
#define FROE_LANES_MODEL_H

#include "Analysis/LoopFacts.h"
#include "Lanes/Nest.h"

namespace froe::lanes {

/// A shorter loop gets no good from LLVM's vectorizer.
constexpr int64_t LongTrips = 32;
constexpr unsigned MinWidth = 4;
/// The time of what the target cannot do.
constexpr double Impossible = 1e30;

/// The iterations of \p Own, a loop of \p N, if they are a constant.
std::optional<int64_t> countOf(const Nest &N, const llvm::Loop &Own);
/// The same, or else a guess.
double likelyTrips(const Nest &N, const llvm::Loop &Own);

struct Shape {
  Mode M;
  unsigned Width;
  /// A loop around the nest, and how many of its iterations are jammed.
  const Nest *Around = nullptr;
  unsigned Rows = 1;

  bool isOriginal() const { return Width == 1; }
};

class Model {
public:
  Model(const Nest &N, const Analyses &A);

  /// The slots for one iteration of the nest's loop.
  double timeOf(Shape Own);
  /// The best of the shapes that differ from \p Like in mode and width.
  std::pair<Shape, double> fastest(Shape Like, unsigned Least = MinWidth);
  unsigned widestBits() const { return WidestBits; }
  unsigned lanesPerRegister() const {
    return std::max(1u, RegisterBits / WidestBits);
  }

  /// The inner loops that LLVM will vectorize, and those that are taken to be
  /// too short for that.
  llvm::SmallSetVector<const llvm::Loop *, 2> Vectorized, Short;
  double ShortTrips = 4;

private:
  unsigned bitsOf(const llvm::Instruction &I) const;
  double registersFor(const llvm::Instruction &I) const;
  double copiesOf(const llvm::Instruction &I) const;
  bool isVector(const llvm::Instruction &I) const {
    return S.M == Mode::Vector && N.isVarying(&I);
  }
  std::optional<int64_t> stepIn(const Access &Own,
                                const llvm::Loop &Inner) const;
  bool isScattered(const llvm::Instruction &I, const llvm::Loop &Inner) const;
  double accessSlots(const llvm::Instruction &I, const llvm::Loop &Own,
                     bool IsMasked) const;
  double computeSlots(const llvm::Instruction &I) const;
  double latencyOf(const llvm::Loop &Own) const;
  double spillSlots(const llvm::Loop &Own) const;
  double iterationOf(const llvm::Loop &Own, bool IsMasked);
  double wholeLoop(const llvm::Loop &Own, bool IsMasked);

  const Nest &N;
  const Analyses &A;
  Shape S{Mode::Jam, 1};
  unsigned RegisterBits, WidestBits = 8;
  /// The inner loops that LLVM will vectorize with one load for each element.
  llvm::SmallPtrSet<const llvm::Loop *, 2> Gathering;
};

} // namespace froe::lanes

#endif // FROE_LANES_MODEL_H
