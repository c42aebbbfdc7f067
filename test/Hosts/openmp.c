// Each thread's share of a parallel loop gets a steady state, with the same results.
// RUN: clang -O2 %s -o %t.serial
// RUN: %clang -O2 -fopenmp -Rpass=froe -c %s -o %t.o 2>&1 | FileCheck %s
// Debian has room for one version of the runtime, and any will do.
// RUN: clang %t.o -l:libomp.so.5 -o %t.parallel
// RUN: %t.serial > %t.expected
// RUN: env OMP_NUM_THREADS=3 %t.parallel | diff %t.expected -

int printf(const char *, ...);

__attribute__((noinline)) long edges(int *out, const int *in, int n) {
  long total = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} remark: the steady loop runs without
#pragma omp parallel for reduction(+ : total)
  for (int i = 0; i < n; i++) {
    out[i] = (i + 1 < n ? in[i + 1] : 0) - (i > 1 ? in[i - 2] : 0);
    total += out[i];
  }
  return total;
}

int in[500], out[500];

int main(void) {
  for (int i = 0; i < 500; i++)
    in[i] = i * i % 97;
  for (int n = 0; n <= 500; n += 1 + n / 8) {
    unsigned digest = edges(out, in, n);
    for (int i = 0; i < 500; i++)
      digest = digest * 31 + out[i];
    printf("%u\n", digest);
  }
}
