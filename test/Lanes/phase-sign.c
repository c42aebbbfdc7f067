// A remainder does not repeat where its counter changes its sign, or wraps.
//
// RUN: env FROE_OPTIONS="-froe-force" clang -O2 -fpass-plugin=%plugin -Rpass=froe %s -o %t 2>&1 | FileCheck %s
// RUN: clang -O2 %s -o %t.stock && %t.stock > %t.expected && %t | diff %t.expected -

#include <stdio.h>

__attribute__((weak)) void signs(int *restrict out, const int *in, const int *key, long first, long n) {
  // CHECK: phase-sign.c:[[@LINE+1]]:{{.*}} repeating pattern
  for (long i = 0; i < n; i++) out[i] = in[i] ^ key[(first + i) % 3];
}

__attribute__((weak)) void wraps(int *restrict out, const int *in, const int *key, unsigned first, long n) {
  // CHECK: phase-sign.c:[[@LINE+1]]:{{.*}} repeating pattern
  for (long i = 0; i < n; i++) out[i] = in[i] ^ key[(first + (unsigned)i) % 3];
}

int main(void) {
  const int key[] = {2, 3, 5, 7, 11};
  int in[400] = {0}, out[400];
  for (int first = -100; first <= 20; first += 10)
    for (int which = 0; which < 2; which++) {
      which ? wraps(out, in, key + 2, first, 400) : signs(out, in, key + 2, first, 400);
      unsigned long digest = 0;
      for (int i = 0; i < 400; i++) digest = digest * 31 + out[i];
      printf("%lx\n", digest);
    }
}
