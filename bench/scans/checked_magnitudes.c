// The lengths of vectors. sqrt may have to set errno.
#include <math.h>
#include "harness.h"

KERNEL void magnitudes(double *out, const double *re, const double *im, int n) {
  int i = 0;
#ifdef HAND
  for (; i + 4 <= n; i += 4) {
    f64x4 x = AT(f64x4, &re[i]), y = AT(f64x4, &im[i]);
    AT(f64x4, &out[i]) = __builtin_elementwise_sqrt(x * x + y * y);
  }
#endif
  for (; i < n; i++) out[i] = sqrt(re[i] * re[i] + im[i] * im[i]);
}

static double *out, *re, *im;
static int size;
static void setup(int n) { size = n, out = doubles(n), re = doubles(n), im = doubles(n); }
static void run(void) { magnitudes(out, re, im, size); }
BENCH(1000)
