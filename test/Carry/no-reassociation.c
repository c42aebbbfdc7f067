// `a + b + c` holds `a + b` but not `b + c`, so floating-point taps share nothing.
// RUN: %compare %s -froe-force | FileCheck %s
#include "trial.h"

// CHECK: taps: {{.*}} loop; tests: none
void taps(float *restrict y, const float *x, long n) {
  for (long i = 0; i < n; i++)
    y[i] = (x[i] + x[i + 1] + x[i + 2] + x[i + 3]) * 0.3f;
}

EDGES { FOR(n, 0, 40) TRY(taps(floats(n), floats(n + 3), n)); }
TYPICAL { TRY(taps(floats(999), floats(1002), 999)); }
