// Turning an image of 32-bit pixels clockwise, with pitches and unsigned counters.
#include "harness.h"

typedef struct { uint32_t *pixels; unsigned width, height; size_t pitch; } Image;

KERNEL void turn(Image to, Image from) {
  unsigned y = 0;
#ifdef HAND
  // Sixteen rows fill a cache line of the result. Each tile of 4 by 4 is transposed in registers.
  typedef VECTOR(uint32_t, 4) u32x4;
  for (; y + 16 <= from.height; y += 16) {
    size_t x = 0;
    for (; x + 4 <= from.width; x += 4)
      for (size_t top = y; top < y + 16ul; top += 4) {
        u32x4 rows[4];
        for (int r = 0; r < 4; r++) rows[r] = AT(u32x4, &from.pixels[(top + r) * from.pitch + x]);
        for (int c = 0; c < 4; c++)
          AT(u32x4, &to.pixels[(x + c) * to.pitch + from.height - 4 - top]) = (u32x4){rows[3][c], rows[2][c], rows[1][c], rows[0][c]};
      }
    for (; x < from.width; x++)
      for (size_t r = y; r < y + 16ul; r++) to.pixels[x * to.pitch + from.height - 1 - r] = from.pixels[r * from.pitch + x];
  }
#endif
  for (; y < from.height; y++)
    for (unsigned x = 0; x < from.width; x++) to.pixels[x * to.pitch + (from.height - 1 - y)] = from.pixels[y * from.pitch + x];
}

static Image to, from;
static void setup(int n) {
  from = (Image){(uint32_t *)ints(n * (n + 160)), n + 160, n, n + 160};
  to = (Image){(uint32_t *)ints(n * (n + 160)), n, n + 160, n};
}
static void run(void) { turn(to, from); }
BENCH(480)
