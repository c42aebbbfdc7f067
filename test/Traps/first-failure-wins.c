// Of two checks, the one that fails first decides the handler's arguments and line.
// RUN: env FROE_OPTIONS=-froe-force %compare %s | FileCheck %s
#include "trial.h"

// CHECK: copy: split; vector loop; tests: none
void copy(int *restrict to, long room, const int *from, long size, long n) {
  for (long i = 0; i < n; i++) {
    if (i + 1 >= size)
      fail(__LINE__, i + 1);
    int item = from[i + 1];
    if (i >= room)
      fail(__LINE__, item);
    to[i] += item;
  }
}

EDGES { FOR(room, 15, 26) FOR(size, 15, 26) TRY(copy(ints(room), room, ints(size), size, 24)); }
TYPICAL { TRY(copy(ints(999), 999, ints(1000), 1000, 999)); }
