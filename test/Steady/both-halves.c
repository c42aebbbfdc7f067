// Where nothing says which side of a pivot is long, each gets a steady loop.
// RUN: %compare %s -froe-regions=false | FileCheck %s
#include "trial.h"

// CHECK: rotate: split; vector loop; tests: none
// CHECK-NEXT: rotate: split; vector loop; tests: none
void rotate(int *restrict out, const int *in, int n, int by) {
  for (int i = 0; i < n; i++)
    out[i] = i < by ? -in[i + n - by] : in[i - by] + 1;
}

EDGES { FOR(by, 0, 40) TRY(rotate(ints(40), ints(40), 40, by)); }
TYPICAL { TRY(rotate(ints(999), ints(999), 999, 450)); }
