// A pointer is a counter too.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: neighbours: split; vector loop; tests: none
void neighbours(int *restrict out, const int *begin, const int *end) {
  for (const int *p = begin; p != end; ++p)
    *out++ = (p > begin ? p[-1] : 0) + (p + 1 < end ? p[1] : 0);
}

PLAIN void call(long n) {
  int *in = ints(n);
  TRY(neighbours(ints(n), in, in + n));
}
EDGES { FOR(n, 0, 40) call(n); }
TYPICAL { call(999); }
