// Without the store of the product, the sum would be fused, and pass a check that the original fails.
// The check and the division must agree, whichever way the sum is rounded.
//
// REQUIRES: fma
// RUN: clang -O2 -ffp-contract=fast -mfma -fpass-plugin=%plugin %s -o %t
// RUN: %t | FileCheck %s --implicit-check-not=inf
// CHECK: {{^[01] }}

#include <stdio.h>
__attribute__((noinline)) int f(float *restrict out, float *restrict products, const float *a, float b, float c, const float *x, long n, long count) {
  for (long j = 0; j < n; j++) {
    float product = a[j] * b, scale = product + c;
    if (scale == 0) return 1;
    products[j] = product;
    float sum = 0;
    for (long k = 0; k < count; k++) sum += x[j + k];
    out[j] = sum / scale;
  }
  return 0;
}
int main(void) {
  static float out[64], products[64], a[64], x[80];
  for (int j = 0; j < 64; j++) a[j] = 1.1f, x[j] = 1;
  volatile float b = 1.1f, square = b * b;
  int failed = f(out, products, a, b, -square, x, 64, 8);
  printf("%d %g\n", failed, out[0]);
}
