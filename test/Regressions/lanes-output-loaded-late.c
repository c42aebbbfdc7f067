// The output's address is loaded after the inner loop, where only the last row is at hand.
//
// RUN: clang -O2 -fpass-plugin=%plugin -fverify-intermediate-code %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: 199 199

#include <stdio.h>
enum { N = 64, K = 100 };
struct Job { unsigned char *out; };
__attribute__((noinline)) void sums(struct Job *job, unsigned char *const *rows, long n) {
  for (long j = 0; j < n; j++) {
    float sum = 0;
    for (long k = 0; k < K; k++) sum += rows[k][j];
    job->out[j] = sum / K;
  }
}
int main(void) {
  static unsigned char data[K][N + 1], *rows[K];
  for (int k = 0; k < K; k++) { rows[k] = data[k]; for (int j = 0; j <= N; j++) data[k][j] = k == 3 ? 0 : 200; }
  struct Job job = {data[3] + 1};
  sums(&job, rows, N);
  printf("%d %d\n", data[3][2], data[3][N]);
}
