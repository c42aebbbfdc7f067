// Globals are read once, unless the stores reach them.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

struct { unsigned char before[40], mask, after[40]; } settings;
unsigned char *target;
long count;

// CHECK: apply: split; vector loop; tests: none; loads: 1; stores: 1
void apply(void) {
  for (long i = 0; i < count; i++)
    target[i] += settings.mask;
}

EDGES {
  FOR(from, 0, 41) {
    target = (unsigned char *)&settings + from, count = 40, settings.mask = 3;
    TRY(apply(); FOR(i, 0, 39) note(target[i]));
  }
}
TYPICAL { TRY(target = bytes(count = 4000), apply()); }
