//===- Run.h - What goes into a test function, and what comes out *- C++ -*-==//
//
// A test function takes up to four integers, or pointers into a small arena.
// It may call `void @emit(i64)`, `void @cold(i64)`, and `i8 @data()` for values
// that no compiler can predict.
//
//===----------------------------------------------------------------------===//

#ifndef FROE_TEST_EXHAUSTIVE_RUN_H
#define FROE_TEST_EXHAUSTIVE_RUN_H

#include <array>
#include <cstdint>
#include <vector>

namespace froe::test {

/// One bit of a word stands for each byte.
constexpr unsigned ArenaSize = 64;
using Arena = std::array<uint8_t, ArenaSize>;

/// The arena's address. An unmapped page follows it.
uint8_t *arena();

struct Input {
  std::array<uint64_t, 4> Arguments = {};
  /// Decides the arena's content, and the results of `@data` and `freeze`.
  uint64_t Seed = 0;
  /// The run is cut short after this many effects.
  unsigned MaxEffects = 0;
  uint64_t PoisonArguments = 0, PoisonBytes = 0;
};

inline uint64_t scramble(uint64_t X) {
  X = (X ^ X >> 31) * 0x9e3779b97f4a7c15 + 1;
  X = (X ^ X >> 29) * 0xbf58476d1ce4e5b9;
  return X ^ X >> 32;
}

/// Small bytes, so that they can serve as lengths and indices.
inline Arena initialContent(uint64_t Seed) {
  Arena Bytes;
  for (unsigned Word = 0; Word < ArenaSize; Word += 8)
    for (uint64_t N = 0, Bits = scramble(Seed + Word); N < 8; ++N)
      Bytes[Word + N] = Bits >> 8 * N & 7;
  return Bytes;
}

/// Mostly odd, so that tests of tags pass for a while.
inline uint8_t dataAt(uint64_t Seed, unsigned Call) {
  uint64_t Bits = scramble(Seed * 977 + Call);
  return Bits | ((Bits >> 8) % 4 != 0);
}

struct Effect {
  uint64_t Value;
  bool IsPoison = false;

  bool operator==(const Effect &) const = default;
};

struct Outcome {
  enum Ending { Returned, CutShort, Undefined } End = Returned;
  const char *Reason = "";
  std::vector<Effect> Effects;
  Arena Memory = {};

  // Only the interpreter knows the rest.
  uint64_t PoisonBytes = 0, BytesRead = 0, BytesWritten = 0;
  /// Other runs on the same input may differ.
  bool FrozePoison = false;
  bool RanSteadyLoop = false;
};

} // namespace froe::test

#endif // FROE_TEST_EXHAUSTIVE_RUN_H
