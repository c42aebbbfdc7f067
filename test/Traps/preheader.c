// What precedes the loop happens once, however many pieces the loop has.
// RUN: %compare %s -froe-force | FileCheck %s
#include "trial.h"

// CHECK: counted: split
void counted(int *out, volatile int *calls, long m, long n) {
  long i = 0;
  *calls += 1;
  do
    if (i < m)
      out[i]++;
    else
      out[i + n]--;
  while (++i < n);
}

EDGES { FOR(m, 0, 21) TRY(counted(ints(40), ints(1), m, 20)); }
TYPICAL { TRY(counted(ints(400), ints(1), 100, 200)); }
