// Inner loops whose count grows or shrinks from lane to lane. No lane may read past its own end.
// RUN: %together %s | FileCheck %s
#include "nests.h"

// CHECK: lags: runs together, as vectors
NEST void lags(float *out, const float *in, int n, int count) {
  for (int lag = 0; lag < count; lag++) {
    float sum = 0;
    for (int i = lag; i < n; i++)
      sum += in[i] * in[i - lag];
    out[lag] = sum;
  }
}

// CHECK: triangle: runs together, as vectors
NEST void triangle(double *out, const double *matrix, const double *in, long n) {
  for (long j = 0; j < n; j++) {
    double sum = 0;
    for (long k = 0; k < j; k++)
      sum += matrix[k * n + j] * in[k];
    out[j] = sum;
  }
}

EDGES {
  FOR_COUNT(n) {
    FOR(excess, -2, 2) TRY(lags(floats(n + 2), floats(n), n, n + excess));
    TRY(triangle(doubles(n), doubles(n * (n - 1)), doubles(n ? n - 1 : 0), n));
  }
}
TYPICAL {
  TRY(lags(floats(64), floats(500), 500, 64));
  TRY(triangle(doubles(100), doubles(10000), doubles(100), 100));
}
