// What the last iterations stored is not loaded again, unless another store hit it.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: resonate: split; scalar loop; tests: none; loads: 1; stores: 1
void resonate(float *y, const float *x, long n) {
  for (long i = 2; i < n; i++)
    y[i] = x[i] + 0.5f * y[i - 1] - 0.25f * y[i - 2];
}

// CHECK: two_outputs: split; scalar loop; tests: none; loads: 0; stores: 2
void two_outputs(unsigned *a, unsigned *b, long n) {
  for (long i = n - 4; i >= 0; i--) {
    a[i] = a[i + 1] * 3 + a[i + 3];
    b[i] = i;
  }
}

EDGES {
  FOR(n, 0, 20) FOR(gap, 0, 24) {
    float *all = floats(n + 12) + 12;
    TRY(resonate(all - (gap > 12 ? gap - 12 : 0), all - (gap > 12 ? 0 : gap), n));
    unsigned *both = words(n + 24);
    TRY(two_outputs(both + 12, both + gap, n));
  }
}
TYPICAL {
  TRY(resonate(floats(999), floats(999), 999));
  TRY(two_outputs(words(999), words(999), 999));
}
