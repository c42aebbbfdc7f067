// The mean of square windows, whose side and stride are both run-time values.
#include "harness.h"

INLINE void pool_with(float *out, const float *in, int h, int w, int side, int stride) {
  int rows = (h - side) / stride + 1, columns = (w - side) / stride + 1;
  for (int y = 0; y < rows; y++)
    for (int x = 0; x < columns; x++) {
      float sum = 0;
      for (int v = 0; v < side; v++)
        for (int u = 0; u < side; u++) sum += in[(y * stride + v) * w + x * stride + u];
      out[y * columns + x] = sum / (side * side);
    }
}

KERNEL void pool(float *out, const float *in, int h, int w, int side, int stride) {
#ifdef HAND
  if (side == 3 && stride == 2) return pool_with(out, in, h, w, 3, 2);
#endif
  pool_with(out, in, h, w, side, stride);
}

static float *out, *in;
static int size;
static void setup(int n) { size = n, out = floats(20 * n + 20), in = floats(33 * (n + 3)); }
static void run(void) { pool(out, in, 33, size + 3, 3, 2); }
BENCH(256)
