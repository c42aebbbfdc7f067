// A flag that some iteration sets for good is known in the steady loop that follows.
// RUN: %compare %s | FileCheck %s
#include "trial.h"

// CHECK: after_header: split; vector loop; tests: none
void after_header(int *restrict out, const int *in, int n, int header) {
  bool in_body = false;
  for (int i = 0; i < n; i++) {
    if (in_body)
      out[i] = in[i] - in[i - 1];
    if (i == header)
      in_body = true;
  }
}

EDGES { FOR(header, -1, 30) TRY(after_header(ints(30), ints(30), 30, header)); }
TYPICAL { TRY(after_header(ints(999), ints(999), 999, 12)); }
