// In C a store may change the type of allocated memory, so two stores keep their order.
//
// RUN: clang -O2 -fpass-plugin=%plugin -fverify-intermediate-code %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 50

#include <stdio.h>
#include <stdlib.h>
__attribute__((noinline)) void f(long *count, double *out, const int *x, int n) {
  for (int i = 0; i < n; i++) {
    if (x[i]) *count = i;
    out[i] = i;
  }
}
int main(int argc, char **argv) {
  static int x[100] = {0, 0, 0, 1};
  double *p = malloc(100 * sizeof *p);
  f((long *)&p[50], p, x, 99 + argc);
  printf("%g\n", p[50]);
}
