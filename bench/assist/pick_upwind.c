// Takes each cell's flux from the side that the wind blows from.
#include "harness.h"
KERNEL void upwind(float *flux, const float *wind, const float *u, int n) {
  for (int i = 2; i < n - 1; i++) {
#ifndef HAND
    int near = wind[i] > 0.5f ? i - 1 : i, far = wind[i] > 0.5f ? i - 2 : i + 1;
    flux[i] = wind[i] * (1.5f * u[near] - 0.5f * u[far]);
#else
    float left = 1.5f * u[i - 1] - 0.5f * u[i - 2], right = 1.5f * u[i] - 0.5f * u[i + 1];
    flux[i] = wind[i] * (wind[i] > 0.5f ? left : right);
#endif
  }
}
static float *flux, *wind, *u; static int size;
static void setup(int n) { flux = floats(size = n), wind = floats(n), u = floats(n); }
static void run(void) { upwind(flux, wind, u, size); }
BENCH(2000)
