// A lane that is idle does not divide, load, store or set errno.
// RUN: %together %s -froe-force | FileCheck %s
#include "nests.h"

#include <errno.h>
#include <math.h>

// CHECK: quotients: runs together, as vectors
NEST void quotients(int *restrict out, const int *in, long n, long count) {
  for (long i = 0; i < n; i++) {
    int sum = 0;
    for (long k = 0; k < count; k++)
      if (in[i + k])
        sum = sum / 2 + 1000 / in[i + k];
    out[i] = sum;
  }
}

// No lane may take the branch, and then the divisor that they share is zero.
// CHECK: shared_divisor: runs together, as vectors
NEST void shared_divisor(int *restrict out, const int *in, const int *by, long n, long count) {
  for (long i = 0; i < n; i++) {
    int sum = 0;
    for (long k = 0; k < count; k++)
      if (in[i + k])
        sum = sum / 2 + 1000 / by[k];
    out[i] = sum;
  }
}

// CHECK: wild_indices: runs together, as vectors
NEST void wild_indices(float *restrict out, const float *table, const int *at, long n, long count) {
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long k = 0; k < count; k++)
      if (at[i + k] < 3)
        sum += table[at[i + k]];
    out[i] = sum;
  }
}

// CHECK: roots: runs together, as vectors
NEST void roots(double *restrict out, const double *in, double least, long n, long count) {
  for (long i = 0; i < n; i++) {
    double sum = 0;
    for (long k = 0; k < count; k++)
      if (in[i + k] > least)
        sum += fmax(sqrt(in[i + k]), 1);
    out[i] = sum;
  }
}

// LLVM has made this call an intrinsic and a select, but the library still sets errno.
// CHECK-NOT: logarithms: runs together
NEST void logarithms(double *restrict out, const double *in, long n, long count) {
  for (long i = 0; i < n; i++) {
    double sum = 0;
    for (long k = 0; k < count; k++)
      sum += in[i + k];
    out[i] = sum > 0 ? log(sum) : 0;
  }
}

// CHECK-NOT: chosen_exponentials: runs together
NEST void chosen_exponentials(double *restrict out, const double *in, long n, long count) {
  for (long i = 0; i < n; i++) {
    double sum = 0;
    for (long k = 0; k < count; k++)
      sum += in[i + k];
    if (in[i] < 0 && sum < 0)
      out[i] = exp(100 * sum + 700);
  }
}

// Each iteration sees whether its own root has failed, or an earlier one.
// CHECK-NOT: watched_roots: runs together
NEST void watched_roots(double *restrict out, const double *in, const int *error, long n, long count) {
  for (long i = 0; i < n; i++) {
    double sum = 0;
    for (long k = 0; k < count; k++)
      sum += fmax(sqrt(in[i + k] + 17), 1);
    out[i] = sum + *error;
  }
}

#define WITH_ERRNO(call) TRY(errno = 0, call, note(errno))
PLAIN static void all(long n, long count) {
  long size = n + count - 1;
  TRY(quotients(ints(n), below(3, size), n, count));
  TRY(shared_divisor(ints(n), below(1, size), below(1, count), n, count));
  TRY(shared_divisor(ints(n), below(1, size), unmapped(), n, count));
  TRY(wild_indices(floats(n), floats(3), below(6, size), n, count));
  FOR(least, -1, 0) WITH_ERRNO(roots(doubles(n), doubles(size), least, n, count));
  WITH_ERRNO(chosen_exponentials(doubles(n), doubles(size), n, count));
  WITH_ERRNO(watched_roots(doubles(n), doubles(size), &errno, n, count));
  WITH_ERRNO(logarithms(doubles(n), doubles(size), n, count));
}
EDGES { FOR_COUNT(n) FOR(count, 1, 3) all(n, count); }
TYPICAL { all(200, 20); }
