// Thresholds a row against a repeating pattern of eight levels.
#include "harness.h"

KERNEL void dither(uint8_t *out, const uint8_t *in, const uint8_t *levels, int width, int x) {
#ifdef HAND
  uint8_t spread[32];
  for (int i = 0; i < 32; i++) spread[i] = levels[i % 8];
  for (; x + 32 <= width; x += 32) AT(u8x32, &out[x]) = (u8x32)(AT(u8x32, &in[x]) > AT(u8x32, spread));
#endif
  for (; x < width; x++) out[x] = in[x] > levels[x % 8] ? 255 : 0;
}

static uint8_t *out, *in, *levels;
static int size;
static void setup(int n) { size = n, out = bytes(n), in = bytes(n), levels = bytes(8); }
static void run(void) { dither(out, in, levels, size, 0); }
BENCH(4000)
