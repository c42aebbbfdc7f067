// A copy is measured against the loop as LLVM would leave it, vectorized if it can be.
// RUN: %clang -O3 -march=x86-64-v3 -Rpass=froe -Rpass-missed=froe -fno-caret-diagnostics -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='steady loop'

_Noreturn void fail(void);

// The vectorizer tests for a step of 1 by itself.
void gather(float *restrict out, const float *in, long n, long step) {
  for (long i = 0; i < n; i++)
    out[i] = in[i * step];
}

// Each store waits for a cache line of its own, with or without the check.
void column(int *restrict out, const int *in, long n, long size) {
  // CHECK: :[[@LINE+1]]:3: remark: loop left alone: too little
  for (long i = 0; i < n; i++) {
    if (i >= size)
      fail();
    out[i * 1024] = in[i];
  }
}

// The chain of divisions takes longer than the check beside it.
void ratios(double *x, long n, long size) {
  double r = 1;
  // CHECK: :[[@LINE+1]]:3: remark: loop left alone: too little
  for (long i = 0; i < n; i++) {
    if (i >= size)
      fail();
    x[i] = r = x[i] / (r + 1);
  }
}

// No registers hold this many sums, and the SLP vectorizer takes them as they are.
void many_sums(int *sums, const unsigned char *in, const int *taps, long n) {
  // CHECK: :[[@LINE+1]]:3: remark: loop left alone: too little
  for (long i = 0; i < n; i++) {
    int tap = taps[i];
#pragma unroll
    for (int k = 0; k < 32; k++)
      sums[k] += in[i + k] * tap;
  }
}

// Here a check does keep the loop from the vectorizer.
void checked(int *restrict out, const int *in, long n, const long *size) {
  // CHECK: :[[@LINE+1]]:3: remark: the steady loop
  for (long i = 0; i < n; i++) {
    out[i] = in[i] * 3;
    if (i + 1 >= *size)
      fail();
    out[i] += in[i + 1];
  }
}
