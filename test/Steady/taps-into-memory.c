// A filter that sums straight into its output is split at the loop over its samples.
// RUN: %compare %s | FileCheck %s
// RUN: %clang -std=gnu23 -O2 -Rpass=froe -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=REMARK
#include "trial.h"

// CHECK: filter: split; scalar loop; tests: none
void filter(float *out, const float *in, const float *taps, int n, int m) {
  // REMARK: :[[@LINE+1]]:3: remark: the steady loop runs without
  for (int i = 0; i < n; i++) {
    out[i] = 0;
    for (int j = 0; j < m; j++) {
      int at = i + j - m / 2;
      if (at >= 0 && at < n)
        out[i] += in[at] * taps[j];
    }
  }
}

EDGES {
  FOR(n, 0, 30) FOR(m, 0, 6) TRY(filter(floats(n), floats(n), floats(m), n, m));
  FOR(shift, 0, 4) {
    float *both = floats(40);
    TRY(filter(both + shift, both + 2, floats(3), 30, 3));
  }
}
TYPICAL { TRY(filter(floats(500), floats(500), floats(7), 500, 7)); }
