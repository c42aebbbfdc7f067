// A polynomial at each of many points, by Horner's rule, in place.
#include "harness.h"

KERNEL void evaluate(double *first, double *last, const double *coefficients, int degree) {
#ifdef HAND
  for (; last - first >= 24; first += 24) {
    f64x4 value[6];
    for (int v = 0; v < 6; v++) value[v] = coefficients[degree];
    for (int k = degree - 1; k >= 0; k--)
      for (int v = 0; v < 6; v++) value[v] = value[v] * AT(f64x4, first + 4 * v) + coefficients[k];
    for (int v = 0; v < 6; v++) AT(f64x4, first + 4 * v) = value[v];
  }
#endif
  for (double *point = first; point != last; ++point) {
    double value = coefficients[degree];
    for (int k = degree - 1; k >= 0; k--) value = value * *point + coefficients[k];
    *point = value;
  }
}

static double *points, *coefficients;
static int size;
static void setup(int n) {
  size = n, points = doubles(n), coefficients = doubles(21);
  for (int k = 0; k <= 20; k++) coefficients[k] /= 21;
}
static void run(void) { evaluate(points, points + size, coefficients, 20); }
BENCH(2000)
