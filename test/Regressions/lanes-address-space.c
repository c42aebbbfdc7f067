// Two ranges of integers that are apart name the same memory in two address spaces.
//
// RUN: clang -O2 -fpass-plugin=%plugin -fverify-intermediate-code %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 4181

#include <asm/prctl.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>
__attribute__((noinline)) void filter(float *out, const float __seg_gs *in, long n, long count) {
  for (long j = 0; j < n; j++) {
    float sum = 0;
    for (long k = 0; k < count; k++) sum += in[j + k];
    out[j] = sum;
  }
}
int main(void) {
  static float data[80] = {1};
  syscall(SYS_arch_prctl, ARCH_SET_GS, data - 4);
  filter(data + 2, (const float __seg_gs *)16, 64, 2);
  printf("%g\n", data[20]);
}
