// With a step other than one, the counter may jump over a bound without meeting it.
// RUN: %compare %s -froe-force | FileCheck %s
#include "trial.h"

// CHECK: below: split
int below(int *out, int first, int bound, int end) {
  int count = 0;
  for (int i = first; i < end; i += 2) {
    if (i < bound)
      out[count++] = i;
    if (i == bound + 3)
      out[0] = -1;
  }
  return count;
}

EDGES { FOR(first, 0, 1) FOR(bound, -4, 14) FOR(end, 0, 13) TRY(note(below(ints(9), first, bound, end))); }
TYPICAL { TRY(note(below(ints(99), 0, 150, 190))); }
