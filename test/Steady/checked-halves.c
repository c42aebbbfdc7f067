// Each half of a loop gets a version, also where one has more checks than the other.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

__attribute__((noinline)) void report(long index) { note(index); }

// CHECK-COUNT-2: best: split; vector loop; tests: none
void best(unsigned *restrict to, const unsigned *from, long n, long weight, long size) {
  for (long c = 0; c < n; c++) {
    if (c < weight) {
      to[c] = from[c];
      continue;
    }
    if (c >= size)
      report(c);
    if (c - weight + 3 >= size)
      report(c - weight);
    to[c] = from[c] + from[c - weight];
  }
}

EDGES { FOR(weight, 0, 41) FOR(size, 25, 45) TRY(best(words(40), words(40), 40, weight, size)); }
TYPICAL { TRY(best(words(2000), words(2000), 2000, 1000, 2000)); }
