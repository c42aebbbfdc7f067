// An `alloca` in a loop makes one object for each iteration, no more and no fewer.
//
// RUN: clang -O2 -fno-vectorize -fpass-plugin=%plugin -fverify-intermediate-code %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 0
// CHECK-NEXT: 1

#include <stdio.h>
__attribute__((noinline, weak)) void rows(char **cells, long h, long w) {
  for (long y = 0; y < h; y++) {
    char *row = __builtin_alloca(16);
    for (long x = 0; x < w; x++)
      cells[y * w + x] = row;
  }
  printf("%d\n", cells[0] == cells[w]);
}
__attribute__((noinline, weak)) void pairs(char **cells, long n) {
  for (long p = 0; p < n; p++)
    cells[2 * p] = cells[2 * p + 1] = __builtin_alloca(16);
  printf("%d\n", cells[2] == cells[3]);
}
char *cells[64];
int main(void) {
  rows(cells, 8, 8);
  pairs(cells, 32);
}
