// `errno` picks a pointer, which is valid only once `sqrt` has failed. The load is in a later block than the call.
//
// RUN: env FROE_OPTIONS="-froe-force -froe-range=false" clang -O2 -fmath-errno -fpass-plugin=%plugin %s -lm -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 200 200

#include <errno.h>
#include <math.h>
#include <stdio.h>
int resets;
__attribute__((noinline)) void reset(void) { errno = 0, resets++; }
__attribute__((noinline)) void fail(void) { puts("failed"); }
__attribute__((weak)) long scan(const float *x, long n, long m, const long *const *limits, const int *error) {
  long i = 0;
  for (; i < n; i++) {
    float root = sqrtf(x[i]);
    if (i >= m) {
      fail();
      return root;
    }
    if (i >= *limits[*error != 0])
      break;
    if (!(root < 100))
      reset();
  }
  return i;
}
float x[200];
int main(void) {
  for (int i = 0; i < 200; i++)
    x[i] = -1;
  long limit = 1000;
  const long *limits[] = {NULL, &limit};
  long end = scan(x, 200, 500, limits, &errno);
  printf("%ld %d\n", end, resets);
}
