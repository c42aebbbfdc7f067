// Branches that some lanes take and others do not, and branches that all take alike.
// RUN: %together %s -froe-force | FileCheck %s
#include "nests.h"

// CHECK: outliers: runs together, as vectors
NEST void outliers(float *out, const float *in, const float *weights, long n, long count) {
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long k = 0; k < count; k++)
      if (in[i + k] > 50)
        sum += weights[i] / in[i + k];
      else if (in[i + k] < -50)
        sum -= weights[i + n];
    out[i] = sum;
  }
}

// CHECK: off_diagonal: runs together, as vectors
NEST void off_diagonal(float *out, const float *at, long n) {
  for (long i = 0; i < n; i++) {
    float force = 0;
    for (long k = 0; k < n; k++)
      if (k != i)
        force += 1 / ((at[k] - at[i]) * (at[k] - at[i]) + 1);
    out[i] = force;
  }
}

// CHECK: chosen_lanes: runs together, as vectors
NEST void chosen_lanes(float *out, const float *in, const int *wanted, long n, long count) {
  for (long i = 0; i < n; i++)
    if (wanted[i]) {
      float sum = 0;
      for (long k = 0; k < count; k++)
        sum += in[i + k];
      out[i] = sum;
    }
}

// CHECK: skip_zeros: runs together
NEST void skip_zeros(float *out, const float *in, const int *taps, long n, long count) {
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long k = 0; k < count; k++)
      if (taps[k])
        sum += taps[k] * in[i + k];
    out[i] = sum;
  }
}

EDGES {
  FOR_COUNT(n) {
    TRY(off_diagonal(floats(n), floats(n), n));
    FOR(count, 1, 4) {
      TRY(outliers(floats(n), floats(n + count - 1), floats(2 * n), n, count));
      TRY(chosen_lanes(floats(n), floats(n + count - 1), below(count * count * count, n), n, count));
      TRY(skip_zeros(floats(n), floats(n + count - 1), below(2, count), n, count));
    }
    TRY(chosen_lanes(unmapped(), unmapped(), below(1, n), n, 5));
    TRY(skip_zeros(floats(n), unmapped(), below(1, 5), n, 5));
  }
}
TYPICAL {
  TRY(outliers(floats(200), floats(220), floats(400), 200, 21));
  TRY(off_diagonal(floats(100), floats(100), 100));
  TRY(chosen_lanes(floats(200), floats(220), below(4, 200), 200, 21));
  TRY(skip_zeros(floats(200), floats(220), below(4, 21), 200, 21));
}
