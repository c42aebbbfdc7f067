// Bytes that the original does not store are not stored, not even with the value that they have.
// Here they are read-only; in a program, another thread may own them.
// RUN: %together %s -froe-force | FileCheck %s
#include "nests.h"

// CHECK: chosen: runs together, as vectors
NEST void chosen(float *out, const float *in, const int *wanted, long n, long count) {
  for (long i = 0; i < n; i++) {
    float sum = out[i];
    for (long k = 0; k < count; k++)
      sum += in[i + k];
    if (wanted[i])
      out[i] = sum;
  }
}

// CHECK: chosen_cells: runs together, as vectors
NEST void chosen_cells(float *out, const float *in, const int *wanted, long n, long count) {
  for (long i = 0; i < n; i++)
    if (wanted[i])
      for (long k = 0; k < count; k++)
        out[i] += in[i + k];
}

PLAIN static void both(long n, long writable) {
  FOR(which, 0, 1) {
    float *page = floats(2048) + 1024;
    int *wanted = below(3, n);
    FOR(i, writable, n - 1) wanted[i] = 0;
    mprotect(page, 4096, PROT_READ);
    TRY((which ? chosen : chosen_cells)(page - writable, floats(n + 2), wanted, n, 3));
    mprotect(page, 4096, PROT_READ | PROT_WRITE);
  }
}
EDGES { FOR(writable, 0, 37) both(37, writable); }
TYPICAL { both(200, 150); }
