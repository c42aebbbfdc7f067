// Iterations that run side by side: to share loads, or to store a row once for several terms.
// RUN: %together %s | FileCheck %s
#include "nests.h"

// CHECK: product: runs together, so that they share their loads
// CHECK: product: runs together, as vectors
NEST void product(float *out, const float *left, const float *right, long height, long width, long depth) {
  for (long i = 0; i < height; i++)
    for (long j = 0; j < width; j++) {
      float sum = 0;
      for (long k = 0; k < depth; k++)
        sum += left[i * depth + k] * right[k * width + j];
      out[i * width + j] = sum;
    }
}

// CHECK: add_rows: runs together, side by side
NEST void add_rows(double *out, const double *matrix, const double *scales, long width, long height) {
  for (long y = 0; y < height; y++)
    for (long x = 0; x < width; x++)
      out[x] += scales[y] * matrix[y * width + x];
}

// Each iteration reads what the one before stored on its next step.
// CHECK-NOT: shift_rows: runs together
NEST void shift_rows(double *out, const double *matrix, long width, long height) {
  for (long y = 0; y < height; y++)
    for (long x = 0; x < width; x++)
      out[x] = out[x + 1] * 0.5 + matrix[y * width + x];
}

EDGES {
  FOR_COUNT(n) FOR(height, 0, 9) {
    TRY(product(floats(height * n), floats(height * 3), floats(3 * n), height, n, 3));
    TRY(add_rows(doubles(n), doubles(n * height), doubles(height), n, height));
    TRY(shift_rows(doubles(n + 1), doubles(n * height), n, height));
  }
  FOR(at, 0, 40) {
    double *matrix = doubles(200);
    TRY(add_rows(matrix + 4 * at, matrix, doubles(10), 20, 10));
    float *both = floats(400);
    TRY(product(both + 5 * at, floats(20), both + 100, 5, 20, 4));
  }
}
TYPICAL {
  TRY(product(floats(2000), floats(600), floats(3000), 20, 100, 30));
  TRY(add_rows(doubles(200), doubles(6000), doubles(30), 200, 30));
  TRY(shift_rows(doubles(201), doubles(6000), 200, 30));
}
