// A matrix times an upper triangle, in variable-length arrays. Each column has one more term.
#include "harness.h"

KERNEL void times_upper(int n, double c[n][n], const double a[n][n], const double u[n][n]) {
  for (int i = 0; i < n; i++) {
    int j = 0;
#ifdef HAND
    for (; j + 16 <= n; j += 16) {
      f64x4 sum[4] = {0};
      for (int k = 0; k < j; k++)
        for (int v = 0; v < 4; v++) sum[v] += a[i][k] * AT(f64x4, &u[k][j + 4 * v]);
#pragma unroll
      for (int k = 0; k < 16; k++)
#pragma unroll
        for (int v = k / 4; v < 4; v++)
          sum[v] = (i64x4){0, 1, 2, 3} + 4 * v >= k ? sum[v] + a[i][j + k] * AT(f64x4, &u[j + k][j + 4 * v]) : sum[v];
      for (int v = 0; v < 4; v++) AT(f64x4, &c[i][j + 4 * v]) = sum[v];
    }
#endif
    for (; j < n; j++) {
      double sum = 0;
      for (int k = 0; k <= j; k++) sum += a[i][k] * u[k][j];
      c[i][j] = sum;
    }
  }
}

static void *c, *a, *u;
static int size;
static void setup(int n) { size = n, c = doubles(n * n), a = doubles(n * n), u = doubles(n * n); }
static void run(void) { if (size) times_upper(size, c, a, u); }
BENCH(112)
