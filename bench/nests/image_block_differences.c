// Block matching: the sum of absolute differences at each offset along a row.
#include <stddef.h>
#include "harness.h"

KERNEL void match(uint32_t *costs, int offsets, const uint8_t *block, int side, const uint8_t *frame, ptrdiff_t stride) {
  int offset = 0;
#ifdef HAND
  // A sum over at most 16 by 16 bytes fits in 16 bits.
  typedef VECTOR(uint16_t, 32) u16x32;
  typedef VECTOR(uint32_t, 32) u32x32;
  for (; side <= 16 && offset + 32 <= offsets; offset += 32) {
    u16x32 cost = 0;
    for (int y = 0; y < side; y++)
      for (int x = 0; x < side; x++) {
        u8x32 a = block[y * side + x], b = AT(u8x32, &frame[y * stride + offset + x]);
        cost += __builtin_convertvector(__builtin_elementwise_max(a, b) - __builtin_elementwise_min(a, b), u16x32);
      }
    AT(u32x32, &costs[offset]) = __builtin_convertvector(cost, u32x32);
  }
#endif
  for (; offset < offsets; offset++) {
    const uint8_t *a = block, *b = frame + offset;
    uint32_t cost = 0;
    for (int y = side; y > 0; y--, a += side, b += stride)
      for (int x = 0; x < side; x++) cost += abs(a[x] - b[x]);
    costs[offset] = cost;
  }
}

static uint32_t *costs;
static uint8_t *block, *frame;
static int size;
static void setup(int n) { size = n, costs = (uint32_t *)ints(n), block = bytes(49), frame = bytes(7 * (n + 6)); }
static void run(void) { match(costs, size, block, 7, frame, size + 6); }
BENCH(256)
