// `restrict` on an inlined function holds for one call, in a version of the nest too.
//
// RUN: clang -O2 -fpass-plugin=%plugin -fverify-intermediate-code %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 8

#include <stdio.h>
static inline void add(int *restrict to, const int *restrict from, int bias) {
  *to = *from + bias;
}
__attribute__((noinline, weak)) void shift(int *out, const int *in, const int *bias, long pixels, long channels) {
  for (long p = 0; p < pixels; p++) {
    int own = bias[p];
    for (long c = 0; c < channels; c++)
      add(&out[p * channels + c], &in[p * channels + c], own);
  }
}
int a[9], bias[2] = {1, 1};
int main(void) {
  shift(a + 1, a, bias, 2, 4);
  printf("%d\n", a[8]);
}
