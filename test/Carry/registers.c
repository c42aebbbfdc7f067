// Three histories of six values each would spill, so some are still loaded.
// RUN: env FROE_OPTIONS=-froe-force %compare %s | FileCheck %s
#include "trial.h"

// CHECK: histories: split; scalar loop; tests: none; loads: {{[12]}}; stores: 3
void histories(unsigned *restrict a, unsigned *restrict b, unsigned *restrict c, long n) {
  for (long i = 6; i < n; i++) {
    a[i] = a[i - 1] * 3 + a[i - 2] + a[i - 6];
    b[i] = b[i - 1] * 5 + b[i - 6];
    c[i] = c[i - 1] * 7 + c[i - 6];
  }
}

EDGES { FOR(n, 0, 40) TRY(histories(words(n), words(n), words(n), n)); }
TYPICAL { TRY(histories(words(999), words(999), words(999), 999)); }
