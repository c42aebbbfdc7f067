// A short filter on 16-bit samples, summed in 32 bits, rounded and saturated.
#include "harness.h"

KERNEL void filter(int16_t *out, const int16_t *in, const int16_t *taps, int n, int order, int shift) {
  int i = 0;
#ifdef HAND
  typedef VECTOR(int16_t, 32) i16x32;
  typedef VECTOR(int32_t, 32) i32x32;
  for (; i + 32 <= n; i += 32) {
    i32x32 sum = 1 << shift >> 1;
    for (int k = 0; k < order; k++) sum += (int32_t)taps[k] * __builtin_convertvector(AT(i16x32, &in[i + k]), i32x32);
    sum = __builtin_elementwise_max(__builtin_elementwise_min(sum >> shift, (i32x32)32767), (i32x32)-32768);
    AT(i16x32, &out[i]) = __builtin_convertvector(sum, i16x32);
  }
#endif
  for (; i < n; i++) {
    int32_t sum = 1 << shift >> 1;
    for (int k = 0; k < order; k++) sum += taps[k] * in[i + k];
    sum >>= shift;
    out[i] = sum > 32767 ? 32767 : sum < -32768 ? -32768 : sum;
  }
}

static int16_t *out, *in, *taps;
static int size;
static void setup(int n) { size = n, out = shorts(n), in = shorts(n + 13), taps = shorts(14); }
static void run(void) { filter(out, in, taps, size, 14, 7); }
BENCH(2000)
