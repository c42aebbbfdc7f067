// One loop over all the pixels of an image runs steadily within each row.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: by_division: split; vector loop; tests: none
void by_division(int *restrict out, const int *in, int w, int n) {
  for (int i = 0; i < n; i++) {
    int x = i % w, y = i / w;
    out[i] = (x > 0 ? in[i - 1] : 0) + (y > 0 ? in[i - w] : 0);
  }
}

// CHECK: by_column: split; vector loop; tests: none
void by_column(int *restrict out, const int *in, int w, int n) {
  for (int i = 0, x = 0; i < n; i++) {
    out[i] = x ? in[i] - in[i - 1] : in[i];
    if (++x == w)
      x = 0;
  }
}

PLAIN void all(int w, int n) {
  TRY(by_division(ints(n), ints(n), w, n));
  TRY(by_column(ints(n), ints(n), w, n));
}
EDGES { FOR(w, 1, 30) all(w, 3 * w); }
TYPICAL { all(100, 2000); }
