// Two stores of different types to one array, an iteration apart, keep their order in the vectorizer.
//
// RUN: clang -O2 %load -mllvm -froe-force %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 50

#include <stdio.h>
#include <stdlib.h>
/* Each slot holds a float marker until its int arrives. */
__attribute__((noinline)) void fill(void *p, const int *in, long n, long len) {
  for (long i = 0; i < n; i++) {
    ((int *)p)[i] = in[i % len];
    ((float *)p)[i + 1] = -1.0f;
  }
}
int main(int argc, char **argv) {
  static int in[100];
  for (int i = 0; i < 100; i++) in[i] = i;
  int *p = malloc(101 * sizeof *p);
  fill(p, in, 99 + argc, 100 * argc);
  printf("%d\n", p[50]);
}
