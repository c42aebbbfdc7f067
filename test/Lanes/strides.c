// Lanes whose elements lie in reverse, a few apart, a run-time step apart, or anywhere.
// RUN: %together %s -froe-force | FileCheck %s
#include "nests.h"

#define FILTER(name, from, to)                                                                \
  NEST void name(float *restrict out, const float *in, const int *at, long n, long count, long step) { \
    for (long i = 0; i < n; i++) {                                                            \
      float sum = 0;                                                                          \
      for (long k = 0; k < count; k++)                                                        \
        sum = sum * 0.5f + in[from];                                                          \
      out[to] = sum;                                                                          \
    }                                                                                         \
  }

// CHECK: reversed: runs together
FILTER(reversed, n - 1 - i + k, n - 1 - i)
// CHECK: pairs: runs together
FILTER(pairs, 2 * (i + k), 2 * i)
// CHECK: triples_reversed: runs together
FILTER(triples_reversed, 3 * (n - 1 - i + k), i)
// CHECK: stepped: runs together
FILTER(stepped, (i + k) * step, i * step)
// CHECK: gathered: runs together
FILTER(gathered, at[i + k], i)
// Where two lanes store to one place, the later one wins.
// CHECK: scattered: runs together
FILTER(scattered, i + k, at[i])

PLAIN static void all(long n, long count) {
  long last = n + count - 2;
  TRY(reversed(floats(n), floats(last + 1), 0, n, count, 0));
  TRY(pairs(floats(2 * n - 1), floats(2 * last + 1), 0, n, count, 0));
  TRY(triples_reversed(floats(n), floats(3 * last + 1), 0, n, count, 0));
  FOR(step, 0, 2) TRY(stepped(floats((n - 1) * step + 1), floats(last * step + 1), 0, n, count, step));
  TRY(gathered(floats(n), floats(9), below(9, last + 1), n, count, 0));
  TRY(scattered(floats(9), floats(last + 1), below(9, n), n, count, 0));
}
EDGES { FOR_COUNT(n) FOR(count, 1, 3) all(n + 1, count); }
TYPICAL { all(200, 20); }
