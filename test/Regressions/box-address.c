// Two boxes that are alive together have different addresses.
//
// RUN: clang -O2 -fpass-plugin=%plugin -fverify-intermediate-code %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 4951 100

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
typedef struct { long v; } Box;
static uintptr_t last;
static int changes;
__attribute__((noinline)) void observe(Box *b) {
  changes += (uintptr_t)b != last;
  last = (uintptr_t)b;
}
__attribute__((noinline)) long run(int n) {
  Box *state = malloc(sizeof *state);
  state->v = 1;
  for (int i = 0; i < n; i++) {
    Box *next = malloc(sizeof *next);
    next->v = state->v + i;
    free(state);
    state = next;
    observe(state);
  }
  long v = state->v;
  free(state);
  return v;
}
int main(int argc, char **argv) {
  long v = run(99 + argc);
  printf("%ld %d\n", v, changes);
}
