// An x87 register would quiet the signalling NaN that this integer looks like.
//
// REQUIRES: qemu-i386, i686-linux-gnu-gcc
// RUN: clang -O2 --target=i686-linux-gnu -mno-sse -static -fpass-plugin=%plugin -fverify-intermediate-code %s -o %t
// RUN: qemu-i386 %t | FileCheck %s --match-full-lines
// CHECK: 7f800065

#include <stdio.h>
union { float f; unsigned u; } v;
__attribute__((noinline)) void run(const unsigned char *real, unsigned char *out, int n) {
  for (int i = 0; i < n; i++) {
    if (real[i]) v.f += 1; else v.u += 1;
    out[i] = i;
  }
}
int main(int argc, char **argv) {
  static unsigned char real[100], out[100];
  v.u = 0x7f800001;
  run(real, out, 99 + argc);
  printf("%x\n", v.u);
}
