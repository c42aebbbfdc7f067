// State that settles after the first iteration is settled in the steady loop.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// LLVM may get there first, by peeling.
// CHECK: first_flag: {{.*}}; vector loop; tests: none
void first_flag(int *restrict out, const int *in, int n, bool first) {
  for (int i = 0; i < n; i++) {
    out[i] = first ? in[i + 1] : in[i + 1] - in[i];
    first = false;
  }
}

// CHECK: shoelace: split; vector loop; tests: none
unsigned shoelace(const unsigned *x, const unsigned *y, int n) {
  unsigned area = 0;
  for (int i = 0, before = n - 1; i < n; before = i++)
    area += (x[before] + x[i]) ^ (y[before] - y[i]);
  return area;
}

EDGES {
  FOR(n, 0, 40) {
    FOR(first, 0, 1) TRY(first_flag(ints(n), ints(n + 1), n, first));
    TRY(note(shoelace(words(n), words(n), n)));
  }
}
TYPICAL {
  TRY(first_flag(ints(999), ints(1000), 999, true));
  TRY(note(shoelace(words(999), words(999), 999)));
}
