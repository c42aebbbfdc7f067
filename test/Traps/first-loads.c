// The entry may preload only what the loop is sure to load: not with zero trips,
// not past an early exit, and not the element that one trip steps over.
// RUN: %compare %s -froe-force | FileCheck %s
#include "trial.h"

// CHECK: gapped: split
void gapped(unsigned *restrict out, const unsigned *a, long n) {
  for (long i = 0; i < n; i++)
    out[i] = a[i * 1024] * 7 ^ a[(i + 2) * 1024] * 7;
}

// CHECK: leaves:
void leaves(unsigned *y, const unsigned *stop, long n) {
  for (long i = 0; i < n && !stop[i]; i++)
    y[i] = y[i - 1] * 3 + y[i - 2];
}

EDGES {
  TRY(gapped(0, unmapped(), 0));
  TRY(leaves(unmapped(), memset(words(20), 1, 80), 20));
  // Where pages are 4 KiB, the middle element is unreadable.
  unsigned *a = (unsigned *)bytes_after_hole(3 * 4096);
  if (sysconf(_SC_PAGESIZE) == 4096)
    mprotect(a + 1024, 4096, PROT_NONE);
  TRY(gapped(words(1), a, 1), mprotect(a, 3 * 4096, PROT_READ | PROT_WRITE));
}
TYPICAL {
  TRY(gapped(words(20), words(22 * 1024), 20));
  TRY(leaves(words(52) + 2, memset(words(50), 0, 200), 50));
}
