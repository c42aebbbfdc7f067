// Counters may run down, take long steps, or take steps known only at run time.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: downwards: split; vector loop; tests: none
void downwards(int *restrict out, const int *in, unsigned n) {
  for (unsigned i = n; i-- > 0;)
    out[i] = (i + 1 < n ? in[i + 1] : 0) + (i > 0 ? in[i - 1] : 0);
}

// CHECK: by_three: split; {{.*}} loop; tests: none
void by_three(int *restrict out, const int *in, short n) {
  for (short i = 1; i < n; i += 3)
    out[i] = (i >= 4 ? in[i - 4] : 0) + (i + 2 < n ? in[i + 2] : 0);
}

// CHECK: by_any: split; {{.*}} loop; tests: none
int by_any(const int *in, long size, long at, long step, long n) {
  int sum = 0;
  for (long k = 0; k < n; k++, at += step)
    if (at >= 0 && at < size)
      sum += in[at];
  return sum;
}

EDGES {
  FOR(n, 0, 60) {
    TRY(downwards(ints(n), ints(n), n));
    TRY(by_three(ints(n), ints(n), n));
  }
  FOR(step, -4, 4) FOR(at, -3, 12) TRY(note(by_any(ints(50), 50, at * 5, step, 40)));
}
TYPICAL {
  TRY(downwards(ints(999), ints(999), 999));
  TRY(by_three(ints(999), ints(999), 999));
  TRY(note(by_any(ints(3000), 3000, 3010, -5, 610)));
}
