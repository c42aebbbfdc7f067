// After the longjmp, a copy of the box on the stack would be stale.
// Older versions move the load across setjmp themselves, with or without Froe.
// UNSUPPORTED: llvm-before-20
//
// RUN: clang -O2 -fpass-plugin=%plugin -fverify-intermediate-code %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 1 1002 2003 3004 4005 5005 0

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
typedef struct { long v; } Box;
static jmp_buf env;
__attribute__((noinline)) void work(Box *b) {
  b->v += 1000;
  if (b->v > 5000) longjmp(env, 1);
}
__attribute__((noinline)) long run(int n) {
  Box *state = malloc(sizeof *state);
  state->v = 0;
  for (int i = 0; i < n; i++) {
    Box *const next = malloc(sizeof *next);
    next->v = state->v + 1;
    int failed = setjmp(env);
    printf("%ld ", next->v);
    if (failed) return 0;
    free(state);
    state = next;
    work(next);
  }
  return -state->v;
}
int main(int argc, char **argv) { printf("%ld\n", run(99 + argc)); }
