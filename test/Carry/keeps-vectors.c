// A load is cheaper than a shuffle, so loops that vectorize as written stay so.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: three_taps: left alone; vector loop; tests: none
void three_taps(float *y, const float *x, long n) {
  for (long i = 0; i < n; i++)
    y[i] = 0.25f * x[i] + 0.5f * x[i + 1] + 0.25f * x[i + 2];
}

// CHECK: far_echo: left alone; vector loop; tests: none
void far_echo(unsigned *y, long n) {
  for (long i = 8; i < n; i++)
    y[i] += y[i - 8] >> 1;
}

EDGES { FOR(n, 0, 20) TRY(three_taps(floats(n), floats(n + 2), n), far_echo(words(n), n)); }
TYPICAL { TRY(three_taps(floats(999), floats(1001), 999), far_echo(words(999), 999)); }
