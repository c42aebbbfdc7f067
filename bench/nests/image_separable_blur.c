// A blur in two passes with clamped borders: bytes to floats along rows, and back down columns.
#include "harness.h"

static int clamp(int v, int least, int most) { return v < least ? least : v > most ? most : v; }

KERNEL void blur(uint8_t *out, float *between, const uint8_t *in, const float *weights, int w, int h, int radius) {
#ifdef HAND
  typedef VECTOR(uint8_t, 16) u8x16;
  typedef VECTOR(int32_t, 16) i32x16;
  typedef VECTOR(float, 16) f32x16;
#endif
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) {
#ifdef HAND
      if (x >= radius && x + 16 + radius <= w) {
        f32x16 sum = 0;
        for (int k = -radius; k <= radius; k++) sum += weights[k + radius] * __builtin_convertvector(AT(u8x16, &in[y * w + x + k]), f32x16);
        AT(f32x16, &between[y * w + x]) = sum;
        x += 15;
        continue;
      }
#endif
      float sum = 0;
      for (int k = -radius; k <= radius; k++) sum += weights[k + radius] * in[y * w + clamp(x + k, 0, w - 1)];
      between[y * w + x] = sum;
    }
  for (int y = 0; y < h; y++) {
    int x = 0;
#ifdef HAND
    for (; x + 16 <= w; x += 16) {
      f32x16 sum = 0;
      for (int k = -radius; k <= radius; k++) sum += weights[k + radius] * AT(f32x16, &between[clamp(y + k, 0, h - 1) * w + x]);
      AT(u8x16, &out[y * w + x]) = __builtin_convertvector(__builtin_convertvector(sum + 0.5f, i32x16), u8x16);
    }
#endif
    for (; x < w; x++) {
      float sum = 0;
      for (int k = -radius; k <= radius; k++) sum += weights[k + radius] * between[clamp(y + k, 0, h - 1) * w + x];
      out[y * w + x] = (uint8_t)(sum + 0.5f);
    }
  }
}

static uint8_t *out, *in;
static float *between, *weights;
static int size;
static void setup(int n) {
  size = n, out = bytes(8 * n * n), in = bytes(8 * n * n), between = floats(8 * n * n), weights = floats(9);
  for (int k = 0; k < 9; k++) weights[k] /= 9;
}
static void run(void) { blur(out, between, in, weights, 8 * size, size, 4); }
BENCH(40)
