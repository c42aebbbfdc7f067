// One reload of an earlier store is in an arm, and a farther one is not.
//
// RUN: clang -O0 %s -o %t.before && %t.before > %t.expected
// RUN: clang -O2 %load -mllvm -froe-force -mllvm -froe-verify -fverify-intermediate-code %s -o %t.after
// RUN: %t.after | diff %t.expected -

#include <stdio.h>

__attribute__((noinline, weak)) void feed(unsigned *p, const unsigned char *flags, long n) {
  for (long i = 0; i < n; i++)
    p[i] = (flags[i] & 1 ? 7 : p[i - 1] + 1) * 3 - p[i - 3];
}

int main(void) {
  unsigned all[203] = {1, 2, 3};
  unsigned char flags[200];
  for (int i = 0; i < 200; i++)
    flags[i] = i % 7;
  feed(all + 3, flags, 200);
  printf("%u %u\n", all[100], all[202]);
}
