// A low-pass filter that keeps every second sample, with unsigned counters.
#include "harness.h"

KERNEL void halve(float *out, const float *in, const float *taps, unsigned n, unsigned count) {
  unsigned i = 0;
#ifdef HAND
  // The lanes stay in the order that one shuffle gives until they are stored.
  for (; i + 32 < n; i += 32) {
    f32x8 sum[4] = {0};
    const float *from = in + 2 * (size_t)i;
    for (size_t k = 0; k < count; k++)
      for (int v = 0; v < 4; v++)
        sum[v] += taps[k] * __builtin_shufflevector(AT(f32x8, from + k + 16 * v), AT(f32x8, from + k + 16 * v + 8), 0, 2, 8, 10, 4, 6, 12, 14);
    for (int v = 0; v < 4; v++) AT(f32x8, &out[i + 8 * v]) = __builtin_shufflevector(sum[v], sum[v], 0, 1, 4, 5, 2, 3, 6, 7);
  }
#endif
  for (; i < n; i++) {
    float sum = 0;
    for (unsigned k = 0; k < count; k++) sum += taps[k] * in[2 * i + k];
    out[i] = sum;
  }
}

static float *out, *in, *taps;
static int size;
static void setup(int n) { size = n, out = floats(n), in = floats(2 * n + 38), taps = floats(40); }
static void run(void) { halve(out, in, taps, size, 40); }
BENCH(1000)
