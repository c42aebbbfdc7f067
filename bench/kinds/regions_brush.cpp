// Paints a diamond on a canvas by testing each pixel's distance from its centre.
#include <algorithm>
#include <cstdlib>
#include "harness.h"
KERNEL void paint(int *canvas, int n, int cx, int cy, int radius) {
  for (int y = 0; y < n; y++) {
#ifndef HAND
    for (int x = 0; x < n; x++)
      if (std::abs(x - cx) + std::abs(y - cy) < radius) canvas[y * n + x] += 3;
#else
    int reach = radius - std::abs(y - cy);
    for (int x = std::max(0, cx - reach + 1); x < std::min(n, cx + reach); x++) canvas[y * n + x] += 3;
#endif
  }
}
static int *canvas, size;
static void setup(int n) { size = n, canvas = ints(n * n); }
static void run() { paint(canvas, size, size / 2, size / 3, size / 4); }
BENCH(400)
