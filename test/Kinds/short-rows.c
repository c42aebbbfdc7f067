// A nest whose rows are too short to cut runs in a copy, with the same results.
// RUN: clang -O2 -fpass-plugin=%plugin -fverify-intermediate-code -fno-discard-value-names -S -emit-llvm %s -o - | FileCheck %s
// RUN: clang -O0 %s -o %t.before && %t.before > %t.expected
// RUN: clang -O2 -fpass-plugin=%plugin %s -o %t.after && %t.after | diff %t.expected -

#include <stdio.h>

// CHECK-LABEL: @windows(
// CHECK-DAG: .short:
// CHECK-DAG: .region
__attribute__((noinline)) long windows(int *a, long rows, long n, long from, long to) {
  long total = 0;
  for (long y = 0; y < rows; y++)
    for (long x = 0; x < n; x++)
      if (x >= from && x < to)
        total += a[y * n + x] += y;
  for (long y = 0; y < rows; y++)
    for (long x = 0; x < (total & 63); x++)
      if (x >= from && x < to)
        a[y * 64 + x] ^= x;
  return total;
}

int main(void) {
  static int a[3 * 300];
  for (long n = 0; n < 300; n++)
    printf("%ld\n", windows(a, 3, n, n / 5, n / 2 + 2));
}
