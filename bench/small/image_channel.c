// Takes one channel out of a row of pixels.
#include "harness.h"

INLINE void take_with(uint8_t *out, const uint8_t *in, size_t count, size_t step) {
  for (size_t i = 0; i < count; i++, in += step) out[i] = *in;
}

KERNEL void take(uint8_t *out, const uint8_t *in, size_t count, size_t step) {
#ifdef HAND
  if (step == 3) return take_with(out, in, count, 3);
  if (step == 4) return take_with(out, in, count, 4);
#endif
  take_with(out, in, count, step);
}

static uint8_t *out, *in;
static int size;
static void setup(int n) { size = n, out = bytes(n), in = bytes(4 * n + 1); }
static void run(void) { take(out, in + 1, size, 3), take(out, in, size, 4); }
BENCH(4000)
