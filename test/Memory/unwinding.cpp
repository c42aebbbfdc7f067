// When the loop throws, memory holds what the iterations so far have left there.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: total: split; {{.*}}; stores: 0
extern "C" void total(unsigned *sum, const unsigned *x, size_t size, size_t n) {
  for (size_t i = 0; i < n; i++) {
    if (i >= size || x[i] == 0)
      throw i;
    *sum += x[i];
  }
}

PLAIN void call(size_t size, long zero, size_t n) {
  unsigned *x = words(size);
  x[zero] = 0;
  TRY(try { total(words(1), x, size, n); } catch (size_t i) { note(i); });
}
EDGES { FOR(size, 18, 22) FOR(zero, -1, size - 1) call(size, zero, 21); }
TYPICAL { call(999, -1, 999); }
