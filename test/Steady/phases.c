// A loop may pass through several phases, or count one of them down.
// RUN: %compare %s -froe-regions=false | FileCheck %s
#include "trial.h"

// CHECK: envelope: split; vector loop; tests: none
void envelope(int *restrict out, const int *in, int ramp, int n) {
  for (int i = 0; i < n; i++)
    if (i < ramp)
      out[i] = in[i] + i;
    else if (i < n - ramp)
      out[i] = in[i] - 1;
    else
      out[i] = in[i] - (n - i);
}

// CHECK: countdown: split; vector loop; tests: none
void countdown(int *restrict out, const int *in, int left, int n) {
  for (int i = 0; i < n; i++)
    out[i] = left > 0 ? in[left--] : in[i] + 1;
}

PLAIN void all(int part, int n) {
  TRY(envelope(ints(n), ints(n), part, n));
  TRY(countdown(ints(n), ints(n + 1), part, n));
}
EDGES { FOR(part, -1, 40) all(part, 40); }
TYPICAL { all(100, 2000); }
