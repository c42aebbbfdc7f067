// Rounding by arithmetic gives the library's bits, in every rounding mode.
//
// REQUIRES: x86_64
// RUN: %compare %s | FileCheck %s --implicit-check-not="plain arithmetic"
// RUN: for flags in -msse4.1 -ffp-model=strict -froe-assist=false '-m32 -mno-sse -DLOOPS_ONLY'; do \
// RUN:   froe-cc -O2 $flags -Rpass=froe -c %s -o %t.o 2> %t.log && not grep "plain arithmetic" %t.log || exit 1; done

#define LOOP(name, T)                                                                                        \
  __attribute__((noinline)) void each_##name(T *restrict out, const T *in, long n) {                         \
    for (long i = 0; i < n; i++) out[i] = __builtin_##name(in[i]);                                           \
  }
#define ALL(X) X(floor) X(ceil) X(trunc) X(round) X(rint) X(nearbyint)
#define BOTH(name) LOOP(name, double) LOOP(name##f, float)
// CHECK-COUNT-12: :[[@LINE+1]]:{{[0-9]+}}: remark: rounds and saturates by plain arithmetic
ALL(BOTH)

// This stays scalar, and the call is the shorter chain.
__attribute__((noinline)) float phase(const float *in, long n) {
  float at = 0;
  for (long i = 0; i < n; i++) at += in[i], at -= __builtin_floorf(at);
  return at;
}

void seldom(double *restrict out, const double *in, long n) {
  for (long i = 0; i < n; i++) out[i] = in[i] > 1e9 ? __builtin_round(in[i + 1]) : 0;
}

#ifndef LOOPS_ONLY
#include <fenv.h>
#include <math.h>
#include <stdio.h>

int main(void) {
  static double doubles[4000], wide[4000];
  static float floats[4000], narrow[4000];
  int n = 0;
  // The neighbours of each whole and half number near a power of two, from tiny to beyond all fractions.
  const int powers[] = {-1074, -149, -30, -2, -1, 0, 1, 2, 21, 22, 23, 24, 31, 32, 50, 51, 52, 53, 64, 127, 1024};
  for (int p = 0; p < 21; p++)
    for (double offset = -1.5; offset <= 1.5; offset += 0.5)
      for (int sign = -1; sign <= 1; sign += 2)
        for (int side = -1; side <= 1; side++, n++) {
          double x = sign * (ldexp(1, powers[p]) + offset);
          doubles[n] = side ? nextafter(x, side * INFINITY) : x;
          floats[n] = side ? nextafterf(x, side * INFINITY) : x;
        }
  doubles[1] = floats[1] = NAN;
  const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  for (int m = 0; m < 4; m++) {
#define RUN(name)                                                                                            \
  fesetround(modes[m]), each_##name(wide, doubles, n), each_##name##f(narrow, floats, n);                    \
  fesetround(FE_TONEAREST);                                                                                  \
  for (int i = 0; i < n; i++) printf(#name " %d %a: %a %a\n", m, doubles[i], wide[i], narrow[i]);
    ALL(RUN)
  }
  printf("%a\n", phase(floats + 100, 200));
}
#endif
