// Each lane walks along a row of its own, which is read or written several elements at a time.
// RUN: %together %s | FileCheck %s
#include "nests.h"

// CHECK: times_vector: runs together
NEST void times_vector(float *out, const float *matrix, const float *in, int width, int height) {
  for (int y = 0; y < height; y++) {
    float sum = 0;
    for (int x = 0; x < width; x++)
      sum += matrix[y * width + x] * in[x];
    out[y] = sum;
  }
}

// CHECK: transpose: runs together, as vectors
NEST void transpose(float *out, const float *in, long width, long height) {
  for (long y = 0; y < height; y++)
    for (long x = 0; x < width; x++)
      out[x * height + y] = in[y * width + x];
}

// CHECK: quarter_turn: runs together
NEST void quarter_turn(double *out, const double *in, long width, long height) {
  for (long x = 0; x < width; x++)
    for (long y = 0; y < height; y++)
      out[x * height + height - 1 - y] = in[y * width + x];
}

// CHECK: smooth_backwards: runs together
NEST void smooth_backwards(double *out, const float *in, long width, long height) {
  for (long y = 0; y < height; y++) {
    double state = 0;
    for (long x = width - 1; x >= 0; x--)
      out[y * width + x] = state = state * 0.5 + in[y * width + x];
  }
}

PLAIN static void all(long width, long height) {
  long size = width * height;
  TRY(times_vector(floats(height), floats(size), floats(width), width, height));
  TRY(transpose(floats(size), floats(size), width, height));
  TRY(quarter_turn(doubles(size), doubles(size), width, height));
  TRY(smooth_backwards(doubles(size), floats(size), width, height));
}
EDGES {
  FOR_COUNT(n) FOR(other, 0, 9) all(other, n);
  FOR_COUNT(n) FOR(other, 0, 5) all(n, other);
  FOR(distance, -3, 3) {
    float *both = floats(410);
    TRY(transpose(both + 5 + distance, both + 5, 20, 20));
  }
}
TYPICAL { all(100, 60); }
