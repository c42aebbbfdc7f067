// Depthwise convolution with channels last, zero padding and a clamped activation.
#include "harness.h"

typedef struct { int height, width, channels, side, padding; } Shape;

KERNEL void depthwise(float *out, const float *in, const float *weights, const float *bias, const Shape *s) {
  for (int y = 0; y < s->height; y++)
    for (int x = 0; x < s->width; x++) {
      int c = 0;
#ifdef HAND
      typedef VECTOR(float, 32) f32x32;
      int top = y - s->padding, left = x - s->padding;
      for (; c + 32 <= s->channels; c += 32) {
        f32x32 sum = 0;
        for (int ky = MAX(0, -top); ky < MIN(s->side, s->height - top); ky++)
          for (int kx = MAX(0, -left); kx < MIN(s->side, s->width - left); kx++)
            sum += AT(f32x32, &in[((top + ky) * s->width + left + kx) * s->channels + c]) *
                   AT(f32x32, &weights[(ky * s->side + kx) * s->channels + c]);
        sum += AT(f32x32, &bias[c]);
        AT(f32x32, &out[(y * s->width + x) * s->channels + c]) = sum < 0 ? (f32x32)0 : sum > 6 ? (f32x32)6 : sum;
      }
#endif
      for (; c < s->channels; c++) {
        float sum = 0;
        for (int ky = 0; ky < s->side; ky++)
          for (int kx = 0; kx < s->side; kx++) {
            int row = y + ky - s->padding, column = x + kx - s->padding;
            if (row < 0 || row >= s->height || column < 0 || column >= s->width) continue;
            sum += in[(row * s->width + column) * s->channels + c] * weights[(ky * s->side + kx) * s->channels + c];
          }
        sum += bias[c];
        out[(y * s->width + x) * s->channels + c] = sum < 0 ? 0 : sum > 6 ? 6 : sum;
      }
    }
}

static float *out, *in, *weights, *bias;
static Shape shape;
static void setup(int n) { shape = (Shape){14, 14, n, 3, 1}, out = floats(196 * n), in = floats(196 * n), weights = floats(9 * n), bias = floats(n); }
static void run(void) { depthwise(out, in, weights, bias, &shape); }
BENCH(96)
