// A step that is known only at run time takes the counter nowhere near its type's limit.
// RUN: env FROE_OPTIONS=-froe-force %compare %s | FileCheck %s
#include "trial.h"

typedef struct { unsigned char *first, *end; } Bytes;

// CHECK: strike: split; scalar loop; tests: none; loads: 0; stores: 1
void strike(Bytes *b, size_t from, size_t step) {
  for (size_t i = from; i < b->end - b->first; i += step)
    b->first[i] = 0;
}

PLAIN void run(long n, size_t from, size_t step) {
  Bytes b;
  b.first = bytes(n);
  b.end = b.first + n;
  strike(&b, from, step);
}

EDGES {
  FOR(n, 0, 70) FOR(step, 1, 9) TRY(run(n, 2, step));
  FOR(n, 0, 40) FOR(back, 1, 3) TRY(run(n, n - 1, -back));
  FOR(bit, 58, 62) TRY(run(40, 1, 1ul << bit));
}
TYPICAL { TRY(run(9000, 6, 3)); }
