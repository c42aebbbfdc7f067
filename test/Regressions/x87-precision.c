// Each store rounds the sum to a float. In an x87 register it would keep its extra precision.
//
// REQUIRES: qemu-i386, i686-linux-gnu-gcc
// RUN: clang -O2 --target=i686-linux-gnu -mno-sse -static %load -mllvm -froe-force %s -o %t
// RUN: qemu-i386 %t | FileCheck %s --match-full-lines
// CHECK: 16777216

#include <stdio.h>
float sum = 16777216;
__attribute__((noinline)) void add(const unsigned char *in, unsigned char *out, int n) {
  for (int i = 0; i < n; i++) {
    sum += 1;
    out[i] = in[i] + 1;
  }
}
int main(int argc, char **argv) {
  static unsigned char in[100], out[100];
  add(in, out, 99 + argc);
  printf("%.0f\n", sum);
}
