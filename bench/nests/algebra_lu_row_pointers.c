// Doolittle's LU factorization over row pointers: a row of U, then a column of L.
#include "harness.h"

KERNEL void decompose(double **lower, double **upper, double **a, int n) {
  for (int i = 0; i < n; i++) {
    int j = i;
#ifdef HAND
    for (; j + 8 <= n; j += 8) {
      f64x4 sum[2] = {0};
      for (int k = 0; k < i; k++)
        for (int v = 0; v < 2; v++) sum[v] += lower[i][k] * AT(f64x4, &upper[k][j + 4 * v]);
      for (int v = 0; v < 2; v++) AT(f64x4, &upper[i][j + 4 * v]) = AT(f64x4, &a[i][j + 4 * v]) - sum[v];
    }
#endif
    for (; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < i; k++) sum += lower[i][k] * upper[k][j];
      upper[i][j] = a[i][j] - sum;
    }
    lower[i][i] = 1;
    j = i + 1;
#ifdef HAND
    for (; j + 6 <= n; j += 6) {
      double sum[6] = {0};
      for (int k = 0; k < i; k++)
        for (int r = 0; r < 6; r++) sum[r] += lower[j + r][k] * upper[k][i];
      for (int r = 0; r < 6; r++) lower[j + r][i] = (a[j + r][i] - sum[r]) / upper[i][i];
    }
#endif
    for (; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < i; k++) sum += lower[j][k] * upper[k][i];
      lower[j][i] = (a[j][i] - sum) / upper[i][i];
    }
  }
}

static double **matrix(int n) {
  double **rows = malloc(n * sizeof *rows);
  for (int r = 0; r < n; r++) rows[r] = doubles(n), rows[r][r] += n;
  return rows;
}
static double **lower, **upper, **a;
static int size;
static void setup(int n) { size = n, lower = matrix(n), upper = matrix(n), a = matrix(n); }
static void run(void) { decompose(lower, upper, a, size); }
BENCH(150)
