// A division by an invariant becomes a multiplication, which can be vectorized.
// RUN: %compare %s | FileCheck %s
// RUN: remarks() { %clang -std=gnu23 -O2 -Rpass=froe -c %s -o %t.o "$@" 2>&1; }
// RUN: remarks | FileCheck %s --check-prefix=REMARK --implicit-check-not='becomes a multiplication'
// RUN: remarks -mllvm -froe-division=false | not grep 'becomes a multiplication'
#include "trial.h"

// CHECK: quotients: {{.*}} tests: none
void quotients(int *restrict out, const int *in, long n, int by) {
  // REMARK: :[[@LINE+1]]:3: remark: a division by an invariant becomes a multiplication
  for (long i = 0; i < n; i++)
    out[i] = (in[i] | 1) / by;
}

// The store may change the divisor, which is invariant only in the steady loop.
// CHECK: remainders: split; vector loop; tests: none
void remainders(unsigned *out, const unsigned *by, long n) {
  // REMARK: :[[@LINE+1]]:3: remark: a division by an invariant becomes a multiplication
  for (long i = 0; i < n; i++)
    out[i] = out[i] % *by + 1;
}

// The loop never divides by zero, and neither may the code ahead of it.
void guarded(unsigned *out, long n, unsigned by) {
  // REMARK: :[[@LINE+1]]:3: remark: a division by an invariant becomes a multiplication
  for (long i = 0; i < n; i++)
    if (out[i] < by)
      out[i] = ~out[i] / by;
}

void refused_wide(uint64_t *out, long n, uint64_t by) {
  for (long i = 0; i < n; i++)
    out[i] /= by;
}

void refused_moving_divisor(int *out, int n) {
  for (int i = 0; i < n; i++)
    out[i] /= i + 1;
}

int refused_no_count(unsigned value, unsigned base) {
  int digits = 0;
  for (; value; value /= base)
    digits++;
  return digits;
}

PLAIN void both(unsigned by) {
  TRY(guarded((unsigned *)ints(70), 70, by));
  if (!by)
    return;
  TRY(quotients(ints(70), ints(70), 70, by));
  TRY(remainders((unsigned *)ints(70), &by, 70));
}

EDGES {
  FOR(bit, 0, 31) FOR(near, -2, 2) {
    both((1u << bit) + near);
    both(-(1u << bit) + near);
  }
  FOR(at, 0, 69) TRY({
    unsigned *all = (unsigned *)ints(70);
    all[at] = 1000;
    remainders(all, all + at, 70);
  });
}
TYPICAL {
  unsigned by = 1013;
  TRY(quotients(ints(9000), ints(9000), 9000, by));
  TRY(remainders((unsigned *)ints(9000), &by, 9000));
}
