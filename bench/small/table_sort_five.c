// The second smallest of five rows, by a sorting network in a table of pairs.
#include "harness.h"

static const struct { int low, high; } network[] = {{0, 1}, {3, 4}, {2, 4}, {2, 3}, {0, 3}, {0, 2}, {1, 4}, {1, 3}, {1, 2},
                                                    {0, 1}, {3, 4}, {2, 4}, {2, 3}, {0, 3}, {0, 2}, {1, 4}, {1, 3}, {1, 2}};

KERNEL void rank(float *out, const float *in, int n) {
  for (int x = 0; x < n; x++) {
    float v[5] = {in[x], in[n + x], in[2 * n + x], in[3 * n + x], in[4 * n + x]};
#ifdef HAND
#pragma unroll
#endif
    for (size_t s = 0; s < sizeof network / sizeof *network; s++) {
      float a = v[network[s].low], b = v[network[s].high];
      v[network[s].low] = MIN(a, b), v[network[s].high] = MAX(a, b);
    }
    out[x] = v[1];
  }
}

static float *out, *in;
static int size;
static void setup(int n) { size = n, out = floats(n), in = floats(5 * n); }
static void run(void) { rank(out, in, size); }
BENCH(1000)
