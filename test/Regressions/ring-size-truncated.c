// A ring's size is the low half of a wider number, whose upper half need not be zero.
//
// RUN: env FROE_OPTIONS=-froe-force clang -O2 -fpass-plugin=%plugin -Rpass=froe %s -o %t 2>&1 | FileCheck %s
// RUN: clang -O2 %s -o %t.stock && %t.stock > %t.expected && %t | diff %t.expected -

#include <stdio.h>

// CHECK: without {{.*}}1 division
__attribute__((weak)) void places(unsigned *restrict out, unsigned long packed, unsigned first, long n) {
  unsigned size = packed;
  for (long i = 0; i < n; i++) out[i] = (first + (unsigned)i + size - 1) % size;
}

int main(void) {
  unsigned out[500];
  for (unsigned long upper = 0; upper < 2; upper++) {
    places(out, upper << 32 | 200, 7, 500);
    for (int i = 0; i < 500; i++) printf("%u\n", out[i]);
  }
}
