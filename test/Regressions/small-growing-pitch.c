// The second row follows the first, but the others do not.
//
// RUN: clang -O2 -fpass-plugin=%plugin -fverify-intermediate-code %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 721800

#include <stdio.h>
__attribute__((noinline)) void bump(unsigned char *row, unsigned long h, unsigned long w) {
  for (unsigned long y = 0, pitch = w; y < h; y++, row += pitch, pitch += w / 128)
    for (unsigned long x = 0; x < w; x++)
      row[x]++;
}
unsigned char a[4000];
int main(void) {
  bump(a, 4, 300);
  long sum = 0;
  for (int i = 0; i < 4000; i++)
    sum += a[i] * i;
  printf("%ld\n", sum);
}
