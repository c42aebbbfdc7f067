// The store runs beside one row only, yet every row must be tested against it.
//
// RUN: clang -O2 -fpass-plugin=%plugin -fverify-intermediate-code %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 8 6363

#include <stdio.h>
enum { N = 64, K = 5 };
__attribute__((noinline)) void sums(float *out, float *first, float *const *rows, long n, long count, long when) {
  for (long j = 0; j < n; j++) {
    float sum = 0;
    for (long k = 0; k < count; k++) {
      const float *row = rows[k];
      if (k == when) first[j] = sum + 1;
      sum += row[j];
    }
    out[j] = sum;
  }
}
int main(void) {
  static float data[K][N + 1], out[N];
  float *rows[K];
  for (int k = 0; k < K; k++) { rows[k] = data[k]; for (int j = 0; j <= N; j++) data[k][j] = j * k; }
  sums(out, data[3] + 1, rows, N, K, 4);
  printf("%g %g\n", out[1], out[N - 1]);
}
