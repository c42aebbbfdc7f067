// Values are carried for up to eight iterations, and no further.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: eight: split; scalar loop; tests: none; loads: 0; stores: 1
void eight(unsigned *s, long n) {
  for (long i = 8; i < n; i++)
    s[i] = s[i - 1] * 5 + s[i - 8];
}

// CHECK: nine: {{.*}}; scalar loop; tests: none; loads: 1; stores: 1
void nine(unsigned *s, long n) {
  for (long i = 9; i < n; i++)
    s[i] = s[i - 1] * 5 + s[i - 9];
}

EDGES { FOR(n, 0, 40) TRY(eight(words(n), n), nine(words(n), n)); }
TYPICAL { TRY(eight(words(999), 999), nine(words(999), 999)); }
