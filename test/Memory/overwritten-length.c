// A store that reaches the length or the pointer in mid-loop takes effect at once.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

typedef struct __attribute__((packed)) { unsigned char *data; unsigned char length; } Text;

// CHECK: paint: split; vector loop; tests: none; loads: 0; stores: 1
void paint(Text *t, unsigned char colour) {
  for (long i = 0; i < t->length; i++)
    t->data[i] = colour + (i & 1);
}

// CHECK: shift: split; vector loop; tests: none; loads: 1; stores: 1
void shift(int *items, const int *count) {
  for (int i = 0; i < *count; i++)
    items[i] >>= 5;
}

// The last `reach` stores of paint land on the pointer; one of shift lands on the count.
EDGES {
  FOR(at, 0, 90) FOR(reach, 0, 2) {
    unsigned char *all = bytes_after_hole(400);
    Text *t = (Text *)(all + at);
    *t = (Text){all, at + reach};
    TRY(paint(t, 2));
  }
  FOR(at, 0, 45) FOR(n, 0, 2) {
    int *all = ints(46);
    all[at] = n * n * 10;
    TRY(shift(all, all + at));
  }
}
TYPICAL {
  Text t = {bytes(250), 250};
  TRY(paint(&t, 7));
  int n = 999;
  TRY(shift(ints(n), &n));
}
