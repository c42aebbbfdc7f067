// Lanes that compare pointers with one base made LLVM 22's InstCombine write invalid IR.
//
// REQUIRES: x86_64
// RUN: clang -O2 -fpass-plugin=%plugin -fverify-intermediate-code -Rpass=froe %s -o %t 2>&1 | FileCheck %s
// RUN: clang -O2 %s -o %t.stock && %t.stock > %t.expected && %t | diff %t.expected -

#include <stdio.h>

// CHECK: iterations together
__attribute__((weak)) void dots(float *restrict out, float *base, long gap, long stride, long n, long count) {
  float *p = base, *q = base + gap;
  for (long i = 0; i < n; i++, p++, q += stride) {
    float sum = 0;
    for (long k = 0; k < count; k++) sum += p[k] * q[k];
    out[i] = p == q ? 0 : sum;
  }
}

int main(void) {
  float data[400], out[70];
  for (int i = 0; i < 400; i++) data[i] = i % 7 + 0.3f;
  for (long stride = -1; stride <= 2; stride++) {
    dots(out, data + 100, 20, stride, 70, 40);
    for (int i = 0; i < 70; i++) printf("%a\n", out[i]);
  }
}
