// A narrow counter wraps, so a comparison that has turned false can turn true again.
// RUN: %compare %s -froe-force | FileCheck %s
#include "trial.h"

// CHECK: laps: split
void laps(int *out, uint8_t at, uint8_t limit, long n) {
  for (long i = 0; i < n; i++, at++)
    if (at < limit)
      out[i] += 1;
}

EDGES { FOR(at, 245, 256) FOR(limit, 250, 258) TRY(laps(ints(600), at, limit, 600)); }
TYPICAL { TRY(laps(ints(600), 0, 255, 600)); }
