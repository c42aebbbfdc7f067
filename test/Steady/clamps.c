// Selects, min, max, abs and saturation of an index become the index itself.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

static int clamp(int v, int low, int high) { return v < low ? low : v > high ? high : v; }

// CHECK: replicate: split; vector loop; tests: none
void replicate(int *restrict out, const int *in, int n) {
  for (int x = 0; x < n; x++)
    out[x] = in[clamp(x - 2, 0, n - 1)] + in[clamp(x + 3, 0, n - 1)];
}

// CHECK: mirror: split; vector loop; tests: none
void mirror(int *restrict out, const int *in, int n) {
  for (int x = 0; x < n; x++) {
    int right = x + 2 >= n ? 2 * (n - 1) - (x + 2) : x + 2;
    out[x] = in[abs(x - 2)] - in[right];
  }
}

// CHECK: saturate: split; vector loop; tests: none
void saturate(int *restrict out, const int *in, size_t n, size_t lag) {
  for (size_t x = 0; x < n; x++)
    out[x] = in[x] ^ in[__builtin_elementwise_sub_sat(x, lag)];
}

EDGES {
  FOR(n, 0, 40) {
    TRY(replicate(ints(n), ints(n), n));
    TRY(mirror(ints(n + 3), ints(n + 3), n + 3));
    FOR(lag, -1, 3) TRY(saturate(ints(n), ints(n), n, lag * 7));
  }
}
TYPICAL {
  TRY(replicate(ints(999), ints(999), 999));
  TRY(mirror(ints(999), ints(999), 999));
  TRY(saturate(ints(999), ints(999), 999, 5));
}
