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
  /// Whether the arena holds floats.
  bool HasReals = false;
  /// Whether the interpreter rounds `llvm.fmuladd` only once.
  bool Fuses = true;
};

inline uint64_t scramble(uint64_t X) {
  X = (X ^ X >> 31) * 0x9e3779b97f4a7c15 + 1;
  X = (X ^ X >> 29) * 0xbf58476d1ce4e5b9;
  return X ^ X >> 32;
}

/// Mostly an inexact number near 1, as a float and as the top of a double.
inline uint32_t realFrom(uint64_t Bits) {
  constexpr uint32_t Sign = 0x80000000, One = 0x3f800000, NaN = 0x7ff80000;
  constexpr std::array<uint32_t, 4> Special = {0, Sign, One, NaN};
  uint64_t Kind = Bits >> 58;
  if (Kind < Special.size())
    return Special[Kind];
  return (0x3f000000 + Bits % 0x1800000) | (Kind % 4 ? 0 : Sign);
}

/// Floats, or small bytes that can serve as lengths and indices.
inline Arena initialContent(const Input &In) {
  Arena Bytes;
  for (unsigned Word = 0; Word < ArenaSize; Word += 8) {
    uint64_t Bits = scramble(In.Seed + Word);
    Bits = In.HasReals
               ? realFrom(Bits) | uint64_t(realFrom(scramble(Bits))) << 32
               : Bits & 0x0707070707070707;
    for (unsigned N = 0; N < 8; ++N)
      Bytes[Word + N] = Bits >> 8 * N;
  }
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
  /// Machine code may give a NaN another payload.
  bool MadeNaN = false;
  bool RanSteadyLoop = false, RanLanes = false;
};

} // namespace froe::test

#endif // FROE_TEST_EXHAUSTIVE_RUN_H
