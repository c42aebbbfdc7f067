// A pointer that follows another is a counter too, unless it starts in another object.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: products: split; vector loop; tests: none
int products(const int *in, long n) {
  const int *before = in + n - 1;
  int sum = 0;
  for (const int *at = in; at + 2 < in + n; before = at++)
    sum += (at[2] & 7) * (*before & 7);
  return sum;
}

// CHECK: rises: split; vector loop; tests: none
int rises(const int *in, long n) {
  const int *before = 0;
  int count = 0;
#pragma clang loop unroll(disable)
  for (const int *at = in; at != in + n; before = at++)
    if (before)
      count += *before < *at;
  return count;
}

// `seed` may lie just before `in`, and still gives no right to read `in`.
// CHECK: seeded: left alone
int seeded(const int *seed, const int *in, long n) {
  const int *before = seed;
  int sum = 0;
  for (const int *at = in; at + 2 < in + n; before = at++)
    sum += (at[2] & 7) * (*before & 7);
  return sum;
}

EDGES {
  FOR(n, 1, 40) TRY(note(products(ints(n), n)));
  FOR(n, 0, 40) TRY(note(rises((int *)bytes_after_hole(4 * n), n)));
  FOR(n, 0, 40) TRY(note(seeded(ints(1), ints(n), n)));
}
TYPICAL {
  TRY(note(products(ints(999), 999)));
  TRY(note(rises(ints(999), 999)));
  TRY(note(seeded(ints(1), ints(999), 999)));
}
