// Inner loops that the lanes leave at different times, each with its own results.
// RUN: %together %s -froe-force | FileCheck %s
#include "nests.h"

// CHECK: orbits: runs together, as vectors
NEST void orbits(int *out, const float *re, float im, int n, int limit) {
  for (int i = 0; i < n; i++) {
    float x = 0, y = 0;
    int k = 0;
    for (; k < limit && x * x + y * y < 4; k++) {
      float next = x * x - y * y + re[i] / 100;
      y = 2 * x * y + im;
      x = next;
    }
    out[i] = k;
  }
}

// CHECK: own_lengths: runs together, as vectors
NEST void own_lengths(float *restrict out, const float *in, const int *lengths, long n) {
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long k = 0; k < lengths[i]; k++)
      sum += in[k * n + i];
    out[i] = sum;
  }
}

// CHECK: two_exits: runs together, as vectors
NEST void two_exits(float *restrict out, float *restrict excess, const float *in, long n, long count) {
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long k = 0; k < count; k++) {
      sum += in[i + k];
      if (sum > 100) {
        excess[i] = sum - k;
        goto next;
      }
    }
    out[i] = sum;
  next:;
  }
}

EDGES {
  FOR_COUNT(n) FOR(count, 0, 5) {
    TRY(orbits(ints(n), floats(n), 0.3f, n, 4 * count));
    TRY(own_lengths(floats(n), floats(n * count), below(count + 1, n), n));
    TRY(two_exits(floats(n), floats(n), floats(n + count), n, count + 1));
  }
}
TYPICAL {
  TRY(orbits(ints(200), floats(200), 0.3f, 200, 50));
  TRY(own_lengths(floats(200), floats(4000), below(21, 200), 200));
  TRY(two_exits(floats(200), floats(200), floats(220), 200, 21));
}
