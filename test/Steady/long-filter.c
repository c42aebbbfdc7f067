// The test in a loop over any number of taps is made once for each output.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: convolve: split; vector loop; tests: none
void convolve(int *restrict out, const int *in, const int *taps, int count, int n) {
  for (int i = 0; i < n; i++) {
    int sum = 0;
    for (int k = 0; k < count; k++)
      if (i - k >= 0)
        sum += in[i - k] ^ taps[k];
    out[i] = sum;
  }
}

EDGES { FOR(count, 0, 12) FOR(n, 0, 6) TRY(convolve(ints(n * n), ints(n * n), ints(count), count, n * n)); }
TYPICAL { TRY(convolve(ints(2000), ints(2000), ints(64), 64, 2000)); }
