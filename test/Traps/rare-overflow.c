// A bound that overflows is harmless as long as the branch that computes it is not taken.
// RUN: %compare %s -froe-force | FileCheck %s
#include "trial.h"

// CHECK: rarely: split
void rarely(int *restrict out, const int *in, int width, int height, int n) {
  for (int i = 0; i < n; i++) {
    out[i] = i;
    if (in[i] > 5) {
      out[i] += in[i];
      if (i >= width * height + 1)
        fail(i, 0);
    }
  }
}

EDGES { FOR(height, -2, 3) TRY(rarely(ints(30), memset(ints(30), 0, 120), INT32_MAX, height, 30)); }
TYPICAL { TRY(rarely(ints(200), ints(200), 15, 14, 200)); }
