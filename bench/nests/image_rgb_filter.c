// A filter along a row of RGB pixels, with one sum for each colour.
#include "harness.h"

typedef struct { uint8_t r, g, b; } Pixel;

KERNEL void filter_row(Pixel *out, const Pixel *in, int width, const float *weights, int taps) {
  int x = 0;
#ifdef HAND
  // Every colour gets the same weight, so eight pixels are just 24 bytes.
  typedef VECTOR(uint8_t, 8) u8x8;
  for (; x + 8 <= width; x += 8) {
    f32x8 sum[3] = {0};
    for (int k = 0; k < taps; k++)
      for (int v = 0; v < 3; v++) sum[v] += weights[k] * __builtin_convertvector(AT(u8x8, (uint8_t *)&in[x + k] + 8 * v), f32x8);
    for (int v = 0; v < 3; v++)
      AT(u8x8, (uint8_t *)&out[x] + 8 * v) = __builtin_convertvector(__builtin_convertvector(sum[v] < 255 ? sum[v] : (f32x8)255, i32x8), u8x8);
  }
#endif
  for (; x < width; x++) {
    float r = 0, g = 0, b = 0;
    for (int k = 0; k < taps; k++) {
      Pixel p = in[x + k];
      r += weights[k] * p.r, g += weights[k] * p.g, b += weights[k] * p.b;
    }
    out[x] = (Pixel){MIN(r, 255), MIN(g, 255), MIN(b, 255)};
  }
}

static Pixel *out, *in;
static float *weights;
static int size;
static void setup(int n) {
  size = n, out = (Pixel *)bytes(3 * n), in = (Pixel *)bytes(3 * (n + 10)), weights = floats(11);
  for (int k = 0; k < 11; k++) weights[k] /= 4;
}
static void run(void) { filter_row(out, in, size, weights, 11); }
BENCH(1920)
