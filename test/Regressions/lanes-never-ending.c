// The first iteration never ends, so the second must not divide by zero.
//
// RUN: clang -O2 %load -mllvm -froe-force %s -o %t
// RUN: %t

#include <signal.h>
#include <stdio.h>
#include <unistd.h>
__attribute__((noinline)) void steps(unsigned *restrict out, const unsigned *start, const unsigned *divisor, long n) {
  for (long j = 0; j < n; j++) {
    unsigned x = start[j], count = 0;
    for (;;) {
      count += 1000 / divisor[j];
      if (x == 1) break;
      x = x & 1 ? 3 * x + 1 : x / 2;
    }
    out[j] = count;
  }
}
static void stop(int number) { _exit(0); }
int main(void) {
  static unsigned out[64], start[64], divisor[64] = {1};
  signal(SIGALRM, stop);
  ualarm(100000, 0);
  steps(out, start, divisor, 64);
  return 1;
}
