// A comparison that is added to an index is a border too.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: by_arithmetic: split; vector loop; tests: none
void by_arithmetic(int *restrict out, const int *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = in[i - (i > 0)] + in[i + (i < n - 1)];
}

EDGES { FOR(n, 0, 30) TRY(by_arithmetic(ints(n), ints(n), n)); }
TYPICAL { TRY(by_arithmetic(ints(999), ints(999), 999)); }
