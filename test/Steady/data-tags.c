// A test of each element's tag becomes an exit, and its slow path leaves the steady loop.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// Odd values are small integers; others go through the run-time system.
PLAIN long slow(long a, long b) {
  note(a ^ b);
  return (a ^ b) & 0xfff | (b >> 3 & 1);
}
static long exclusive_or(long a, long b) { return a & b & 1 ? (a ^ b) | 1 : slow(a, b); }

// The test of each element stays. One odd element does not keep the rest slow.
// CHECK: fold_items: split; scalar loop; tests: branch; loads: 1;
// CHECK-NOT: fold_items
long fold_items(long total, const long *items, long n) {
  for (long i = 0; i < n; i++)
    total = exclusive_or(total, items[i]);
  return total;
}

PLAIN long *tagged(long n, long odd_one) {
  long *all = (long *)bytes(8 * n);
  FOR(i, 0, n - 1) all[i] = i == odd_one ? 8 : all[i] | 1;
  return all;
}
EDGES { FOR(n, 0, 30) FOR(total, 4, 5) TRY(note(fold_items(total, tagged(30, n), 30))); }
TYPICAL { TRY(note(fold_items(1, tagged(999, 20), 999))); }
