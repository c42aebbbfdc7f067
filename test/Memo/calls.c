// Math calls on a byte, or on what the loop does not change, are made once for each value.
//
// The program counts the calls that reach the library, by wrapping them.
// DEFINE: %{build} = -fverify-intermediate-code %s -lm -Wl,--wrap=powf,--wrap=log -o %t
// RUN: clang -O0 %{build} && %t > %t.expected 2> /dev/null
// RUN: froe-cc -O2 %{build} && %t 2> %t.counts | diff %t.expected - && FileCheck %s < %t.counts
// RUN: for flags in '-O3 -g -froe-force' '-O2 -froe-verify' '-O2 -flto=thin -fuse-ld=lld'; do \
// RUN:   froe-cc $flags %{build} && %t 2> /dev/null | diff %t.expected - || exit 1; done
//
// RUN: remarks() { froe-cc -O2 -Rpass=froe -c %s -o %t.o "$@" 2>&1; }
// RUN: remarks | FileCheck %s --check-prefix=REMARK --implicit-check-not='result is kept'
// RUN: for flags in -froe-reuse=false -ffp-model=strict -fno-builtin; do \
// RUN:   remarks $flags | not grep 'result is kept' || exit 1; done
// RUN: %if x86_64 %{ remarks -fveclib=libmvec -fno-math-errno | not grep ':[[:digit:]]*:3: remark: .* each value' %}

#include <errno.h>
#include <fenv.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define KERNEL __attribute__((noinline))
enum { N = 20000 };
struct Curve { float gamma; double rate; };
static unsigned char bytes[N], shades[N];
static double reals[N];
static volatile long calls;

float __real_powf(float, float);
double __real_log(double);
float __wrap_powf(float x, float y) { return calls++, __real_powf(x, y); }
double __wrap_log(double x) { return calls++, __real_log(x); }

// `curve->gamma` is loaded again after each store, and one call below does change it.
// CHECK: gamma: few calls
// CHECK: gamma, short: a call for each
KERNEL void correct(unsigned char *out, const unsigned char *in, long n, const struct Curve *curve) {
  // REMARK: :[[@LINE+1]]:3: remark: a call's result is kept for each value of a byte
  for (long i = 0; i < n; i++)
    out[i] = 60 + powf(in[i] / 255.f, curve->gamma) * 3;
}

// log(0) sets errno each time, and log(1) never.
// CHECK: errors: few calls
KERNEL long errors(double *out, const unsigned char *in, long rows, long width) {
  long count = 0;
  for (long y = 0; y < rows; y++) {
    errno = 0;
    // REMARK: :[[@LINE+1]]:5: remark: a call's result is kept for each value of a byte
    for (long x = 0; x < width; x++)
      out[y * width + x] = log(in[y * width + x] & 127);
    count += errno == ERANGE;
  }
  return count;
}

// CHECK: invariant: few calls
KERNEL void scale(double *out, const unsigned char *in, long n, const struct Curve *curve) {
  // REMARK: :[[@LINE+1]]:3: remark: a call's result is kept for later iterations
  for (long i = 0; i < n; i++)
    out[i] = in[i] * log(curve->rate);
}

// When rounding toward zero, an overflow gives a finite number, and sets errno.
KERNEL long overflows(double *out, const unsigned char *in, long rows, long width) {
  long count = 0;
  for (long y = 0; y < rows; y++) {
    errno = 0;
    // REMARK: :[[@LINE+1]]:5: remark: a call's result is kept for each value of a byte
    for (long x = 0; x < width; x++)
      out[y * width + x] = expf(in[y * width + x]);
    count += errno == ERANGE;
  }
  return count;
}

// CHECK: two bytes: a call for each
KERNEL void refused_two_bytes(double *out, const unsigned char *in, long n) {
  for (long i = 1; i < n; i++)
    out[i] = log(in[i] * 256 + in[i - 1] + 1);
}

// CHECK: rounding: a call for each
KERNEL void refused_other_call(double *out, const unsigned char *in, long n) {
  for (long i = 0; i < n; i++) {
    fesetround(i & 1 ? FE_TONEAREST : FE_UPWARD);
    out[i] = log(in[i] + 2);
  }
}

KERNEL void refused_always_short(double *out, const unsigned char *in) {
  for (long i = 0; i < 500; i++)
    out[i] = log(in[i] + 2);
}

KERNEL void refused_own_store(double *out, const unsigned char *in, long n) {
  for (long i = 0; i < n; i++)
    out[in[i] & 1] = log(in[i] + fabs(out[0]) + 1);
}

void (*volatile again)(double *, const unsigned char *, long);
KERNEL void refused_recursive(double *out, const unsigned char *in, long n) {
  if (n > N / 2)
    again(out, in, n / 2);
  for (long i = 0; i < n; i++)
    out[i] += log(in[i] + 2);
}

static void show(const char *name, long n) {
  unsigned long digest = 0, word;
  for (long i = 0; i < N; i++)
    memcpy(&word, &reals[i], sizeof word), digest = digest * 1000003 + word + shades[i];
  printf("%s %lx\n", name, digest);
  fprintf(stderr, "%s: %s\n", name, calls < n / 4 ? "few calls" : calls >= n - 1 ? "a call for each" : "some");
  calls = 0;
}

int main(void) {
  unsigned state = 1;
  for (long i = 0; i < N; i++)
    bytes[i] = (state = state * 1664525 + 1013904223) >> 24;
  struct Curve curve = {2.2f, 1.5};
  correct(shades, bytes, N, &curve), show("gamma", N);
  correct(shades, bytes, 900, &curve), show("gamma, short", 900);
  // The stores reach the exponent midway, and leave it a small positive number.
  static _Alignas(8) unsigned char both[N];
  memcpy(both + N / 2, &curve, sizeof curve);
  correct(both, bytes, N, (struct Curve *)(both + N / 2));
  memcpy(shades, both, N), show("changed midway", N);
  printf("%ld\n", errors(reals, bytes, N / 50, 50)), show("errors", N);
  scale(reals, bytes, N, &curve), show("invariant", N);
  curve.rate = 0, errno = 0, scale(reals, bytes, 1, &curve), printf("%d\n", errno), show("zero", 1);
  refused_two_bytes(reals, bytes, N), show("two bytes", N);
  refused_other_call(reals, bytes, N), show("rounding", N);
  fesetround(FE_TOWARDZERO), printf("%ld\n", overflows(reals, bytes, N / 2, 2)), fesetround(FE_TONEAREST);
  again = refused_recursive;
  refused_own_store(reals, bytes, N);
  refused_always_short(reals, bytes), refused_recursive(reals, bytes, N), show("others", N);
}
