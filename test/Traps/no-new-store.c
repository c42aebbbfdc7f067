// A location that no iteration writes must not be written back: it may be read-only.
// RUN: %compare %s -froe-force | FileCheck %s
#include "trial.h"

// CHECK: tally: split; {{.*}} stores: 0
void tally(unsigned *count, const unsigned *in, unsigned limit, long n) {
  for (long i = 0; i < n; i++)
    if (in[i] % 16 > limit + (*count & 1))
      *count += in[i];
}

static const unsigned constant = 4;
EDGES { FOR(n, 0, 20) TRY(tally((unsigned *)&constant, words(n), 16, n)); }
TYPICAL { TRY(tally(words(1), words(200), 7, 200)); }
