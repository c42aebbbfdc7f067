// A remainder that is tested against both ends of a row.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: sideways: split; vector loop; tests: none
void sideways(int *restrict out, const int *in, int w, int n) {
  for (int i = 0; i < n; i++) {
    int x = i % w;
    out[i] = (x > 0 ? in[i - 1] : 0) + (x < w - 1 ? in[i + 1] : 0);
  }
}

EDGES { FOR(w, 1, 30) TRY(sideways(ints(3 * w), ints(3 * w), w, 3 * w)); }
TYPICAL { TRY(sideways(ints(2000), ints(2000), 100, 2000)); }
