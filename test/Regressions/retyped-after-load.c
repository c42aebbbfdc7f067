// The store changes the type of what the iteration before has loaded. A vector would run it first.
//
// RUN: clang -O2 %load -mllvm -froe-force %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 100

#include <stdio.h>
#include <stdlib.h>
/* In place: each slot is read as a float one iteration before it becomes an int. */
__attribute__((noinline)) int convert(int *out, const float *in, const int *key, long n, long len) {
  int sum = 0;
  for (long i = 0; i < n; i++) {
    out[i] = key[i % len];
    sum += (int)in[i];
  }
  return sum;
}
int main(int argc, char **argv) {
  static int key[100];
  float *p = malloc(101 * sizeof *p);
  for (int i = 0; i < 101; i++) p[i] = 1;
  printf("%d\n", convert((int *)p, p + 1, key, 99 + argc, 100 * argc));
}
