// Sums blocks of a run-time length, of which the last may be short.
#include "harness.h"
KERNEL void heads(int *out, const int *in, size_t left, size_t chunk) {
#ifdef HAND
  for (; left >= chunk; left -= chunk, in += chunk) *out++ = in[0] + in[chunk - 1];
#endif
  while (left) {
    size_t take = MIN(left, chunk);
    *out++ = in[0] + in[take - 1];
    in += take, left -= take;
  }
}
static int *out, *in, size;
static void setup(int n) { size = n, out = ints(n), in = ints(n); }
static void run(void) { heads(out, in, size, 5); }
BENCH(5003)
