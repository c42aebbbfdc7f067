// One counter against another of the same loop.
// RUN: %compare %s -froe-regions=false | FileCheck %s
#include "trial.h"

// CHECK: until_they_cross: split; vector loop; tests: none
void until_they_cross(int *restrict out, const int *in, long far, long n) {
  for (long i = 0, j = far; i < n; i++, j -= 2)
    if (i < j)
      out[i] += in[i];
}

EDGES { FOR(far, -3, 100) TRY(until_they_cross(ints(30), ints(30), far, 30)); }
TYPICAL { TRY(until_they_cross(ints(999), ints(999), 2900, 999)); }
