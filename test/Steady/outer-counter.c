// A counter against that of the loop around it.
// RUN: %compare %s -froe-regions=false | FileCheck %s
#include "trial.h"

// CHECK: off_diagonal: split; vector loop; tests: none
void off_diagonal(int *restrict m, const int *v, int n) {
  for (int row = 0; row < n; row++)
    for (int col = 0; col < n; col++)
      if (col != row)
        m[row * n + col] += v[col];
}

EDGES { FOR(n, 0, 24) TRY(off_diagonal(ints(n * n), ints(n), n)); }
TYPICAL { TRY(off_diagonal(ints(40000), ints(200), 200)); }
