// The length of each Collatz sequence. Neighbours take very different numbers of steps.
#include "harness.h"

KERNEL void lengths(uint16_t *out, uint32_t first, uint32_t count) {
  uint32_t i = 0;
#ifdef HAND
  typedef VECTOR(uint32_t, 16) u32x16;
  typedef VECTOR(int32_t, 16) i32x16;
  typedef VECTOR(uint16_t, 16) u16x16;
  for (; i + 16 <= count; i += 16) {
    u32x16 value = (u32x16){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} + (first + i);
    i32x16 steps = 0;
    for (i32x16 live = value != 1; __builtin_reduce_or(live); live &= value != 1) {
      value = (value & 1) != 0 ? 3 * value + 1 : value >> 1;
      steps -= live;
    }
    AT(u16x16, &out[i]) = __builtin_convertvector(steps, u16x16);
  }
#endif
  for (; i < count; i++) {
    uint16_t steps = 0;
    for (uint32_t value = first + i; value != 1; steps++) value = value % 2 ? 3 * value + 1 : value / 2;
    out[i] = steps;
  }
}

static uint16_t *out;
static int size;
static void setup(int n) { size = n, out = (uint16_t *)shorts(n); }
static void run(void) { lengths(out, 1000, size); }
BENCH(1000)
