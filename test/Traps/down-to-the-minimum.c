// A loop that descends to INT_MIN cannot be treated as the negation of one that ascends.
// RUN: %compare %s -froe-force | FileCheck %s
#include "trial.h"

// CHECK: descend: split
void descend(int *out, int from, int bound) {
  for (int i = from;; i--, out++) {
    if (i >= bound)
      *out = i;
    if (i == INT32_MIN)
      break;
  }
}

EDGES {
  FOR(n, 0, 20) FOR(above, -2, 21) TRY(descend(ints(n + 1), INT32_MIN + n, (unsigned)INT32_MIN + above));
}
TYPICAL { TRY(descend(ints(100), INT32_MIN + 99, INT32_MIN)); }
