// `a[i]` and `a[i + 1]` are apart within an iteration, yet one is the other of the next.
// RUN: %compare %s -froe-force | FileCheck %s
#include "trial.h"

// CHECK: smear: split
void smear(unsigned *a, long n) {
  for (long i = 0; i < n; i++) {
    unsigned sum = a[i] * 3 + a[i + 2] * 3;
    a[i + 1] = sum;
    a[i + 3] ^= sum >> 2;
  }
}

EDGES { FOR(n, 0, 20) TRY(smear(words(n + 3), n)); }
TYPICAL { TRY(smear(words(203), 200)); }
