// Each region of a loop gets a version, or none does: no iteration may be left to slower code.
// RUN: %compare %s -froe-regions=false | FileCheck %s
// RUN: %clang -std=gnu23 -O2 -mllvm -froe-regions=false -Rpass=froe -fno-caret-diagnostics -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK --implicit-check-not='steady loop'
#include "trial.h"

// CHECK: window: split; vector loop; tests: none
void window(int *restrict out, const int *in, long n, long from, long to) {
  // REMARK: :[[@LINE+2]]:3: remark: the steady loop
  // REMARK-COUNT-2: :[[@LINE+1]]:3: remark: another steady loop
  for (long i = 0; i < n; i++)
    out[i] = i >= from && i < to ? in[i] * 3 : -1;
}

// The second bound is only looked at beyond the first.
// CHECK: envelope: split; vector loop; tests: none
void envelope(int *restrict out, const int *in, long n, long rise, long fall) {
  // REMARK: :[[@LINE+2]]:3: remark: the steady loop
  // REMARK-COUNT-2: :[[@LINE+1]]:3: remark: another steady loop
  for (long i = 0; i < n; i++)
    if (i < rise)
      out[i] = in[i] / 2;
    else if (i >= fall)
      out[i] -= in[i];
    else
      out[i] ^= in[i] * 5;
}

// Four bounds make too many regions.
// CHECK: two_windows: left alone
void two_windows(int *restrict out, const int *in, long n, long a, long b, long c, long d) {
  for (long i = 0; i < n; i++)
    out[i] = in[i] + (i >= a && i < b ? 5 : 0) + (i >= c && i < d ? 9 : 0);
}

// The entry waits for a late start in one go, wherever it lies.
// CHECK: late: split; vector loop; tests: none
void late(int *restrict out, const int *in, long n, long shift) {
  // REMARK: :[[@LINE+1]]:3: remark: the steady loop
  for (long i = 0; i < n; i++)
    out[i] = in[i - shift > 0 ? i - shift : 0];
}

EDGES {
  FOR(from, -1, 12) FOR(to, -1, 12) TRY(window(ints(600), ints(600), 600, from * 55, to * 55 + 1));
  FOR(rise, -1, 12) FOR(fall, -1, 12) TRY(envelope(ints(600), ints(600), 600, rise * 55, fall * 55 + 1));
  FOR(shift, 0, 310) TRY(late(ints(300), ints(300), 300, shift));
}
TYPICAL {
  TRY(window(ints(9000), ints(9000), 9000, 3000, 6000));
  TRY(envelope(ints(9000), ints(9000), 9000, 3000, 6000));
  TRY(two_windows(ints(9000), ints(9000), 9000, 1000, 3000, 5000, 7000));
  TRY(late(ints(9000), ints(9000), 9000, 40));
}
