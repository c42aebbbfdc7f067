// A handler may come back into the loop, or unwind to code that reads the loop's values.
// RUN: %compare %s -froe-force | FileCheck %s
#include "trial.h"

PLAIN void complain(long i, long fatal) {
  note(i);
  if (i == fatal)
    throw 1;
}

// CHECK: sum: split; vector loop; tests: none
extern "C" long sum(const int *in, long from, long to, long fatal, long n) {
  long i = 0;
  int total = 0;
  try {
    for (; i < n; i++) {
      if (i < from || i >= to)
        complain(i, fatal);
      total += in[i];
    }
  } catch (int) {
    return total * 1000L + i;
  }
  return total;
}

EDGES { FOR(from, 0, 3) FOR(fatal, 0, 30) TRY(note(sum(ints(30), from, 24, fatal, 30))); }
TYPICAL { TRY(note(sum(ints(999), 2, 990, 995, 999))); }
