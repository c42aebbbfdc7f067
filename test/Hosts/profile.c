// A loop that the profile finds cold is not copied, and a hot one stays hot.
// RUN: clang -O2 -fprofile-generate %s -o %t.train && env LLVM_PROFILE_FILE=%t.raw %t.train
// RUN: llvm-profdata merge %t.raw -o %t.profile
// RUN: %clang -O2 -fprofile-use=%t.profile -Rpass=froe -Rpass-missed=froe -fno-discard-value-names \
// RUN:   -fno-vectorize -fno-unroll-loops -S -emit-llvm %s -o %t.ll 2>&1 | FileCheck %s --implicit-check-not='remark: {{.*}}loop'

// The steady loop is credited with the million iterations, within a factor of two.
// RUN: opt -passes='print<block-freq>' -disable-output %t.ll 2>&1 | FileCheck %s --check-prefix=COUNTS
// COUNTS-LABEL: block-frequency-info: hot
// COUNTS: .steady: {{.*}} count = {{([5-9]|1[0-9])[0-9][0-9][0-9][0-9][0-9]$}}
// COUNTS: block-frequency-info: cold

__attribute__((noinline)) void hot(int *restrict out, const int *in, long n) {
  // CHECK: :[[@LINE+1]]:3: remark: the steady loop runs without
  for (long i = 0; i < n; i++)
    out[i] += i + 2 < n ? in[i + 2] : 0;
}

__attribute__((noinline)) void cold(int *restrict out, const int *in, long n, int rarely) {
  for (long i = 0; i < n; i++)
    out[i] ^= in[i];
  if (rarely)
    // CHECK: :[[@LINE+1]]:5: remark: loop left alone: the profile says that the loop is cold
    for (long i = 0; i < n; i++)
      out[i] -= i + 2 < n ? in[i + 2] : 0;
}

int a[1000], b[1000];
volatile long size = 1000;

int main(int argc, char **argv) {
  for (int round = 0; round < 1000; round++) {
    hot(a, b, size);
    cold(a, b, size, argc > 5);
  }
}
