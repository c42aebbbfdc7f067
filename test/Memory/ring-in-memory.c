// A ring buffer's position and mask are in memory, and bytes go into it.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

typedef struct { unsigned char *data; unsigned head, mask; } Ring;

// CHECK: enqueue: split; vector loop; tests: none; loads: 1; stores: 1
void enqueue(Ring *r, const unsigned char *in, long n) {
  for (long i = 0; i < n; i++)
    r->data[r->head++ & r->mask] = in[i];
}

PLAIN void call(unsigned head, unsigned size, long n) {
  Ring r = {bytes(size), head, size - 1};
  TRY(enqueue(&r, bytes(n), n), note(r.head));
}
EDGES { FOR(head, -40, 3) FOR(bits, 0, 6) call(head, 1 << bits, 100); }
TYPICAL { call(5, 1024, 5000); }
