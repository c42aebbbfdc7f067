// The last group may overlap the one before it only if running an iteration twice changes nothing.
// RUN: %together %s -froe-force | FileCheck %s
#include "nests.h"

// CHECK: add_to: runs together
NEST void add_to(float *out, const float *in, long n, long count) {
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long k = 0; k < count; k++)
      sum += in[i + k];
    out[i] += sum;
  }
}

// A second run would divide by the zero that the first has stored.
// CHECK: divide_and_clear: runs together
NEST void divide_and_clear(float *restrict out, int *restrict by, const float *in, long n, long count) {
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long k = 0; k < count; k++)
      sum += in[i + k];
    out[i] = sum + 1000 / by[i];
    by[i] = 0;
  }
}

// A second run would follow the index that the first has stored.
// CHECK: follow_and_spoil: runs together
NEST void follow_and_spoil(float *restrict out, int *restrict at, const float *in, long n, long count) {
  for (long i = 0; i < n; i++) {
    float sum = in[at[i]];
    for (long k = 0; k < count; k++)
      sum += in[i + k];
    out[i] = sum;
    at[i] = 10000;
  }
}

// CHECK: add_if_positive: runs together
NEST void add_if_positive(float *out, const float *in, long n, long count) {
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long k = 0; k < count; k++)
      sum += in[i + k];
    if (sum > 0)
      out[i] += sum;
  }
}

PLAIN static void all(long n) {
  TRY(add_to(floats(n), floats(n + 2), n, 3));
  int *by = ints(n);
  FOR(i, 0, n - 1) by[i] |= 1;
  TRY(divide_and_clear(floats(n), by, floats(n + 2), n, 3));
  TRY(follow_and_spoil(floats(n), below(2, n), floats(n + 2), n, 3));
  TRY(add_if_positive(floats(n), floats(n + 2), n, 3));
}
EDGES { FOR(n, 0, 70) all(n); }
TYPICAL { all(203); }
