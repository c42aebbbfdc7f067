// Turns a picture upside down, in place.
#include "harness.h"
KERNEL void flip(uint8_t *p, int width, int height) {
  for (int y = 0; y < height / 2; y++)
#ifdef HAND
#pragma clang loop vectorize(assume_safety)
#endif
    for (int x = 0; x < width; x++) {
      uint8_t upper = p[y * width + x];
      p[y * width + x] = p[(height - 1 - y) * width + x];
      p[(height - 1 - y) * width + x] = upper;
    }
}
static uint8_t *picture; static int side;
static void setup(int n) { picture = bytes((side = n) * n); }
static void run(void) { flip(picture, side, side); }
BENCH(256)
