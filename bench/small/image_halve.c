// Halves a row of pixels, through sums in a small local array.
#include "harness.h"

INLINE void halve_with(uint8_t *out, const uint8_t *in, int width, int n) {
  for (int x = 0; x < width / 2; x++) {
    unsigned sums[4];
    for (int c = 0; c < n; c++) sums[c] = in[2 * x * n + c] + in[(2 * x + 1) * n + c];
    for (int c = 0; c < n; c++) out[x * n + c] = (sums[c] + 1) / 2;
  }
}

KERNEL void halve(uint8_t *out, const uint8_t *in, int width, int n) {
#ifdef HAND
  if (n == 1) return halve_with(out, in, width, 1);
  if (n == 4) return halve_with(out, in, width, 4);
#endif
  halve_with(out, in, width, n);
}

static uint8_t *out, *in;
static int size;
static void setup(int n) { size = n, out = bytes(2 * n), in = bytes(4 * n); }
static void run(void) { halve(out, in, size, 1), halve(out, in, size, 4); }
BENCH(4000)
