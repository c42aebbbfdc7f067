// One integer names different memory in two address spaces.
//
// RUN: clang -O2 -fpass-plugin=%plugin -fverify-intermediate-code %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: gs cell is even

#include <asm/prctl.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>
int cells[2] = {1, 0};
__attribute__((noinline)) void hit(const char *s) { puts(s); }
__attribute__((noinline)) void f(uintptr_t a) {
  if (*(int *)a & 1) {
    if (*(int __seg_gs *)a & 1) hit("gs cell is odd"); else puts("gs cell is even");
  }
}
int main(void) {
  syscall(SYS_arch_prctl, ARCH_SET_GS, sizeof(int));
  f((uintptr_t)&cells[0]);
}
