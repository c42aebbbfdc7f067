// A sum that the source keeps in memory stays in a register, unless something else can see it.
// RUN: %together %s | FileCheck %s
#include "nests.h"

// CHECK: accumulate: runs together, as vectors
NEST void accumulate(float *out, const float *in, const float *taps, long n, long count) {
  for (long i = 0; i < n; i++)
    for (long k = 0; k < count; k++)
      out[i] += taps[k] * in[i + k];
}

// CHECK: complex_sums: runs together
NEST void complex_sums(double *out, const double *in, long n, long count) {
  for (long i = 0; i < n; i++)
    for (long k = 0; k < count; k++) {
      out[2 * i] += in[i + k];
      out[2 * i + 1] -= in[i + k] * out[2 * i];
    }
}

// A lane that has left the triangle keeps its sum.
// CHECK: lags: runs together, as vectors
NEST void lags(float *out, const float *in, long n) {
  for (long lag = 0; lag < n; lag++)
    for (long i = lag; i < n; i++)
      out[lag] = out[lag] * 0.5f + in[i - lag];
}

// The byte is part of the sum.
NEST void seen_as_bytes(unsigned *out, const unsigned *in, long n, long count) {
  for (long i = 0; i < n; i++)
    for (long k = 0; k < count; k++) {
      out[i] += in[i + k];
      ((unsigned char *)(out + i))[1] ^= in[k];
    }
}

// A lane that never stores may have no cell.
NEST void sometimes(float *out, const float *in, long n, long count) {
  for (long i = 0; i < n; i++)
    for (long k = 0; k < count; k++)
      if (in[i + k] > 0)
        out[i] += in[i + k];
}

EDGES {
  FOR_COUNT(n) FOR(count, 1, 3) {
    TRY(accumulate(floats(n), floats(n + count - 1), floats(count), n, count));
    TRY(complex_sums(doubles(2 * n), doubles(n + count - 1), n, count));
    TRY(seen_as_bytes(words(n), words(n + count), n, count));
    float *in = floats(n + 2 + count);
    FOR(i, n, n + 1 + count) in[i] = -1;
    TRY(sometimes(floats(n), in, n + 3, count));
  }
  FOR_COUNT(n) TRY(accumulate(unmapped(), unmapped(), unmapped(), n, 0));
  FOR_COUNT(n) TRY(lags(floats(n), floats(n), n));
  FOR(distance, -45, 45) {
    float *all = floats(150);
    TRY(accumulate(all + 50 + distance, all + 50, floats(4), 40, 4));
  }
}
TYPICAL {
  TRY(accumulate(floats(200), floats(230), floats(31), 200, 31));
  TRY(lags(floats(200), floats(200), 200));
  TRY(complex_sums(doubles(400), doubles(230), 200, 31));
}
