// In each region `end` is fixed, but a cut that computes it again need not fuse it as the loop does.
// It is 64 when fused, and 0 otherwise.
//
// REQUIRES: fma
// RUN: clang -O2 -mfma -fpass-plugin=%plugin %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 2080

#include <stdio.h>
__attribute__((noinline)) void ramp(int *out, int n, int turn, double a, double b, double y, double z) {
#pragma clang fp contract(fast)
  for (int i = 0; i < n; i++) {
    int end = (i < turn ? a : b) * y + z;
    if (i < end) out[i] = end - i;
  }
}
int main(int argc, char **argv) {
  static int out[100];
  volatile double a = 1 + 0x1p-30, y = 0x1p36 - 0x1p66, z = 0x1p66;
  ramp(out, 99 + argc, 80, a, a, y, z);
  int sum = 0;
  for (int i = 0; i < 100; i++) sum += out[i];
  printf("%d\n", sum);
}
