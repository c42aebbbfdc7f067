// A loop tested at the bottom runs once even if it should not, so an empty piece must be skipped.
// RUN: %compare %s -froe-force
// RUN: %compare %s -froe-force -froe-regions=false | FileCheck %s
#include "trial.h"

// CHECK: pivot: split
void pivot(int *out, long at, long n) {
  long i = 0;
  do
    out[i] += i < at ? out[i + n] : 2;
  while (++i < n);
}

EDGES { FOR(n, 0, 12) FOR(at, -2, 14) TRY(pivot(ints(2 * n + 1), at, n)); }
TYPICAL { TRY(pivot(ints(200), 90, 100)); }
