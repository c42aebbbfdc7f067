// What malloc returns is dereferenceable only until it is freed.
//
// RUN: clang -O2 -fpass-plugin=%plugin -fverify-intermediate-code %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 0

#include <stdio.h>
#include <stdlib.h>
typedef struct { int gain; char rest[1 << 20]; } Table;
__attribute__((noinline)) void init(Table *t) { t->gain = 3; __asm__ volatile("" ::"r"(t) : "memory"); }
__attribute__((noinline)) void run(unsigned char *out, const unsigned char *in, int n, int len, int keep) {
  Table *t = malloc(sizeof *t);
  if (!t) abort();
  init(t);
  if (!keep) free(t);
  for (int i = 0; i < n; i++) {
    if (i >= len) abort();
    if (in[i]) out[i] = in[i] * t->gain;
  }
  if (keep) free(t);
}
int main(int argc, char **argv) {
  static unsigned char in[100], out[100];
  run(out, in, 99 + argc, 100 * argc, argc - 1);
  printf("%d\n", out[0]);
}
