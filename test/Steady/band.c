// Two bounds that both follow the outer counter.
// RUN: %compare %s -froe-regions=false | FileCheck %s
#include "trial.h"

// CHECK: band: split; vector loop; tests: none
void band(int *restrict m, const int *v, long n, long width) {
  for (long row = 0; row < n; row++)
    for (long col = 0; col < n; col++)
      if (col >= row - width && col <= row + width)
        m[row * n + col] -= v[col];
}

EDGES { FOR(n, 0, 24) FOR(width, -1, 2) TRY(band(ints(n * n), ints(n), n, width * 6)); }
TYPICAL { TRY(band(ints(40000), ints(200), 200, 150)); }
