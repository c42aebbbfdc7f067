// A load from one of two places becomes two, and the one that is not picked touches nothing.
//
// REQUIRES: x86_64
// RUN: %compare %s | not grep "picks between"
// RUN: froe-cc -O2 -mavx2 -Rpass=froe -fno-caret-diagnostics -S -emit-llvm %s -o %t.ll 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not="picks between"
// RUN: FileCheck %s --check-prefix=IR < %t.ll

#include <stdio.h>
#include <sys/mman.h>

#define PICK(name) __attribute__((noinline)) void name(float *out, const int *key, const float *a, const float *b, int n)

// IR-LABEL: @blend(
// IR-COUNT-2: call <8 x float> @llvm.masked.load
PICK(blend) {
  // CHECK: :[[@LINE+1]]:3: remark: picks between two loads, in place of 1 gather
  for (int i = 0; i < n; i++) out[i] = a[key[i] > 0 ? i : i - (long)n];
}

PICK(upwind) {
  // CHECK: :[[@LINE+1]]:3: remark: picks between two loads, in place of 2 gathers
  for (int i = 2; i < n; i++) {
    int donor = key[i] > 0 ? i - 1 : i, far = key[i] > 0 ? i - 2 : i + 1;
    out[i] = 2 * b[donor] - b[far];
  }
}

// The first pick decides the second.
PICK(chained) {
  // CHECK: :[[@LINE+1]]:3: remark: picks between two loads, in place of 2 gathers
  for (long i = 0; i < n; i++) out[i] = b[a[key[i] > 0 ? i : i - n] > 5 ? n - i : i];
}

PICK(two_arrays) {
  for (long i = 0; i < n; i++) out[i] = *(key[i] > 0 ? a + i : b + i);
}

PICK(feeds_itself) {
  for (long i = 2; i < n; i++) out[i] = out[key[i] > 0 ? i - 2 : i + 1] + 1;
}

PICK(two_conditions) {
  for (long i = 0; i < n; i++) out[i] = b[i + (key[i] > 0) + (key[i + 1] > 0)];
}

PICK(one_is_fixed) {
  for (long i = 0; i < n; i++) out[i] = b[key[i] > 0 ? i : 0];
}

PICK(ordered_sum) {
  float sum = 0;
  for (long i = 0; i < n; i++) sum += b[key[i] > 0 ? i : i + 2];
  *out = sum;
}

int main(void) {
  enum { N = 200, PAGE = 4096 };
  void (*const picks[])(float *, const int *, const float *, const float *, int) = {
      blend, upwind, chained, two_arrays, feeds_itself, two_conditions, one_is_fixed, ordered_sum};
  char *pages = mmap(0, 2 * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pages + PAGE, PAGE, PROT_NONE);
  for (int k = 0; k < 8; k++)
    for (int readable = 0; readable < N; readable += 13)
      for (int in_place = 0; in_place < 2; in_place++) {
        float *a = (float *)(pages + PAGE) - readable, b[N + 3], out[N + 3] = {0}, digest = 0;
        int key[N + 3];
        for (int i = 0; i < N + 3; i++) key[i] = i < readable && i * i % 7 < 3, b[i] = i % 11;
        for (int i = -N; i < readable; i++) a[i] = i % 9 + 0.5f;
        picks[k](in_place ? b + 1 : out, key, a, b, N - readable % 5);
        for (int i = 0; i < N; i++) digest = digest * 0.9f + out[i] + b[i];
        printf("%a\n", digest);
      }
}
