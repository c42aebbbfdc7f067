// Branches on the counter leave the steady loop, alone or joined by && and ||.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: gradient: split; vector loop; tests: none
void gradient(int *restrict out, const int *in, int n) {
  for (int i = 0; i < n; i++) {
    if (i == 0 || i == n - 1)
      out[i] = 0;
    else
      out[i] = in[i + 1] - in[i - 1];
  }
}

// CHECK: padded: split; vector loop; tests: none
void padded(int *restrict out, const int *in, long n) {
  for (long at = 0; at != n; ++at) {
    int sum = in[at];
    if (at >= 3 && at + 2 < n)
      sum += in[at - 3] + in[at + 2];
    out[at] = sum;
  }
}

EDGES {
  FOR(n, 0, 40) {
    TRY(gradient(ints(n), ints(n), n));
    TRY(padded(ints(n), ints(n), n));
  }
}
TYPICAL {
  TRY(gradient(ints(999), ints(999), 999));
  TRY(padded(ints(999), ints(999), 999));
}
