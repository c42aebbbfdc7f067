// Of two equal zeros the same one wins, and NaN wins nothing.
// RUN: %together %s -froe-force | FileCheck %s
#include "nests.h"

#include <math.h>

// CHECK: first_least: runs together
NEST void first_least(float *out, const float *in, long n, long count) {
  for (long i = 0; i < n; i++) {
    float least = 5;
    for (long k = 0; k < count; k++)
      if (in[i + k] < least)
        least = in[i + k];
    out[i] = least;
  }
}

// CHECK: last_best: runs together
NEST long last_best(float *out, const float *in, long n, long count) {
  float best = -1;
  long where = -1;
  for (long i = 0; i < n; i++) {
    float sum = -0.0f;
    for (long k = 0; k < count; k++)
      sum += in[i + k];
    if (sum >= best)
      best = sum, where = i;
  }
  *out = best;
  return where;
}

PLAIN static float *specials(long n) {
  static const float kinds[] = {0.0f, -0.0f, -0.0f, NAN, -1e-40f};
  float *all = floats(n);
  FOR(i, 0, n - 1) all[i] = kinds[(int)fabsf(all[i]) % 5];
  return all;
}
PLAIN static void both(long n, long count) {
  TRY(first_least(floats(n), specials(n + count - 1), n, count));
  TRY(note(last_best(floats(1), specials(n + count - 1), n, count)));
}
EDGES { FOR_COUNT(n) FOR(count, 1, 3) both(n, count); }
TYPICAL { both(200, 4); }
