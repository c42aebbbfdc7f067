// Scales each channel of a picture by constants of its own.
#include "harness.h"

INLINE void scale_with(float *out, const uint8_t *in, const float *mean, const float *gain, int w, int h, int depth) {
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++)
      for (int c = 0; c < depth; c++) {
        size_t at = ((size_t)y * w + x) * depth + c;
        out[at] = (in[at] - mean[c]) * gain[c];
      }
}

KERNEL void scale(float *out, const uint8_t *in, const float *mean, const float *gain, int w, int h, int depth) {
#ifdef HAND
  if (depth == 3) return scale_with(out, in, mean, gain, w, h, 3);
#endif
  scale_with(out, in, mean, gain, w, h, depth);
}

static float *out, *mean, *gain;
static uint8_t *in;
static int size;
static void setup(int n) { size = n, out = floats(24 * n), in = bytes(24 * n), mean = floats(3), gain = floats(3); }
static void run(void) { scale(out, in, mean, gain, size, 8, 3); }
BENCH(320)
