// LLVM warns if a loop that it is told to vectorize holds vectors already.
//
// RUN: clang -O2 -fopenmp-simd -Werror -fpass-plugin=%plugin -Rpass=froe -Rpass-missed=froe -c %s -o %t 2> %t.log
// RUN: FileCheck %s < %t.log
// CHECK-COUNT-2: one iteration at a time: a pragma asks LLVM to transform its inner loop
// CHECK: iterations together

void filter(float *restrict out, const float *in, const float *taps, long n, long count) {
  for (long j = 0; j < n; j++) {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (long k = 0; k < count; k++) sum += taps[k] * in[j + k];
    out[j] = sum;
  }
}
void columns(float *restrict out, const float *in, const float *taps, long n, long count) {
  for (long j = 0; j < n; j++) {
    float sum = 0;
#pragma clang loop vectorize(enable)
    for (long k = 0; k < count; k++) sum += taps[k] * in[j + k * n];
    out[j] = sum;
  }
}
void outer(float *restrict out, const float *in, long n, long count) {
#pragma clang loop unroll_count(2)
  for (long j = 0; j < n; j++) {
    float sum = 0;
#pragma clang loop unroll_count(4)
    for (long k = 0; k < count; k++) sum += in[j + k * n];
    out[j] = sum;
  }
}
