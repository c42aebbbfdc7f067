// Layer normalization: two ordered sums along each row, and then a loop that vectorizes.
#include <math.h>
#include "harness.h"

KERNEL void normalize(float *out, const float *in, const float *gain, const float *bias, int rows, int width) {
  int r = 0;
#ifdef HAND
  for (; r + 8 <= rows; r += 8) {
    const float *x = in + (long)r * width;
    float mean[8] = {0}, variance[8] = {0};
    for (long i = 0; i < width; i++)
      for (long l = 0; l < 8; l++) mean[l] += x[l * width + i];
    for (int l = 0; l < 8; l++) mean[l] /= width;
    for (long i = 0; i < width; i++)
      for (long l = 0; l < 8; l++) variance[l] += (x[l * width + i] - mean[l]) * (x[l * width + i] - mean[l]);
    for (long l = 0; l < 8; l++) {
      float centre = mean[l], scale = 1 / sqrtf(variance[l] / width + 1e-5f);
      for (long i = 0; i < width; i++) out[(r + l) * width + i] = (x[l * width + i] - centre) * scale * gain[i] + bias[i];
    }
  }
#endif
  for (; r < rows; r++) {
    const float *x = in + r * width;
    float *y = out + r * width, mean = 0, variance = 0;
    for (int i = 0; i < width; i++) mean += x[i];
    mean /= width;
    for (int i = 0; i < width; i++) variance += (x[i] - mean) * (x[i] - mean);
    float scale = 1 / sqrtf(variance / width + 1e-5f);
    for (int i = 0; i < width; i++) y[i] = (x[i] - mean) * scale * gain[i] + bias[i];
  }
}

static float *out, *in, *gain, *bias;
static int size;
static void setup(int n) { size = n, out = floats(384 * n), in = floats(384 * n), gain = floats(384), bias = floats(384); }
static void run(void) { normalize(out, in, gain, bias, size, 384); }
BENCH(64)
