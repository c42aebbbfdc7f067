// However a program learns the addresses of an old and a new box, they differ.
//
// RUN: clang -O2 -fpass-plugin=%plugin -fverify-intermediate-code %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 1 1 100

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#define KERNEL __attribute__((noinline))
static inline long *box(long value) {
  long *made = malloc(sizeof *made);
  if (!made) abort();
  *made = value;
  return made;
}
#define REPLACE(state, i) do { long *next = box(*state + i); free(state); state = next; } while (0)

uintptr_t first;
KERNEL long *seen_before_the_loop(int n) {
  long *state = box(1);
  first = (uintptr_t)state;
  for (int i = 0; i < n; i++) REPLACE(state, i);
  return state;
}

KERNEL int compared_after_the_loop(int n, long **out) {
  long *state = box(1);
  uintptr_t last = 0;
  for (int i = 0; i < n; i++) {
    last = (uintptr_t)state;
    REPLACE(state, i);
  }
  *out = state;
  return last != (uintptr_t)state;
}

KERNEL int compared_in_the_loop(int n, long **out) {
  long *state = box(1);
  int changes = 0;
  for (int i = 0; i < n; i++) {
    uintptr_t last = (uintptr_t)state;
    REPLACE(state, i);
    changes += last >> 3 != (uintptr_t)state >> 3;
  }
  *out = state;
  return changes;
}

int main(int argc, char **argv) {
  long *out = seen_before_the_loop(argc);
  printf("%d ", (uintptr_t)out != first);
  printf("%d ", compared_after_the_loop(99 + argc, &out));
  printf("%d\n", compared_in_the_loop(99 + argc, &out));
}
