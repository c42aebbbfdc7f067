// A loop is versioned on the tag of a carried value, and its slow path leaves.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// Odd values are small integers; others go through the run-time system.
PLAIN long slow(long a, long b) {
  note(a ^ b);
  return (a ^ b) & 0xfff | (b >> 3 & 1);
}
static long exclusive_or(long a, long b) { return a & b & 1 ? (a ^ b) | 1 : slow(a, b); }

// CHECK: fold_counter: split; {{.*}} loop; tests: none
long fold_counter(long total, long n) {
  for (long i = 0; i < n; i++)
    total = exclusive_or(total, 6 * i + 1);
  return total;
}

EDGES { FOR(n, 0, 30) FOR(total, 4, 5) TRY(note(fold_counter(total, n))); }
TYPICAL { TRY(note(fold_counter(1, 999))); }
