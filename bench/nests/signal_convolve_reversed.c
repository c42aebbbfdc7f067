// Convolution by walking pointers: the taps forwards, and the samples backwards.
#include "harness.h"

KERNEL void convolve(double *out, const double *in, size_t n, const double *taps, size_t count) {
#ifdef HAND
  for (; n >= 24; n -= 24, in += 24, out += 24) {
    f64x4 sum[6] = {0};
    for (size_t k = 0; k < count; k++)
      for (int v = 0; v < 6; v++) sum[v] += taps[k] * AT(f64x4, in + count - 1 - k + 4 * v);
    for (int v = 0; v < 6; v++) AT(f64x4, out + 4 * v) = sum[v];
  }
#endif
  while (n--) {
    const double *tap = taps, *sample = in++ + count;
    double sum = 0;
    while (tap != taps + count) sum += *tap++ * *--sample;
    *out++ = sum;
  }
}

static double *out, *in, *taps;
static int size;
static void setup(int n) { size = n, out = doubles(n), in = doubles(n + 44), taps = doubles(45); }
static void run(void) { convolve(out, in, size, taps, 45); }
BENCH(1500)
