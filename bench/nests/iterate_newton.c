// Cube roots by Newton's method, each until its step is small.
#include <math.h>
#include "harness.h"

KERNEL void cube_roots(double *roots, const double *values, size_t n, double tolerance, int limit) {
  size_t i = 0;
#ifdef HAND
  typedef VECTOR(double, 16) f64x16;
  typedef VECTOR(int64_t, 16) i64x16;
  for (; i + 16 <= n; i += 16) {
    f64x16 x = 1, value = AT(f64x16, &values[i]);
    i64x16 live = -1;
    for (int round = 0; round < limit && __builtin_reduce_or(live); round++) {
      f64x16 step = (x * x * x - value) / (3 * x * x);
      x = live ? x - step : x;
      live &= ~(__builtin_elementwise_abs(step) < tolerance);
    }
    AT(f64x16, &roots[i]) = x;
  }
#endif
  for (; i < n; i++) {
    double x = 1;
    for (int round = 0; round < limit; round++) {
      double step = (x * x * x - values[i]) / (3 * x * x);
      x -= step;
      if (fabs(step) < tolerance) break;
    }
    roots[i] = x;
  }
}

static double *roots, *values;
static int size;
static void setup(int n) { size = n, roots = doubles(n), values = doubles(n); }
static void run(void) { cube_roots(roots, values, size, 1e-12, 50); }
BENCH(2000)
