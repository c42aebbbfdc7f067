// A division that the loop never reaches must not trap in the entry.
// RUN: %compare %s -froe-force
// RUN: %compare %s -froe-force -froe-regions=false | FileCheck %s
#include "trial.h"

// CHECK: guarded: split
void guarded(int *restrict out, const int *in, int total, int parts, int n) {
  for (int i = 0; i < n; i++)
    if (in[i] > 5 && i < total / parts)
      out[i] += 1;
}

// CHECK: ring: split
void ring(int *restrict out, const int *in, unsigned size, unsigned n) {
  for (unsigned i = 0; i < n; i++)
    if (in[i] > 5)
      out[i % size] += 1;
}

PLAIN int *zeros(long n) { return memset(ints(n), 0, 4 * n); }
EDGES {
  TRY(guarded(ints(30), zeros(30), 7, 0, 30));
  TRY(guarded(ints(30), zeros(30), INT32_MIN, -1, 30));
  TRY(ring(ints(30), zeros(30), 0, 30));
}
TYPICAL { TRY(guarded(ints(200), ints(200), 900, 5, 200), ring(ints(200), ints(200), 70, 200)); }
