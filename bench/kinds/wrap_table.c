// Sums four neighbours on a torus, with their offsets in a table.
#include "harness.h"
KERNEL void neighbours(int *out, const int *in, unsigned w, unsigned h) {
#ifndef HAND
  const unsigned dx[4] = {w - 1, 1, 0, 0}, dy[4] = {0, 0, h - 1, 1};
  for (unsigned y = 0; y < h; y++)
    for (unsigned x = 0; x < w; x++) {
      int sum = 0;
      for (int k = 0; k < 4; k++) sum += in[(y + dy[k]) % h * w + (x + dx[k]) % w];
      out[y * w + x] = sum;
    }
#else
  for (size_t y = 0; y < h; y++) {
    const int *up = in + (y + h - 1) % h * w, *row = in + y * w, *down = in + (y + 1) % h * w;
    int *o = out + y * w;
    o[0] = row[w - 1] + row[1 % w] + up[0] + down[0];
    for (size_t x = 1; x + 1 < w; x++) o[x] = row[x - 1] + row[x + 1] + up[x] + down[x];
    o[w - 1] = row[(2 * w - 2) % w] + row[0] + up[w - 1] + down[w - 1];
  }
#endif
}
static int *out, *in, size;
static void setup(int n) { size = n, out = ints(n * 8 + 1), in = ints(n * 8 + 1); }
static void run(void) { if (size) neighbours(out, in, size, 8); }
BENCH(400)
