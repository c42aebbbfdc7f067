// A length that has been checked may shrink in a call, or by a store through another name.
// RUN: %compare %s -froe-force | FileCheck %s
#include "trial.h"

PLAIN void shrink(long *size) { *size -= 7; }

// CHECK: drain: split
void drain(long *items, long *size, long when, long n) {
  for (long i = 0; i < n; i++) {
    if (i >= *size)
      fail(i, *size);
    items[i] = i + 3;
    if (i == when)
      shrink(size);
  }
}

PLAIN void call(long at, long when, long n) {
  long *all = (long *)bytes(8 * (n + 1));
  all[at] = n;
  TRY(drain(all, all + at, when, n));
}
EDGES { FOR(at, 0, 20) FOR(when, 0, 20) call(at, when, 20); }
TYPICAL { call(999, 500, 999); }
