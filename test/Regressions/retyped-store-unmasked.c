// The first store stays in memory, since the second has no bounded address. Once its condition is
// gone, LLVM would sink it out of the loop on the strength of its type tag.
//
// RUN: clang -O2 %load -mllvm -froe-force -Rpass=froe %s -o %t 2>&1 | FileCheck %s --check-prefix=CUT
// RUN: %t | FileCheck %s --match-full-lines
// RUN: clang -O2 %load -mllvm -froe-force -mllvm -froe-regions=false -Rpass=froe %s -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SPLIT
// RUN: %t | FileCheck %s --match-full-lines
// CUT: loop cut into 2 regions
// SPLIT: the steady loop runs without
// CHECK: 99

#include <stdio.h>
#include <stdlib.h>
__attribute__((noinline)) void fill(long *count, double *out, const int *at, int n, int from) {
  for (int i = 0; i < n; i++) {
    if (i > from) *count = i;
    out[at[i]] = i;
  }
}
int main(int argc, char **argv) {
  static int at[100] = {[99] = 50};
  double *p = malloc(100 * sizeof *p);
  fill((long *)&p[50], p, at, 99 + argc, argc);
  printf("%g\n", p[50]);
}
