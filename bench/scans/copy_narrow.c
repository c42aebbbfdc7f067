// Narrows 32-bit samples to 16 bits, and stops at the first that does not fit.
#include "harness.h"

KERNEL size_t narrow(int16_t *out, const int32_t *in, size_t n) {
  size_t i = 0;
#ifdef HAND
  typedef VECTOR(int16_t, 8) i16x8;
  for (; i + 16 <= n; i += 16) {
    i32x8 a = AT(i32x8, &in[i]), b = AT(i32x8, &in[i + 8]);
    if (ANY(((a + 32768) | (b + 32768)) >> 16 != 0)) break;
    AT(i16x8, &out[i]) = __builtin_convertvector(a, i16x8), AT(i16x8, &out[i + 8]) = __builtin_convertvector(b, i16x8);
  }
#endif
  for (; i < n; i++) {
    if (in[i] < INT16_MIN || in[i] > INT16_MAX) break;
    out[i] = (int16_t)in[i];
  }
  return i;
}

static int16_t *out;
static int *in, *done, size;
static void setup(int n) {
  size = n, out = shorts(n), in = ints(n), done = ints(1);
  if (n) in[n - 1 - n / 20] = 40000;
}
static void run(void) { *done = narrow(out, in, size); }
BENCH(3000)
