// A pointer in memory is both the counter and the address of the stores.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

typedef struct { unsigned char *at, *end; } Cursor;

// CHECK: fill_up: split; vector loop; tests: none; loads: 1; stores: 1
void fill_up(Cursor *c, const unsigned char *in) {
  while (c->at < c->end)
    *c->at++ = *in++ + 1;
}

PLAIN void call(long n, long behind) {
  unsigned char *out = bytes(n);
  Cursor *c = (Cursor *)bytes(sizeof *c);
  *c = (Cursor){out, out + n};
  TRY(fill_up(c, behind ? out - behind : bytes(n)));
}
EDGES { FOR(n, 0, 7) FOR(behind, 0, 40) call(n * n, behind); }
TYPICAL { call(3000, 0); }
