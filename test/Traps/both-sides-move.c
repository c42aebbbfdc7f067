// When both sides of a comparison move, either may wrap, and their steps may be equal.
// RUN: %compare %s -froe-force | FileCheck %s
#include "trial.h"

// CHECK: race: split
void race(int *out, uint32_t a, uint32_t b, uint32_t step, long n) {
  for (long i = 0; i < n; i++, a += 1, b += step)
    if (a < b)
      out[i] += 1;
}

EDGES { FOR(a, -6, 3) FOR(b, -6, 3) FOR(step, -1, 2) TRY(race(ints(24), 3 * a, 4 * b, step, 24)); }
TYPICAL { TRY(race(ints(200), 0, 5, 2, 200)); }
