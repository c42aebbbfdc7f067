// A sparse matrix in compressed rows times a vector. The rows differ in length.
#include "harness.h"

typedef struct { int rows, *start, *column; double *value; } Sparse;

KERNEL void multiply(double *y, const Sparse *a, const double *x) {
  int r = 0;
#ifdef HAND
  for (; r + 4 <= a->rows; r += 4) {
    const int *start = a->start + r;
    long common = INT32_MAX;
    double sum[4] = {0};
    for (int l = 0; l < 4; l++) common = MIN(common, start[l + 1] - start[l]);
    for (long k = 0; k < common; k++)
      for (int l = 0; l < 4; l++) sum[l] += a->value[start[l] + k] * x[a->column[start[l] + k]];
    for (int l = 0; l < 4; l++) {
      for (long k = start[l] + common; k < start[l + 1]; k++) sum[l] += a->value[k] * x[a->column[k]];
      y[r + l] = sum[l];
    }
  }
#endif
  for (; r < a->rows; r++) {
    double sum = 0;
    for (int k = a->start[r]; k < a->start[r + 1]; k++) sum += a->value[k] * x[a->column[k]];
    y[r] = sum;
  }
}

static Sparse a;
static double *x, *y;
static void setup(int n) {
  int *start = ints(n + 1);
  start[0] = 0;
  for (int r = 0; r < n; r++) start[r + 1] = start[r] + 150 + start[r + 1] % 20;
  a = (Sparse){n, start, ints(start[n]), doubles(start[n])}, x = doubles(1000), y = doubles(n);
}
static void run(void) { multiply(y, &a, x); }
BENCH(150)
