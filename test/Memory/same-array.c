// A maximum that is stored into the array that it is taken over.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: fold: split; vector loop; tests: clamp; loads: 1; stores: 0
void fold(int *row, long at, long n) {
  for (long k = 0; k < n; k++)
    row[at] = row[at] > row[k] + 1 ? row[at] : row[k] + 1;
}

EDGES { FOR(at, 0, 40) TRY(fold(ints(41), at, 40)); }
TYPICAL { TRY(fold(ints(3001), 3000, 3000)); }
