// A product and a sum are fused in the lanes exactly if they are in the original.
// RUN: %together %s -ffp-contract=on | FileCheck %s
// RUN: %if fma %{ %together %s -ffp-contract=on -mfma | FileCheck %s %}
// RUN: %if fma %{ %together %s -mfma | FileCheck %s %}
#include "nests.h"

// CHECK: filter: runs together, as vectors
NEST void filter(float *out, const float *in, const float *taps, long n, long count) {
  for (long i = 0; i < n; i++) {
    float fused = 0, rounded = 0;
    for (long k = 0; k < count; k++) {
      fused += taps[k] * in[i + k];
      float product = taps[k] * in[i + k + 1];
      rounded += product;
    }
    out[i] = fused - rounded;
  }
}

EDGES { FOR_COUNT(n) TRY(filter(floats(n), floats(n + 5), floats(5), n, 5)); }
TYPICAL { TRY(filter(floats(200), floats(231), floats(31), 200, 31)); }
