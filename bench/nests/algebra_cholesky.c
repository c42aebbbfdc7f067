// Cholesky factorization in place, a column at a time. The sums of a column run along different rows.
#include <math.h>
#include <string.h>
#include "harness.h"

KERNEL int factor(double *a, long n) {
  for (long j = 0; j < n; j++) {
    double pivot = a[j * n + j];
    for (long k = 0; k < j; k++) pivot -= a[j * n + k] * a[j * n + k];
    if (pivot <= 0) return -1;
    a[j * n + j] = pivot = sqrt(pivot);
    long i = j + 1;
#ifdef HAND
    for (; i + 8 <= n; i += 8) {
      double sum[8];
      for (int r = 0; r < 8; r++) sum[r] = a[(i + r) * n + j];
      for (long k = 0; k < j; k++)
        for (int r = 0; r < 8; r++) sum[r] -= a[(i + r) * n + k] * a[j * n + k];
      for (int r = 0; r < 8; r++) a[(i + r) * n + j] = sum[r] / pivot;
    }
#endif
    for (; i < n; i++) {
      double sum = a[i * n + j];
      for (long k = 0; k < j; k++) sum -= a[i * n + k] * a[j * n + k];
      a[i * n + j] = sum / pivot;
    }
  }
  return 0;
}

static double *a, *original;
static int size;
static void setup(int n) {
  size = n, a = doubles(n * n), original = doubles(n * n);
  for (int i = 0; i < n; i++) original[i * n + i] += n;
}
static void run(void) {
  memcpy(a, original, sizeof *a * size * size);
  if (factor(a, size)) abort();
}
BENCH(250)
