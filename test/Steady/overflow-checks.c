// Checked arithmetic on the counter fails on the same iteration as before.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: number: split; vector loop; tests: none
void number(int *out, int first, int n) {
  for (int i = 0; i < n; i++)
    if (__builtin_add_overflow(first, i, &out[i]))
      fail(1, i);
}

// CHECK: offsets: split; vector loop; tests: none
void offsets(unsigned *out, unsigned pitch, unsigned end, unsigned n) {
  for (unsigned i = 0; i < n; i++) {
    unsigned offset, left;
    if (__builtin_mul_overflow(i, pitch, &offset))
      fail(2, i);
    if (__builtin_sub_overflow(end, offset, &left))
      fail(3, i);
    out[i] = left;
  }
}

EDGES {
  FOR(room, 0, 42) {
    TRY(number(ints(40), INT32_MAX - room, 40));
    TRY(offsets(words(40), UINT32_MAX / (room + 1), UINT32_MAX, 40));
    TRY(offsets(words(40), 3, 3 * room, 40));
  }
}
TYPICAL {
  TRY(number(ints(999), -5, 999));
  TRY(offsets(words(999), 12, 50000, 999));
}
