// In a table of pages, the page stands still while the offset goes round.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: bump: split; vector loop; tests: none; loads: 1; stores: 1
void bump(unsigned **pages, long first, long end) {
  for (long i = first; i < end; i++)
    pages[i >> 7][i & 127] += 1;
}

PLAIN void call(long first, long end) {
  unsigned *all = words(1024), *pages[8];
  FOR(n, 0, 7) pages[n] = all + 128 * (n * 3 % 8);
  TRY(bump(pages + 2, first, end));
}
EDGES { FOR(first, -140, -120) FOR(end, 120, 135) call(first, end); }
TYPICAL { call(0, 768); }
