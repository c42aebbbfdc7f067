// Lanes that compare pointers with one base made LLVM 22's InstCombine write invalid IR.
//
// REQUIRES: x86_64
// RUN: env FROE_OPTIONS="-froe-force -froe-verify" clang -O2 -fpass-plugin=%plugin -fverify-intermediate-code \
// RUN:   -Rpass=froe %s -o %t 2>&1 | FileCheck %s
// RUN: clang -O2 %s -o %t.stock && %t.stock > %t.expected && %t | diff %t.expected -

#include <stdio.h>

__attribute__((weak)) unsigned long hide(unsigned long x) { return x; }

// CHECK: iterations at once
__attribute__((weak)) void fill(const unsigned char *marks, unsigned long place, long n, long m) {
  long *last = (long *)hide(place + 8 * m);
  double *room = (double *)hide(place);
  for (long i = 0; i < n; i++) {
    if (marks[i]) *last = i;
    room[i] = i;
  }
}

int main(void) {
  for (long m = 0; m < 200; m += 7) {
    unsigned char marks[200] = {[3] = 1, [90] = 1, [151] = 1};
    unsigned long cells[200] = {0}, digest = 0;
    fill(marks, (unsigned long)cells, 190, m);
    for (int i = 0; i < 200; i++) digest = digest * 31 + cells[i];
    printf("%lx\n", digest);
  }
}
