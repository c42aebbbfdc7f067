// A switch on the counter takes its default in the steady loop.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: ramp_up: split; vector loop; tests: none
void ramp_up(int *restrict out, const int *in, int n) {
  for (int i = 0; i < n; i++)
    switch (i) {
    case 0: out[i] = in[0]; break;
    case 1: out[i] = in[0] + in[1]; break;
    case 2:
    case 5: out[i] = -in[i]; break;
    default: out[i] = in[i] - in[i - 3];
    }
}

EDGES { FOR(n, 0, 40) TRY(ramp_up(ints(n), ints(n), n)); }
TYPICAL { TRY(ramp_up(ints(999), ints(999), 999)); }
