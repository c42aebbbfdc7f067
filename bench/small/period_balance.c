// Balances the colours of a flat row of floats, with the gain chosen by a remainder.
#include "harness.h"

KERNEL void balance(float *out, const float *in, const float *gains, size_t count, size_t i) {
#ifdef HAND
  float spread[24];
  for (int k = 0; k < 24; k++) spread[k] = gains[k % 3];
  for (; i + 24 <= count; i += 24)
    for (int k = 0; k < 24; k += 8) AT(f32x8, &out[i + k]) = AT(f32x8, &in[i + k]) * AT(f32x8, &spread[k]);
#endif
  for (; i < count; i++) out[i] = in[i] * gains[i % 3];
}

static float *out, *in, *gains;
static int size;
static void setup(int n) { size = n, out = floats(n), in = floats(n), gains = floats(3); }
static void run(void) { balance(out, in, gains, size, 0); }
BENCH(3000)
