// In a nest, the stride that is tested for 1 is that of the loop that runs long.
// RUN: env FROE_OPTIONS=-froe-force %compare %s | FileCheck %s
// RUN: env FROE_OPTIONS=-froe-force %clang -std=gnu23 -O2 -Rpass=froe -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=REMARK
#include "trial.h"

typedef struct { const unsigned *cells; long origin, pitch, stride, rows, columns; } Grid;

static unsigned at(const Grid *g, long x, long y) {
  if (y >= g->rows || x >= g->columns)
    fail(x, y);
  return g->cells[g->origin + y * g->pitch + x * g->stride];
}

// CHECK: total: split; vector loop; tests: none; loads: 1;
unsigned total(const Grid *g, long rows, long columns) {
  unsigned sum = 0;
  for (long y = 0; y < rows; y++)
    // REMARK: :[[@LINE+1]]:5: remark: the steady loop runs without {{.*}} stride
    for (long x = 0; x < columns; x++)
      sum += at(g, x, y);
  return sum;
}

EDGES {
  FOR(stride, 0, 2) FOR(n, 0, 24) FOR(rows, 19, 20) TRY(note(total(&(Grid){words(1000), 5, 48, stride, rows, 23}, 20, n)));
}
TYPICAL { TRY(note(total(&(Grid){words(9005), 5, 300, 1, 30, 300}, 30, 300))); }
