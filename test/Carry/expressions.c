// A column's sum is computed once and serves three outputs, in a vector loop.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

#define COLUMN(x) (in[x] + in[(x) + w] + in[(x) + 2 * w] + in[(x) + 3 * w] + in[(x) + 4 * w])

// CHECK: columns: split; vector loop; tests: none; loads: 5; stores: 1
void columns(float *out, const float *in, long w) {
  for (long x = 0; x + 2 < w; x++)
    out[x] = COLUMN(x) + COLUMN(x + 1) + COLUMN(x + 2);
}

EDGES {
  FOR(w, 0, 24) TRY(columns(floats(w), floats(5 * w), w));
  FOR(at, 0, 120) {
    float *all = floats(140);
    TRY(columns(all + at, all + 20, 20));
  }
}
TYPICAL { TRY(columns(floats(999), floats(4995), 999)); }
