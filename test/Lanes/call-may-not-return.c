// A call that touches no memory may still never return, so no group may leave it out.
//
// RUN: env FROE_OPTIONS="-froe-force" clang -O2 -fpass-plugin=%plugin %s -o %t
// RUN: %t | FileCheck %s --match-full-lines
// CHECK: stuck

#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

__attribute__((noinline)) static void insist(float x) {
  for (;;)
    if (x < 100) return;
}

__attribute__((weak)) void sums(float *restrict out, const float *in, long n, long count) {
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long k = 0; k < count; k++) sum += in[i + k];
    insist(sum);
    out[i] = sum;
  }
}

static void stuck(int number) { _exit(write(1, "stuck\n", 6) != 6); }

int main(void) {
  static float in[400] = {[70] = 500}, out[256];
  signal(SIGVTALRM, stuck);
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 50000}, 0);
  sums(out, in, 256, 20);
  puts("returned");
}
