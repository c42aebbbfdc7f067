// A store at a small index has a bounded reach, which the entry can test.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

typedef struct { unsigned *bins; const unsigned char *data; unsigned size, total; } Histogram;

// CHECK: count: split; scalar loop; tests: none; loads: 2; stores: 1
void count(Histogram *h) {
  for (unsigned i = 0; i < h->size; i++) {
    h->bins[h->data[i]]++;
    h->total++;
  }
}

// One of the bins may be the total itself.
PLAIN void call(long bin, unsigned size) {
  Histogram *h = (Histogram *)(words(1024) + 512);
  unsigned char *data = bytes(size);
  FOR(i, 0, size - 1L) data[i] |= 248;
  *h = (Histogram){&h->total - bin, data, size, 0};
  TRY(count(h));
}
EDGES { FOR(bin, 244, 248) FOR(size, 0, 40) call(bin, size); }
TYPICAL { call(400, 3000); }
