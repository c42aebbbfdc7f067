// In a reused box, the float would stay in an x87 register and keep its extra precision.
//
// REQUIRES: qemu-i386, i686-linux-gnu-gcc
// RUN: clang -O2 --target=i686-linux-gnu -mno-sse -static %load -mllvm -froe-force %s -o %t
// RUN: qemu-i386 %t | FileCheck %s --match-full-lines
// CHECK: 16777216

#include <stdio.h>
#include <stdlib.h>
typedef struct { float f; } Box;
__attribute__((noinline)) Box *run(int n, float start) {
  Box *state = malloc(sizeof *state);
  state->f = start;
  for (int i = 0; i < n; i++) {
    Box *next = malloc(sizeof *next);
    next->f = state->f + 1;
    free(state);
    state = next;
  }
  return state;
}
int main(int argc, char **argv) { printf("%.0f\n", run(99 + argc, 16777216.0f * argc)->f); }
