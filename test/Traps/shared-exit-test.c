// The comparison that ends the loop is also used as a value, which must not
// follow the steady loop's own, earlier end.
// RUN: %compare %s -froe-force | FileCheck %s
#include "trial.h"

// CHECK: separators: split
void separators(int *out, long wide, long n) {
  bool more;
  long i = 0;
  do {
    more = i + 1 < n;
    out[i] = more;
    if (i < wide)
      out[i + n] = more + 2;
    i++;
  } while (more);
}

EDGES { FOR(n, 1, 20) FOR(wide, 0, 21) TRY(separators(ints(2 * n), wide, n)); }
TYPICAL { TRY(separators(ints(400), 190, 200)); }
