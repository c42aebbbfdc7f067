// Conditions that never change are tested once, and five do not make 32 copies.
// RUN: %compare %s | FileCheck %s
// RUN: %clang -std=gnu23 -O2 -Rpass=froe -c %s -o %t.o 2> %t.remarks
// RUN: test $(grep -c 'steady loop runs' %t.remarks) -le 5
#include "trial.h"

// CHECK: layers: split; vector loop; tests: none
void layers(int *restrict out, const int *a, const int *b, const int *c, const int *d, const int *e, int n) {
  for (int i = 0; i < n; i++) {
    int sum = 0;
    if (a) sum += a[i];
    if (b) sum -= b[i];
    if (c) sum ^= c[i];
    if (d) sum += d[i] >> 1;
    if (e) sum |= e[i];
    out[i] = sum;
  }
}

#define LAYER(bit) (present >> bit & 1 ? ints(n) : 0)
PLAIN void call(int present, int n) {
  TRY(layers(ints(n), LAYER(0), LAYER(1), LAYER(2), LAYER(3), LAYER(4), n));
}
EDGES { FOR(present, 0, 31) call(present, 21); }
TYPICAL { call(31, 999); }
