// The test in a loop over any number of taps is made once for each output.
// RUN: %compare %s | FileCheck %s
#include "trial.h"
#pragma STDC FP_CONTRACT OFF

typedef struct { const float *in, *taps; int count, padding; } Filter;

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

// Nothing tells ahead of the outputs that these taps are many, so each output would pay for a test.
// CHECK: convolve_some: left alone
void convolve_some(float *out, const Filter *filter, const unsigned char *wanted, int n) {
  for (int i = 0; i < n; i++)
    if (wanted[i]) {
      float sum = 0;
      for (int k = 0; k < filter->count; k++) {
        int at = i + k - filter->count / 2;
        if (at < 0)
          at = -at;
        if (at >= n)
          at = 2 * n - 2 - at;
        sum += filter->taps[k] * filter->in[at];
      }
      out[i] = sum;
    }
}

EDGES { FOR(count, 0, 12) FOR(n, 0, 6) TRY(convolve(ints(n * n), ints(n * n), ints(count), count, n * n)); }
TYPICAL {
  TRY(convolve(ints(2000), ints(2000), ints(64), 64, 2000));
  Filter *filter = (Filter *)bytes(sizeof(Filter));
  *filter = (Filter){floats(200), floats(7), 7};
  TRY(convolve_some(floats(200), filter, bytes(200), 200));
}
