// Softmax of each row, with an inline exponential: a maximum, a sum and a division.
#include "harness.h"

INLINE float exponential(float x) {
  x = 1 + x / 32;
  x *= x, x *= x, x *= x, x *= x;
  return x * x;
}

KERNEL void softmax(float *out, const float *in, size_t rows, size_t width) {
#ifdef HAND
  for (; rows >= 8; rows -= 8, in += 8 * width, out += 8 * width) {
    float top[8], sum[8] = {0};
    for (int l = 0; l < 8; l++) top[l] = in[l * width];
    for (size_t i = 1; i < width; i++)
      for (int l = 0; l < 8; l++) top[l] = MAX(in[l * width + i], top[l]);
    for (int l = 0; l < 8; l++)
      for (size_t i = 0; i < width; i++) out[l * width + i] = exponential(in[l * width + i] - top[l]);
    for (size_t i = 0; i < width; i++)
      for (int l = 0; l < 8; l++) sum[l] += out[l * width + i];
    for (int l = 0; l < 8; l++)
      for (size_t i = 0; i < width; i++) out[l * width + i] /= sum[l];
  }
#endif
  for (; rows; rows--, in += width, out += width) {
    float top = in[0], sum = 0;
    for (size_t i = 1; i < width; i++)
      if (in[i] > top) top = in[i];
    for (size_t i = 0; i < width; i++) sum += out[i] = exponential(in[i] - top);
    for (size_t i = 0; i < width; i++) out[i] /= sum;
  }
}

static float *out, *in;
static int size;
static void setup(int n) { size = n, out = floats(200 * n), in = floats(200 * n); }
static void run(void) { softmax(out, in, size, 200); }
BENCH(64)
