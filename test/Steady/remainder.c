// Within one lap, a remainder or a mask of the counter is a plain index.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: unroll_ring: split; vector loop; tests: none
void unroll_ring(int *restrict out, const int *ring, unsigned first, unsigned size, unsigned n) {
  for (unsigned i = 0; i < n; i++)
    out[i] += ring[(first + i) % size];
}

// CHECK: periodic: split; vector loop; tests: none
void periodic(int *restrict out, const int *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = in[(i + n - 1) % n] - in[(i + 1) % n];
}

// CHECK: masked: split; vector loop; tests: none
void masked(int *restrict ring, const int *in, size_t head, size_t n) {
  for (size_t i = 0; i < n; i++)
    ring[(head + i) & 511] += in[i];
}

// CHECK: keyed: split; vector loop; tests: none
void keyed(int *restrict out, const int *key, int size, int n) {
  for (int i = 0; i < n; i++)
    out[i] ^= key[i & (size - 1)];
}

EDGES {
  FOR(size, 1, 66) TRY(keyed(ints(150), ints(size), size, 150));
  FOR(size, 1, 24) FOR(first, -2, 2)
    TRY(unroll_ring(ints(70), ints(size), first * 17, size, 70));
  FOR(n, 0, 40) TRY(periodic(ints(n), ints(n), n));
  FOR(head, 480, 515) TRY(masked(ints(512), ints(30), head, 30));
}
TYPICAL {
  TRY(keyed(ints(2000), ints(256), 256, 2000));
  TRY(unroll_ring(ints(2000), ints(300), 100, 300, 2000));
  TRY(periodic(ints(999), ints(999), 999));
  TRY(masked(ints(512), ints(2000), 100, 2000));
}
