// A store of one byte may land inside a wider value that is hoisted, promoted or carried.
// RUN: %compare %s -froe-force | FileCheck %s
#include "trial.h"

// CHECK: hoisted: split
void hoisted(unsigned char *out, const unsigned *word, long n) {
  for (long i = 0; i < n; i++)
    out[i] = *word % 251;
}

// CHECK: promoted: split
void promoted(unsigned char *out, unsigned *word, long n) {
  for (long i = 0; i < n; i++) {
    *word = *word * 3 + 1;
    out[i] = i;
  }
}

// CHECK: carried: split
void carried(unsigned char *out, unsigned *words, long n) {
  for (long i = 2; i < n; i++) {
    words[i] = words[i - 1] * 3 + words[i - 2];
    out[4 * i] = i;
  }
}

PLAIN void call(long at, long n) {
#define CALL(f) { unsigned char *all = bytes(4 * n + 64); TRY(f(all + 32 + at, (unsigned *)(all + 32), n)); }
  CALL(hoisted) CALL(promoted) CALL(carried)
}
EDGES { FOR(at, -20, 12) FOR(n, 0, 4) call(at, n * n); }
TYPICAL { call(24, 200); }
