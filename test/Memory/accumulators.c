// A location that the loop reads and writes lives in a register.
// RUN: env FROE_OPTIONS=-froe-force %compare %s | FileCheck %s
// RUN: %compare %s | FileCheck %s --check-prefix=DEFAULT
#include "trial.h"

typedef struct { unsigned sum, bits; } Totals;

// CHECK: gather: split; vector loop; tests: none; loads: 1; stores: 0
void gather(Totals *t, const unsigned *x, long n) {
  for (long i = 0; i < n; i++) {
    t->sum += x[i];
    t->bits ^= x[i];
  }
}

// LLVM has this sum in a register already. It must keep its order, so dropping
// the store would not make room for a vector, and an entry would be pure cost.
// DEFAULT: multiply: left alone (too little
void multiply(float *y, const float *m, const float *x, int rows, int columns) {
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < columns; c++)
      y[r] += m[r * columns + c] * x[c];
}

EDGES {
  FOR(n, 0, 24) FOR(at, -3, 22) {
    unsigned *x = words(24);
    TRY(gather((Totals *)(x + at), x + 24 - n, n));
  }
  FOR(at, 0, 58) {
    float *all = floats(60);
    TRY(multiply(all + at, all, all + 40, 2, 20));
  }
}
TYPICAL {
  TRY(gather((Totals *)words(2), words(999), 999));
  TRY(multiply(floats(5), floats(1000), floats(200), 5, 200));
}
