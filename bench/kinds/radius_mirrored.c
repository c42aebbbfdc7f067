// A weighted sum over a run-time radius, mirrored at the ends.
#include "harness.h"
KERNEL void smooth(int *out, const int *in, const int *weight, int n, int radius) {
  for (int i = 0; i < n; i++) {
    int sum = 0;
#ifdef HAND
    if (i >= radius && i + radius < n) for (int k = -radius; k <= radius; k++) sum += weight[k + radius] * in[i + k]; else
#endif
    for (int k = -radius; k <= radius; k++) {
      int at = i + k;
      if (at < 0) at = -at;
      if (at >= n) at = 2 * n - 2 - at;
      sum += weight[k + radius] * in[at];
    }
    out[i] = sum;
  }
}
static int *out, *in, *weight, size;
static void setup(int n) { size = n, out = ints(n), in = ints(n), weight = ints(49); }
static void run(void) { smooth(out, in, weight, size, MIN(24, size - 1)); }
BENCH(3000)
