// Rows that are found through pointers. Any one of them may be the output.
// RUN: %together %s | FileCheck %s
#include "nests.h"

// CHECK: column_sums: runs together, as vectors
NEST void column_sums(float *out, float *const *rows, long width, long height) {
  for (long x = 0; x < width; x++) {
    float sum = 0;
    for (long y = 0; y < height; y++)
      sum += rows[y][x];
    out[x] = sum;
  }
}

// CHECK: times_vector: runs together
NEST void times_vector(float *out, float *const *rows, const float *in, long width, long height) {
  for (long y = 0; y < height; y++) {
    float sum = 0;
    for (long x = 0; x < width; x++)
      sum += rows[y][x] * in[x];
    out[y] = sum;
  }
}

// CHECK: product: runs together
NEST void product(float **out, float **left, float **right, int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      out[i][j] = 0;
      for (int k = 0; k < n; k++)
        out[i][j] += left[i][k] * right[k][j] / 4096;
    }
}

PLAIN static float **square(long n) { return rows_of(floats(n * n), n, n); }

EDGES {
  FOR_COUNT(n) FOR(other, 0, 5) {
    TRY(column_sums(floats(n), rows_of(floats(n * other), other, n), n, other));
    TRY(times_vector(floats(n), rows_of(floats(n * other), n, other), floats(other), other, n));
  }
  FOR(at, 0, 160) {
    float *matrix = floats(200);
    TRY(column_sums(matrix + at, rows_of(matrix, 5, 40), 40, 5));
    matrix = floats(200);
    TRY(times_vector(matrix + at, rows_of(matrix, 40, 5), floats(5), 5, 40));
  }
  FOR(n, 0, 20) TRY(product(square(n), square(n), square(n), n));
  FOR(row, 0, 19) {
    float **out = square(20), **right = square(20);
    right[row] = out[7];
    TRY(product(out, square(20), right, 20));
  }
}
TYPICAL {
  TRY(column_sums(floats(200), rows_of(floats(6000), 30, 200), 200, 30));
  TRY(times_vector(floats(60), rows_of(floats(6000), 60, 100), floats(100), 100, 60));
  TRY(product(square(40), square(40), square(40), 40));
}
