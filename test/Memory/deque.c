// A ring whose index is wrapped by subtracting 0 or its size: the steady loop subtracts 0.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

typedef struct { size_t head, length, size; unsigned char *items; } Deque;

// CHECK: push_all: split; vector loop; tests: none
void push_all(Deque *d, const unsigned char *in, long n) {
  for (long i = 0; i < n; i++) {
    size_t at = d->head + d->length++;
    d->items[at - (at < d->size ? 0 : d->size)] = in[i] ^ 1;
  }
}

PLAIN void call(size_t head, long n) {
  Deque *d = (Deque *)bytes(sizeof(Deque));
  *d = (Deque){head, 0, n, bytes(n)};
  TRY(push_all(d, bytes(n), n));
}
EDGES { FOR(head, 0, 49) call(head, 50); }
TYPICAL { call(10, 4000); }
