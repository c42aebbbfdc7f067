// The mean of the valid readings in a trailing window. A reading under `floor` is missing.
#include "harness.h"

KERNEL void moving_mean(double *out, const double *readings, long n, long window, double floor) {
  long t = window - 1;
#ifdef HAND
  typedef VECTOR(double, 16) f64x16;
  typedef VECTOR(int64_t, 16) i64x16;
  for (; t + 16 <= n; t += 16) {
    f64x16 sum = 0;
    i64x16 valid = 0;
    for (long back = 0; back < window; back++) {
      f64x16 reading = AT(f64x16, &readings[t - back]);
      sum = reading < floor ? sum : sum + reading;
      valid -= ~(reading < floor);
    }
    for (int l = 0; l < 16; l++)
      if (valid[l]) out[t + l] = sum[l] / valid[l];
  }
#endif
  for (; t < n; t++) {
    double sum = 0;
    int valid = 0;
    for (long s = t; s > t - window; s--) {
      if (readings[s] < floor) continue;
      sum += readings[s];
      valid++;
    }
    if (valid) out[t] = sum / valid;
  }
}

static double *out, *readings;
static int size;
static void setup(int n) { size = n + 29, out = doubles(size), readings = doubles(size); }
static void run(void) { moving_mean(out, readings, size, 30, 0.1); }
BENCH(1200)
