// `(x + 2 * n) % n` is x for the first lap, unless the sum passes 2^63 and turns negative.
//
// RUN: env FROE_OPTIONS=-froe-force clang -O2 -fpass-plugin=%plugin -Rpass=froe %s -o %t 2>&1 | FileCheck %s
// RUN: clang -O2 %s -o %t.stock && %t.stock > %t.expected && %t | diff %t.expected -

#include <stdio.h>

// CHECK: without {{.*}}1 division
__attribute__((weak)) void places(long *restrict out, const char *last, long n) {
  for (long x = 0; x < n; x++) {
    out[x] = (long)(x + 2UL * n) % n;
    if (last[x]) break;
  }
}

int main(void) {
  const long sizes[] = {200, 1L << 61, (1L << 62) - 50, 1L << 62};
  const char last[200] = {[199] = 1};
  long out[200];
  for (int k = 0; k < 4; k++) {
    places(out, last, sizes[k]);
    for (int x = 0; x < 200; x++) printf("%ld\n", out[x]);
  }
}
