// Inner loops that run equally long in every lane.
// RUN: %together %s | FileCheck %s
#include "nests.h"

// CHECK: filter: runs together, as vectors
NEST void filter(float *out, const float *in, const float *taps, int n, int count) {
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int k = 0; k < count; k++)
      sum += taps[k] * in[i + k];
    out[i] = sum;
  }
}

// CHECK: backwards: runs together, as vectors
NEST void backwards(double *out, const double *in, long n, long count) {
  for (long i = n - 1; i >= 0; i--) {
    double value = 0;
    for (long k = count; k > 0; k--)
      value = value * 0.5 + in[i + k - 1];
    out[i] = value;
  }
}

// CHECK: variances: runs together, as vectors
NEST void variances(float *out, const float *in, size_t width, size_t height) {
  for (size_t x = 0; x < width; x++) {
    float mean = 0, squares = 0;
    for (size_t y = 0; y < height; y++)
      mean += in[y * width + x];
    mean /= height + 1;
    for (size_t y = 0; y < height; y++)
      squares += (in[y * width + x] - mean) * (in[y * width + x] - mean);
    out[x] = squares;
  }
}

// CHECK: convolve: runs together, as vectors
NEST void convolve(float *out, const float *in, const float *taps, int width, int height, int side) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      float sum = 0;
      const float *tap = taps;
      for (int v = 0; v < side; v++)
        for (int u = 0; u < side; u++)
          sum += *tap++ * in[(y + v) * (width + side - 1) + x + u];
      *out++ = sum;
    }
}

EDGES {
  FOR_COUNT(n) FOR(count, 1, 3) {
    TRY(filter(floats(n), floats(n + count - 1), floats(count), n, count));
    TRY(backwards(doubles(n), doubles(n + count - 1), n, count));
    TRY(variances(floats(n), floats(n * count), n, count));
    TRY(convolve(floats(2 * n), floats((count + 1) * (n + count - 1)), floats(count * count), n, 2, count));
  }
  FOR_COUNT(n) TRY(filter(floats(n), unmapped(), unmapped(), n, 0));
  FOR(distance, -45, 45) {
    float *all = floats(150);
    TRY(filter(all + 50 + distance, all + 50, floats(4), 40, 4));
    all = floats(150);
    TRY(filter(all + 50 + distance, floats(43), all + 50, 40, 4));
  }
}
TYPICAL {
  TRY(filter(floats(200), floats(230), floats(31), 200, 31));
  TRY(backwards(doubles(200), doubles(230), 200, 31));
  TRY(variances(floats(200), floats(6000), 200, 30));
  TRY(convolve(floats(400), floats(8 * 104), floats(25), 100, 4, 5));
}
