// Autocorrelation for linear prediction. Each lag has one term fewer than the last.
#include "harness.h"

KERNEL void autocorrelate(float *r, const float *x, int n, int lags) {
  int lag = 0;
#ifdef HAND
  for (; lag + 32 <= lags; lag += 32) {
    f32x8 sum[4] = {0};
    int common = MAX(n - lag - 31, 0);
    for (int j = 0; j < common; j++)
      for (int v = 0; v < 4; v++) sum[v] += AT(f32x8, &x[j + lag + 8 * v]) * x[j];
    for (int v = 0; v < 4; v++) AT(f32x8, &r[lag + 8 * v]) = sum[v];
    for (int l = lag; l < lag + 32; l++) {
      float rest = r[l];
      for (int j = common; j + l < n; j++) rest += x[j + l] * x[j];
      r[l] = rest;
    }
  }
#endif
  for (; lag < lags; lag++) {
    float sum = 0;
    for (int i = lag; i < n; i++) sum += x[i] * x[i - lag];
    r[lag] = sum;
  }
}

static float *r, *x;
static int size;
static void setup(int n) { size = n, r = floats(n), x = floats(16 * n); }
static void run(void) { autocorrelate(r, x, 16 * size, size); }
BENCH(65)
