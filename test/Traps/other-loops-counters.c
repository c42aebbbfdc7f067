// The counter of an earlier or enclosing loop is a fixed value here, and a bound
// that the loop itself computes from data is not.
// RUN: %compare %s -froe-force
// RUN: %compare %s -froe-force -froe-regions=false | FileCheck %s
#include "trial.h"

// CHECK: siblings: split
void siblings(int *restrict out, const int *in, long rows, long n) {
  for (long row = 0; row < rows; row++) {
    long k = row;
    for (; k < n && in[k] < 800; k++)
      out[k]++;
    long moving = row;
    for (long i = 0; i < n; i++) {
      if (i >= k)
        out[i] += 3;
      if (i < moving)
        out[i] ^= 5;
      moving += in[i] & 3;
    }
  }
}

EDGES { FOR(n, 0, 40) TRY(siblings(ints(n), ints(n), 5, n)); }
TYPICAL { TRY(siblings(ints(200), ints(200), 5, 200)); }
