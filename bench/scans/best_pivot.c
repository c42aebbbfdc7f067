// The entry of the greatest magnitude, as BLAS's idamax finds it.
#include <math.h>
#include "harness.h"

KERNEL int pivot(int n, const double *x) {
  if (n < 1) return -1;
  int best = 0;
  double most = fabs(x[0]);
  for (int i = 1; i < n; i++) {
#ifdef HAND
    while (i + 8 < n && !ANY((__builtin_elementwise_abs(AT(f64x4, &x[i])) > most) |
                             (__builtin_elementwise_abs(AT(f64x4, &x[i + 4])) > most)))
      i += 8;
#endif
    if (fabs(x[i]) > most) {
      best = i;
      most = fabs(x[i]);
    }
  }
  return best;
}

static double *x;
static int *where, size;
static void setup(int n) { size = n, x = doubles(n), where = ints(1); }
static void run(void) { *where = pivot(size, x); }
BENCH(3000)
